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
	info        *funcInfo
	loopLengths []int // by block: see findLoops
	pcs         []int // by block: its program counter, or −1 if the br_table does not lead there
	// labels are the constructs that are open, from the outermost: a block that follows an end, the complement of
	// a loop's head, or one of the constants below.
	labels []int
	// frames says, by new program counter, which old one describes the stack frame there. It is −1 where none has to.
	frames []int
	out    []instruction
}

const (
	tableLabel = 1<<30 + iota // of the loop that leads back to the br_table
	ifLabel
)

func (p *program) writeFlow(f *flow) []byte {
	e := emitter{program: p, flow: f, info: p.funcs[f.index]}
	entered := make([]bool, len(f.blocks))
	entered[0], entered[f.blockAt[e.info.deferReturn]] = true, true
	for _, c := range f.calls {
		if c.resumes {
			entered[f.blockAt[c.pc]] = true
		}
	}
	kept := f.join(entered)
	e.loopLengths = f.findLoops(kept, entered)
	spans := e.spans(kept)
	returnsToTable := e.numberBlocks(spans, entered)
	e.numberCalls()

	e.prologue(spans, returnsToTable)
	for i, span := range spans {
		if i > 0 {
			e.close()
		}
		e.span(span)
	}
	if returnsToTable {
		e.close()
	}
	e.emit(op(opUnreachable), op(opEnd))

	locals := slices.Clone(f.locals)
	locals[slices.Index(locals, typeI32)-1]++ // for selfLocal
	return encode(locals, e.out)
}

func (e *emitter) emit(code ...instruction) { e.out = append(e.out, code...) }

func (e *emitter) open(construct byte, label int) {
	e.emit(op(construct))
	e.labels = append(e.labels, label)
}

func (e *emitter) close() {
	e.emit(op(opEnd))
	e.labels = e.labels[:len(e.labels)-1]
}

// depth returns what a branch to a label takes as its operand, or −1 if the label is not open.
func (e *emitter) depth(label int) int {
	for i, open := range slices.Backward(e.labels) {
		if open == label {
			return len(e.labels) - 1 - i
		}
	}
	return -1
}

// spans cuts the blocks into simple loops and single blocks. Only a span's first block is entered from outside it.
func (e *emitter) spans(kept []int) (spans [][]int) {
	for len(kept) > 0 {
		length := max(1, e.loopLengths[kept[0]])
		spans, kept = append(spans, kept[:length]), kept[length:]
	}
	return spans
}

// numberBlocks gives out the program counters, and reports whether any jump needs one. In a function with loops, only
// the blocks that must be in the br_table are, since all that one reads counts as live throughout. In the others every
// block is, so that their tables count up from 0 and compress to nothing.
func (e *emitter) numberBlocks(spans [][]int, entered []bool) (returnsToTable bool) {
	inTable, passed, loops := slices.Clone(entered), make([]bool, len(e.blocks)), false
	for _, span := range spans {
		isLoop := e.loopLengths[span[0]] > 0
		passed[span[0]] = !isLoop
		e.eachJump(span, func(_, to int) {
			if passed[to] {
				inTable[to], returnsToTable = true, true
			}
		})
		passed[span[0]], loops = true, loops || isLoop || returnsToTable
	}
	e.pcs = slices.Repeat([]int{-1}, len(e.blocks))
	e.pcs[0], e.frames = 0, []int{0, panicPC: -1}
	for _, span := range spans[1:] {
		if inTable[span[0]] || !loops {
			e.pcs[span[0]], e.frames = len(e.frames), append(e.frames, -1)
		}
	}
	return returnsToTable
}

// numberCalls gives each call the program counter of the block that it resumes at. Calls that are never
// resumed need no block, and share a number wherever their frames are alike.
func (e *emitter) numberCalls() {
	var unresumed []*call
	for i := range e.calls {
		if c := &e.calls[i]; c.resumes {
			pc := e.pcs[e.blockAt[c.pc]]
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
		e.info.deferReturn = e.pcs[e.blockAt[e.info.deferReturn]]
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

func (e *emitter) prologue(spans [][]int, returnsToTable bool) {
	e.emit(reloadSP...)
	if len(e.calls) > 0 {
		e.emit(with(opI32Const, int64(int32((firstFunc+e.index)<<pcBits))), with(opSet, selfLocal))
	}
	if returnsToTable {
		e.open(opLoop, tableLabel)
	}
	if len(spans) == 1 {
		return
	}
	for _, span := range slices.Backward(spans) {
		e.open(opBlock, span[0])
	}
	table := []instruction{with(opBr, 0)}
	for depth, span := range spans {
		if e.pcs[span[0]] >= 0 {
			table = append(table, with(opBr, depth))
		}
	}
	e.emit(getPC, with(opBrTable, len(table)))
	e.emit(table...)
	e.close()
}

func (e *emitter) span(blocks []int) {
	head := blocks[0]
	if e.loopLengths[head] == 0 {
		e.block(head)
		return
	}
	e.open(opLoop, ^head)
	for _, block := range slices.Backward(blocks[1:]) {
		e.open(opBlock, block)
	}
	for _, block := range blocks {
		e.block(block)
		e.close()
	}
}

func (e *emitter) block(block int) {
	for _, in := range e.blocks[block] {
		switch {
		case in.op == opIf:
			e.open(opIf, ifLabel)
		case in.op == opEnd:
			e.close()
		case in.isLocal() && in.n >= selfLocal:
			e.emit(with(in.op, in.n+1))
		case in.op == opGoCall:
			e.call(e.calls[in.n])
		case in.isJump():
			e.jump(in)
		case in.op == opPrefixed:
			e.out = e.unrollBulk(append(e.out, in))
		default:
			e.emit(in)
		}
	}
}

// jump goes forward by leaving blocks, and back by a simple loop's label or else through the br_table.
func (e *emitter) jump(in instruction) {
	branch, to := byte(opBr), int(in.n)
	if in.op == opJumpIf {
		branch = opBrIf
	}
	if depth := max(e.depth(to), e.depth(^to)); depth >= 0 {
		e.emit(with(branch, depth))
		return
	}
	e.emit(with(opI32Const, e.pcs[to]), setPC, with(branch, e.depth(tableLabel)))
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
