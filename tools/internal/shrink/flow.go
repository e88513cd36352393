package shrink

import (
	"regexp"
	"slices"
)

const (
	// A program counter is a function's number above 16 bits of position. Numbers start at firstFunc.
	firstFunc = 0x1000
	pcBits    = 16
	mostFuncs = 1<<16 - firstFunc

	pcLocal = 0 // the parameter, which says where to start
	spLocal = 1 // a copy of global 0

	indirect = -1
)

var (
	getSP    = with(opGet, spLocal)
	getPC    = with(opGet, pcLocal)
	setPC    = with(opSet, pcLocal)
	zero     = with(opI32Const, 0)
	store    = instruction{op: opI64Store, align: 3}
	reloadSP = []instruction{with(opGlobalGet, 0), with(opSet, spLocal)}
	// pushSlot makes room for a return address, and leaves where it goes on the operand stack.
	pushSlot = []instruction{getSP, with(opI32Const, 8), op(opI32Sub), with(opTee, spLocal), with(opGlobalSet, 0), getSP}
	// callValue calls the function whose program counter is on the operand stack.
	callValue = []instruction{with(opI64Const, pcBits), op(opI64ShrU), op(opWrap), setPC, zero, getPC, op(opCallIndirect)}

	neverReturns = regexp.MustCompile(`^runtime\.(sigpanic|gopanic|throw|goPanic(Index|Slice)\w*|` +
		`panic(divide|shift|wrap|dottype[EI]|nildottype|rangestate|makeslice(len|cap)|unsafe(slice|string)(len|nilptr)))$`)
)

// flow is a compiled Go function without the scaffolding that makes it resumable.
type flow struct {
	index   int
	locals  []byte          // their declaration
	blocks  [][]instruction // each falls into the next
	blockAt []int           // by program counter
	calls   []call
}

type call struct {
	callee  int // a function's index among those with code, or indirect
	pc      int // the return address
	returns bool
	resumes bool // it may switch goroutines, so that the caller has to be left and entered again
}

// readFlow returns nil for assembly, and for any function that is not made wholly of the idioms that it expects.
func (p *program) readFlow(index int, body []byte) *flow {
	r := reader{rest: body}
	groups := r.number()
	hasSP := r.byte() == 1 && r.byte() == typeI32
	for ; groups > 1 && !r.failed; groups-- {
		r.number()
		r.byte()
	}
	f := &flow{index: index, locals: body[:len(body)-len(r.rest)], blockAt: []int{0}}
	code := decode(&r)
	if r.failed || !hasSP || p.funcs[index].isAssembly() || !startsWith(code, reloadSP...) {
		return nil
	}
	code = code[len(reloadSP):]

	// Around the body are a block that is left to unwind, a loop that jumps go back to, and a block for each target.
	unwinds := endsWith(code, op(opUnreachable), op(opEnd), with(opI32Const, 1), op(opEnd))
	switch {
	case unwinds && code[0].op == opBlock:
		code = code[1 : len(code)-4]
	case endsWith(code, op(opUnreachable), op(opEnd)):
		code = code[:len(code)-2]
	default:
		return nil
	}
	loops := 0
	if startsWith(code, op(opLoop)) && endsWith(code, op(opEnd)) {
		code, loops = code[1:len(code)-1], 1
	}
	open := max(0, slices.IndexFunc(code, func(in instruction) bool { return in.op != opBlock }))
	if open > 0 {
		if code = code[open:]; !startsWith(code, getPC, anyOf(opBrTable)) {
			return nil
		}
		f.blockAt = nil
		for _, entry := range code[2:][:code[1].n] {
			f.blockAt = append(f.blockAt, int(entry.n))
		}
		if code = code[2+len(f.blockAt):]; !startsWith(code, op(opEnd)) || slices.Max(f.blockAt) >= open {
			return nil
		}
		code, open = code[1:], open-1
	}
	if !p.readBlocks(f, code, open, loops) || p.funcs[index].deferReturn >= len(f.blockAt) {
		return nil
	}
	return f
}

