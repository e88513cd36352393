// Ordeal leans on everything in Go's runtime that reads the function table or resumes a function.
package main

import (
	"iter"
	"reflect"
	"runtime"
	"slices"
	"unsafe"
)

type node struct {
	next  *node
	value int
}

func (n node) Value() int { return n.value }

var (
	garbage [][]int
	nothing *node
	zero    int
	few     = []int{1, 2, 3}
)

// churn collects, fills what was freed with other values, and moves the stack.
func churn() {
	runtime.GC()
	garbage = nil
	for range 500 {
		garbage = append(garbage, []int{-1, -1})
	}
	descend(300, &node{}, func() {})
}

//go:noinline
func onHeap(value int) *node { return &node{value: value} }

// descend keeps a pointer into the stack and one into the heap in every frame.
func descend(depth int, above *node, bottom func()) int {
	if depth == 0 {
		bottom()
		return 0
	}
	here, held := node{above, depth}, onHeap(depth)
	return descend(depth-1, &here, bottom) + here.next.value + held.value
}

var faults = []func(*node) int{
	func(n *node) int { return n.value + nothing.value },
	func(n *node) int { return few[n.value] + n.next.value },
	func(n *node) int { return len(few[n.value:]) },
	func(n *node) int { return n.value / zero },
	func(n *node) int { return 1 << -n.value },
	func(n *node) int { return any(n).(int) },
	func(n *node) int { return len(make([]int, -n.value)) },
	func(*node) int { return interface{ Value() int }(nothing).Value() },
	func(n *node) int { return reflect.ValueOf(n.value).Elem().Len() },
	func(*node) int { panic("by hand") },
}

func report(cause any) {
	if err, is := cause.(error); is {
		cause = err.Error()
	}
	println(cause.(string))
}

func survive(fault func(*node) int) (result int) {
	held := onHeap(7)
	defer func() {
		churn()
		report(recover())
		result = held.value
	}()
	return descend(50, held, func() { fault(onHeap(9)) })
}

// faultInPlace fails in the frame that recovers, with defers that are not open-coded.
func faultInPlace(kind int) (result int) {
	for i := range 3 {
		held := onHeap(i + 1)
		defer func() {
			if cause := recover(); cause != nil {
				report(cause)
			}
			churn()
			result = result*10 + held.value
		}()
	}
	if kind == 0 {
		return nothing.value
	}
	return few[kind]
}

//go:noinline
func tryRecover() { println("recovered:", recover() != nil) }

type direct struct{ a, b int }

func (direct) Rescue() { println("recovered:", recover() != nil) }

// indirect's method is inlined into its pointer's wrapper, and is one frame too many for recover.
type indirect struct{ a, b int }

func (indirect) Rescue() { tryRecover() }

func rescue(by interface{ Rescue() }) {
	defer func() { println("left over:", recover() != nil) }()
	defer by.Rescue()
	panic("help")
}

func countTo(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < n && yield(i); i++ {
			runtime.Gosched()
		}
	}
}

func deferInLoopBody() (digits int) {
	defer func() { report(recover()) }()
	for i := range countTo(5) {
		defer func() { digits = digits*10 + i }()
		_ = few[i]
	}
	return -1
}

func goroutines() (sum int) {
	results := make(chan int)
	for i := range 8 {
		go func() {
			total := 0
			defer func() { results <- total }()
			total = descend(200*i, &node{}, func() { runtime.Gosched(); churn() })
			runtime.Goexit()
		}()
	}
	next, stop := iter.Pull(countTo(8))
	defer stop()
	for i, more := next(); more; i, more = next() {
		sum += <-results + i
	}
	return sum
}

func reflected() int {
	double := reflect.MakeFunc(reflect.TypeFor[func(*node) int](), func(args []reflect.Value) []reflect.Value {
		churn()
		return []reflect.Value{reflect.ValueOf(2 * args[0].Interface().(*node).value)}
	})
	return double.Interface().(func(*node) int)(onHeap(21))
}

//go:noinline
func comparisons[T int8 | uint8 | int32 | uint32 | int64 | uint64 | float64](values ...T) (bits uint64) {
	for _, a := range values {
		for _, b := range values {
			for _, holds := range []bool{a == b, a != b, a < b, a <= b, a > b, a >= b, !(a < b), !(a <= b), !(a == b)} {
				if bits *= 3; holds {
					bits++
				}
			}
			if !(a < b) {
				bits += 5
			}
			if !(a >= b) {
				bits += 7
			}
		}
	}
	return bits
}

// switchedOn has cases enough for a search by hash, and asks the runtime's caches about the types that have none.
//
//go:noinline
func switchedOn(value any) (concrete, abstract int) {
	switch value.(type) {
	case int:
		concrete = 1
	case string:
		concrete = 2
	case float64:
		concrete = 3
	case []int:
		concrete = 4
	case map[string]int:
		concrete = 5
	case func():
		concrete = 6
	case *direct:
		concrete = 7
	case [2]int:
		concrete = 8
	}
	for range 3000 { // the caches are filled by chance
		switch value.(type) {
		case error:
			abstract--
		case interface{ Value() int }:
			abstract++
		}
	}
	return concrete, abstract
}

// shuffled copies and clears Ts at odd places, also over themselves, and sums up the bytes.
//
//go:noinline
func shuffled[T any]() (sum uint64) {
	var memory [512]byte
	for i := range memory {
		memory[i] = byte(i*7 + 1)
	}
	at := func(i int) *T { return (*T)(unsafe.Pointer(&memory[zero+i])) }
	var blank T
	*at(3) = *at(201)
	*at(9) = *at(6)
	*at(200) = *at(205)
	*at(301) = blank
	for _, b := range memory {
		sum = sum*31 + uint64(b)
	}
	return sum
}

func main() {
	println(shuffled[[17]byte](), shuffled[[24]byte](), shuffled[[44]byte](), shuffled[[160]byte](), shuffled[[161]byte]())
	println(descend(2000, &node{}, churn))
	for _, fault := range faults {
		println(survive(fault))
	}
	println(faultInPlace(0), faultInPlace(1), faultInPlace(5))
	rescue(&direct{})
	rescue(&indirect{})
	println(deferInLoopBody(), goroutines(), reflected())
	nan := float64(zero) / float64(zero)
	println(comparisons[int8](-1, 0, 1), comparisons[uint8](0, 255), comparisons[int32](-1, 0, 1), comparisons[uint32](1, 1<<31),
		comparisons[int64](-1, 0, 1), comparisons[uint64](1, 1<<63), comparisons(-1, nan, 1))
	words := map[string]int{"pit": 1, "lane": 2}
	println(words["lane"], slices.Sorted(slices.Values([]float64{2.5, -1, 1e9}))[1])
	for _, value := range []any{1, "a", 2.5, node{}, &node{}, few, words, churn, direct{}, &direct{}, [2]int{}, uint8(1), &few, nil} {
		println(switchedOn(value))
	}
	println("the end")
	few[zero-1]++
}
