package gltf

import (
	"encoding/binary"
	"math"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

// OpenGL's numbers, which glTF borrows.
const (
	glUnsignedShort      = 5123
	glUnsignedInt        = 5125
	glFloat              = 5126
	glLinear             = 9729
	glLinearMipmapLinear = 9987
	glRepeat             = 10497
	glArrayBuffer        = 34962
	glElementArrayBuffer = 34963
	noTarget             = 0
)

type vector interface {
	[2]float32 | [3]float32 | [4]float32 | [16]float32
}

// list is one of the file's arrays of objects, such as "accessors".
type list struct {
	json  jsontree.Writer
	count int
}

// add appends an object and returns its index.
func (l *list) add(fill func(w *jsontree.Writer)) int {
	l.json.Object(func() { fill(&l.json) })
	l.count++
	return l.count - 1
}

// writeTo writes the array as a member, unless it is empty: glTF forbids that.
func (l *list) writeTo(w *jsontree.Writer, name string) {
	if l.count > 0 {
		w.Key(name).Raw("[" + string(l.json.Bytes) + "]")
	}
}

// buffer is the binary chunk, with the views and accessors that describe it.
type buffer struct {
	data             []byte
	views, accessors list
}

// view makes a buffer view of everything appended since start.
func (b *buffer) view(start, target int) int {
	length := len(b.data) - start
	b.data = pad(b.data, 0)
	return b.views.add(func(w *jsontree.Writer) {
		w.Key("buffer").Int(0)
		w.Key("byteOffset").Int(start)
		w.Key("byteLength").Int(length)
		if target != noTarget {
			w.Key("target").Int(target)
		}
	})
}

func (b *buffer) addBytes(data []byte) (view int) {
	start := len(b.data)
	b.data = append(b.data, data...)
	return b.view(start, noTarget)
}

func (b *buffer) addIndices(indices []uint32, vertices int) (accessor int) {
	start, component := len(b.data), glUnsignedInt
	if vertices <= math.MaxUint16 { // so the index 65,535, which restarts a strip, never occurs
		component = glUnsignedShort
	}
	for _, index := range indices {
		if component == glUnsignedShort {
			b.data = binary.LittleEndian.AppendUint16(b.data, uint16(index))
		} else {
			b.data = binary.LittleEndian.AppendUint32(b.data, index)
		}
	}
	return b.accessors.add(func(w *jsontree.Writer) {
		writeAccessor(w, b.view(start, glElementArrayBuffer), component, len(indices), "SCALAR")
	})
}

var vectorTypes = [...]string{2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}

func addVectors[V vector](b *buffer, vectors []V, target int, withBounds bool) (accessor int) {
	start, size := len(b.data), len(vectors[0])
	low, high := make([]float64, size), make([]float64, size)
	for i := range size {
		low[i], high[i] = math.Inf(1), math.Inf(-1)
	}
	for _, v := range vectors {
		for i := range size {
			b.data = binary.LittleEndian.AppendUint32(b.data, math.Float32bits(v[i]))
			low[i], high[i] = min(low[i], float64(v[i])), max(high[i], float64(v[i]))
		}
	}
	return b.accessors.add(func(w *jsontree.Writer) {
		writeAccessor(w, b.view(start, target), glFloat, len(vectors), vectorTypes[size])
		if withBounds {
			writeFloats(w.Key("min"), low...)
			writeFloats(w.Key("max"), high...)
		}
	})
}

func writeAccessor(w *jsontree.Writer, view, component, count int, kind string) {
	w.Key("bufferView").Int(view)
	w.Key("componentType").Int(component)
	w.Key("count").Int(count)
	w.Key("type").Text(kind)
}

// pad fills data up to a multiple of four bytes.
func pad(data []byte, filler byte) []byte {
	for len(data)%4 != 0 {
		data = append(data, filler)
	}
	return data
}

func writeFloats(w *jsontree.Writer, values ...float64) {
	w.Array(func() {
		for _, value := range values {
			w.Float(value)
		}
	})
}

func writeInts(w *jsontree.Writer, values []int) {
	w.Array(func() {
		for _, value := range values {
			w.Int(value)
		}
	})
}