// readBlocks cuts code at the ends of the blocks that are open, and replaces jumps and calls with one instruction each.
func (p *program) readBlocks(f *flow, code []instruction, open, loops int) (ok bool) {
	var block []instruction
	for nested := 0; len(code) > 0; {
		in, size := code[0], 1
		switch {
		case startsWith(code, anyOf(opI32Const), setPC, with(opBr, nested+open)):
			if loops == 0 || in.n < 0 || int(in.n) >= len(f.blockAt) {
				return false
			}
			in, size = with(opJump, f.blockAt[in.n]), 3
		case startsWith(code, pushSlot...):
			if c, length := p.readCall(f, code, nested+open+loops); length > 0 {
				in, size, f.calls = with(opGoCall, len(f.calls)), length, append(f.calls, c)
			}
		case in.op == opIf:
			nested++
		case in.op == opEnd && nested > 0:
			nested--
		case in.op == opEnd:
			f.blocks, block, code, open = append(f.blocks, simplify(block)), block[:0], code[1:], open-1
			continue
		case in.op == opBlock, in.op == opLoop, opBr <= in.op && in.op <= opBrTable, in.isLocal() && in.n == pcLocal,
			in.op == opI64Const && in.n>>pcBits == int64(firstFunc+f.index) && uint16(in.n) != 0:
			return false
		}
		block, code = append(block, in), code[size:]
	}
	f.blocks = append(f.blocks, simplify(block))
	return open == 0
}

// readCall returns the call at the start of code, and how many instructions it takes: 0 if there is none.
func (p *program) readCall(f *flow, code []instruction, unwindDepth int) (c call, length int) {
	rest := code[len(pushSlot):]
	skip := func(pattern ...instruction) bool {
		found := startsWith(rest, pattern...)
		if found {
			rest = rest[len(pattern):]
		}
		return found
	}
	operands := rest
	if !skip(anyOf(opI64Const), store) || operands[0].n>>pcBits != int64(firstFunc+f.index) {
		return c, 0
	}
	c = call{callee: indirect, pc: int(uint16(operands[0].n)), returns: true}
	if skip(zero, anyOf(opCall)) {
		if c.callee = int(operands[3].n) - p.imports; c.callee < 0 || c.callee >= len(p.funcs) {
			return c, 0
		}
		c.returns = !p.funcs[c.callee].neverReturns
	} else if !skip(callValue...) {
		return c, 0
	}
	if !skip(reloadSP...) || c.pc >= len(f.blockAt) && c.returns {
		return c, 0
	}
	if c.resumes = skip(with(opBrIf, unwindDepth)); !c.resumes && !skip(op(opIf), op(opUnreachable), op(opEnd)) {
		return c, 0
	}
	// A call resumes at the next block, except the one that grows the stack, which starts the function again.
	if c.resumes = c.resumes && c.returns; c.resumes && c.pc > 0 && (f.blockAt[c.pc] != len(f.blocks)+1 || !startsWith(rest, op(opEnd))) {
		return c, 0
	}
	return c, len(code) - len(rest)
}

// fallsThrough says whether the next block can be reached by running off the end of this one.
func (f *flow) fallsThrough(block []instruction) bool {
	if len(block) == 0 {
		return true
	}
	last := block[len(block)-1]
	return last.op != opJump && last.op != opReturn && last.op != opUnreachable && !f.panics(last)
}

func (f *flow) panics(in instruction) bool { return in.op == opGoCall && !f.calls[in.n].returns }

// join runs together the blocks that only the one before leads to, and drops those that nothing leads to. A panic
// that one check jumps to moves into the check, since the distance to the end of the function compresses badly.
// Blocks keep their numbers: join returns those that are left.
func (f *flow) join(entered []bool) (kept []int) {
	jumps := make([]int, len(f.blocks))
	for _, block := range f.blocks {
		for _, in := range block {
			if in.isJump() {
				jumps[in.n]++
			}
		}
	}
	for i, block := range f.blocks {
		if entered[i] || jumps[i] > 0 {
			kept = append(kept, i)
		} else if last := &f.blocks[kept[len(kept)-1]]; f.fallsThrough(*last) {
			*last = append(*last, block...)
		}
	}
	moves := make([]bool, len(f.blocks))
	for k, i := range kept[1:] {
		block := f.blocks[i]
		onlyPanics := len(block) > 0 && f.panics(block[len(block)-1]) && !slices.ContainsFunc(block, instruction.isJump)
		moves[i] = onlyPanics && !entered[i] && jumps[i] == 1 && !f.fallsThrough(f.blocks[kept[k]])
	}
	for _, i := range kept {
		out := make([]instruction, 0, len(f.blocks[i]))
		for _, in := range f.blocks[i] {
			switch {
			case in.op == opJump && moves[in.n]:
				out = append(out, f.blocks[in.n]...)
			case in.op == opJumpIf && moves[in.n]:
				out = append(append(append(out, op(opIf)), f.blocks[in.n]...), op(opEnd))
			default:
				out = append(out, in)
			}
		}
		f.blocks[i] = out
	}
	return slices.DeleteFunc(kept, func(i int) bool { return moves[i] })
}
