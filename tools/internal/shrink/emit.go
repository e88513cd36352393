package shrink

import "slices"

const (
	// selfLocal holds the function's own number, so that calls look the same in every function.
	selfLocal = 2
	// panicPC is the return address of most panics. The blocks' own come after it.
	panicPC = 1
)

// emitter writes one flow as WebAssembly again.
type emitter struct {
	*program
	*flow
	info  *funcInfo
	rank  []int // by block: its place among those that are kept
	count int   // of the kept blocks
	// frames says, by new program counter, which old one describes the stack frame there. It is −1 where none has to.
	frames []int
	out    []instruction
}

func (p *program) writeFlow(f *flow) []byte {
	e := emitter{program: p, flow: f, info: p.funcs[f.index], rank: make([]int, len(f.blocks))}
	entered := make([]bool, len(f.blocks))
	entered[0], entered[f.blockAt[e.info.deferReturn]] = true, true
	for _, c := range f.calls {
		if c.resumes {
			entered[f.blockAt[c.pc]] = true
		}
	}
	kept := f.join(entered)
	for rank, block := range kept {
		e.rank[block] = rank
	}
	e.count, e.frames = len(kept), slices.Repeat([]int{-1}, panicPC+len(kept))
	e.frames[0] = 0
	e.numberCalls()

	e.prologue(kept)
	for rank, block := range kept {
		if rank > 0 {
			e.emit(op(opEnd))
		}
		e.block(f.blocks[block], rank)
	}
	if e.loops(kept) {
		e.emit(op(opEnd))
	}
	e.emit(op(opUnreachable), op(opEnd))

	locals := slices.Clone(f.locals)
	locals[slices.Index(locals, typeI32)-1]++ // for selfLocal
	return encode(locals, e.out)
}

func (e *emitter) emit(code ...instruction) { e.out = append(e.out, code...) }

func (e *emitter) pcOf(block int) int {
	if e.rank[block] == 0 {
		return 0
	}
	return panicPC + e.rank[block]
}

// numberCalls gives each block one program counter, so that every br_table counts up from 0. Calls that are never
// resumed need no block, and share a number wherever their frames are alike.
func (e *emitter) numberCalls() {
	var unresumed []*call
	for i := range e.calls {
		if c := &e.calls[i]; c.resumes {
			pc := e.pcOf(e.blockAt[c.pc])
			e.frames[pc], c.pc = c.pc, pc
		} else {
			unresumed = append(unresumed, c)
		}
	}
	for _, anyPointers := range []bool{false, true} {
		for _, c := range unresumed {
			// The collector skips a frame that sigpanic was called from, or takes it to be at its deferreturn.
			if anyPointers == (c.callee != indirect && e.funcs[c.callee].name == "runtime.sigpanic") {
				c.pc = e.share(c.pc, anyPointers)
			}
		}
	}
	if e.info.deferReturn != 0 {
		e.info.deferReturn = e.pcOf(e.blockAt[e.info.deferReturn])
	}
	e.info.renumber(e.frames)
}

func (e *emitter) share(old int, anyPointers bool) (pc int) {
	if old == 0 {
		return 0
	}
	if e.frames[panicPC] < 0 {
		e.frames[panicPC] = old
	}
	for pc, other := range e.frames {
		if other > 0 && e.info.frameSize.at(other) == e.info.frameSize.at(old) &&
			(anyPointers || e.info.pointers.at(other-1) == e.info.pointers.at(old-1)) {
			return pc
		}
	}
	e.frames = append(e.frames, old)
	return len(e.frames) - 1
}

func (e *emitter) loops(kept []int) bool {
	return slices.ContainsFunc(kept, func(block int) bool {
		return slices.ContainsFunc(e.blocks[block], func(in instruction) bool {
			return in.isJump() && int(in.n) <= block
		})
	})
}

func (e *emitter) prologue(kept []int) {
	e.emit(reloadSP...)
	if len(e.calls) > 0 {
		e.emit(with(opI32Const, int64(int32((firstFunc+e.index)<<pcBits))), with(opSet, selfLocal))
	}
	if e.loops(kept) {
		e.emit(op(opLoop))
	}
	if e.count == 1 {
		return
	}
	for range e.count {
		e.emit(op(opBlock))
	}
	e.emit(getPC, with(opBrTable, panicPC+e.count), with(opBr, 0))
	for rank := range e.count {
		e.emit(with(opBr, rank))
	}
	e.emit(op(opEnd))
}

func (e *emitter) block(code []instruction, rank int) {
	nested := 0
	for _, in := range code {
		switch {
		case in.op == opIf:
			nested++
		case in.op == opEnd:
			nested--
		case in.isLocal() && in.n >= selfLocal:
			in.n++
		case in.op == opGoCall:
			e.call(e.calls[in.n])
			continue
		case in.isJump():
			e.jump(in, rank, nested)
			continue
		}
		e.emit(in)
	}
}

// jump goes forward by leaving blocks. Only going back takes the br_table.
func (e *emitter) jump(in instruction, from, nested int) {
	branch := byte(opBr)
	if in.op == opJumpIf {
		branch = opBrIf
	}
	if to := e.rank[in.n]; to > from {
		e.emit(with(branch, nested+to-from-1))
		return
	}
	e.emit(with(opI32Const, e.pcOf(int(in.n))), setPC, with(branch, nested+e.count-from-1))
}

func (e *emitter) call(c call) {
	e.emit(pushSlot...)
	e.emit(with(opGet, selfLocal), with(opI32Const, c.pc), op(opI32Or), op(opExtend), store)
	if c.callee == indirect {
		e.emit(callValue...)
	} else {
		e.emit(zero, with(opCall, e.imports+c.callee))
	}
	// The result is 1 when the goroutine is to be left. Returning it here repeats better than a branch by depth.
	switch {
	case !c.returns:
		e.emit(op(opReturn))
		return
	case c.resumes:
		e.emit(op(opIf), with(opI32Const, 1), op(opReturn), op(opEnd))
	default:
		e.emit(op(opIf), op(opUnreachable), op(opEnd))
	}
	e.emit(reloadSP...)
}
