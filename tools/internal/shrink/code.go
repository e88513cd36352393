package shrink

import "encoding/binary"

const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1a
	opSelect       = 0x1b
	opGet          = 0x20
	opSet          = 0x21
	opTee          = 0x22
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opFirstLoad    = 0x28
	opI32Load      = 0x28
	opI64Load      = 0x29
	opFirstStore   = 0x36
	opI32Store     = 0x36
	opI64Store     = 0x37
	opLastStore    = 0x3e
	opMemorySize   = 0x3f
	opMemoryGrow   = 0x40
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32Eqz       = 0x45
	opI32LtU       = 0x49
	opI64Eqz       = 0x50
	opI32Add       = 0x6a
	opI32Sub       = 0x6b
	opI32Or        = 0x72
	opI64Add       = 0x7c
	opI64ShrU      = 0x88
	opWrap         = 0xa7
	opExtend       = 0xad // unsigned
	opLastNumeric  = 0xc4
	opPrefixed     = 0xfc

	// These are not WebAssembly's. Each stands for one of Go's idioms while a function is a flow.
	opJump   = 0xf0 // to the block n
	opJumpIf = 0xf1
	opGoCall = 0xf2 // the flow's call n

	memoryCopy = 10 // after opPrefixed, as is the next
	memoryFill = 11
	noResult   = 0x40
	typeI32    = 0x7f
	typeFunc   = 0x60
)

// instruction is an opcode with its one operand. The entries of a br_table follow it as opBr instructions.
type instruction struct {
	op    byte
	align byte
	n     int64
}

func op(code byte) instruction { return instruction{op: code} }

func with[N int | int64](code byte, n N) instruction { return instruction{op: code, n: int64(n)} }

func (in instruction) isLoad() bool  { return opFirstLoad <= in.op && in.op < opFirstStore }
func (in instruction) isStore() bool { return opFirstStore <= in.op && in.op <= opLastStore }
func (in instruction) isLocal() bool { return opGet <= in.op && in.op <= opTee }
func (in instruction) isJump() bool  { return in.op == opJump || in.op == opJumpIf }

func (in instruction) hasIndex() bool {
	switch in.op {
	case opBr, opBrIf, opCall, opGet, opSet, opTee, opGlobalGet, opGlobalSet, opMemorySize, opMemoryGrow:
		return true
	}
	return false
}

// decode fails the reader on an instruction that Go's compiler is not known to write.
func decode(r *reader) (code []instruction) {
	code = make([]instruction, 0, len(r.rest)/2)
	for r.more() {
		in, known := op(r.byte()), true
		switch {
		case in.hasIndex():
			in.n = int64(r.number())
		case in.isLoad(), in.isStore():
			in.align, in.n = r.byte(), int64(r.number())
		case in.op == opI32Const, in.op == opI64Const:
			in.n = r.signed()
		case in.op == opF32Const, in.op == opF64Const:
			var bits [8]byte
			copy(bits[:], r.take(floatSize(in.op)))
			in.n = int64(binary.LittleEndian.Uint64(bits[:]))
		case in.op == opBlock, in.op == opLoop, in.op == opIf:
			known = r.byte() == noResult
		case in.op == opBrTable:
			in.n = int64(r.number() + 1)
			for i := in.n; i > 0 && !r.failed; i-- {
				code, in = append(code, in), with(opBr, r.number())
			}
		case in.op == opCallIndirect:
			in.n = int64(r.number())
			known = r.byte() == 0
		case in.op == opPrefixed:
			in.n = int64(r.number())
			r.take(len(memoryOperands(in.n)))
			known = in.n < 8 || in.n == memoryCopy || in.n == memoryFill
		case in.op < opI32Eqz:
			known = in.op <= opNop || in.op == opEnd || in.op == opReturn || in.op == opDrop || in.op == opSelect
		default:
			known = in.op <= opLastNumeric
		}
		code, r.failed = append(code, in), r.failed || !known
	}
	return code
}

func encode(out []byte, code []instruction) []byte {
	for i := 0; i < len(code); i++ {
		in := code[i]
		out = append(out, in.op)
		switch {
		case in.hasIndex():
			out = appendNumber(out, int(in.n))
		case in.isLoad(), in.isStore():
			out = appendNumber(append(out, in.align), int(in.n))
		case in.op == opI32Const, in.op == opI64Const:
			out = appendSigned(out, in.n)
		case in.op == opF32Const, in.op == opF64Const:
			out = binary.LittleEndian.AppendUint64(out, uint64(in.n))[:len(out)+floatSize(in.op)]
		case in.op == opBlock, in.op == opLoop, in.op == opIf:
			out = append(out, noResult)
		case in.op == opBrTable:
			out = appendNumber(out, int(in.n)-1)
			for range in.n {
				i++
				out = appendNumber(out, int(code[i].n))
			}
		case in.op == opCallIndirect:
			out = append(appendNumber(out, int(in.n)), 0)
		case in.op == opPrefixed:
			out = append(appendNumber(out, int(in.n)), memoryOperands(in.n)...)
		}
	}
	return out
}

func floatSize(code byte) int {
	if code == opF32Const {
		return 4
	}
	return 8
}

func memoryOperands(prefixed int64) string {
	switch prefixed {
	case memoryCopy:
		return "\x00\x00"
	case memoryFill:
		return "\x00"
	}
	return ""
}

// effect is how many values an instruction takes from the operand stack and puts on it. Control has none that is known.
func (in instruction) effect() (takes, puts int, known bool) {
	between := func(first, last byte) bool { return first <= in.op && in.op <= last }
	switch {
	case in.op == opGet, in.op == opGlobalGet, between(opI32Const, opF64Const):
		return 0, 1, true
	case in.op == opSet, in.op == opGlobalSet, in.op == opDrop:
		return 1, 0, true
	case in.isStore():
		return 2, 0, true
	case in.op == opSelect:
		return 3, 1, true
	case in.isLoad(), in.op == opTee, in.op == opI32Eqz, in.op == opI64Eqz, in.op == opPrefixed && in.n < 8,
		between(0x67, 0x69), between(0x79, 0x7b), // counts of bits
		between(0x8b, 0x91), between(0x99, 0x9f), // abs to sqrt
		between(opWrap, opLastNumeric): // conversions
		return 1, 1, true
	}
	return 2, 1, between(opI32Eqz, opLastNumeric)
}

// anyN in a pattern matches every operand.
const anyN = -1 << 62

func startsWith(code []instruction, pattern ...instruction) bool {
	if len(code) < len(pattern) {
		return false
	}
	for i, want := range pattern {
		if code[i].op != want.op || code[i].n != want.n && want.n != anyN {
			return false
		}
	}
	return true
}

func endsWith(code []instruction, pattern ...instruction) bool {
	return startsWith(code[max(0, len(code)-len(pattern)):], pattern...)
}

func anyOf(code byte) instruction { return instruction{op: code, n: anyN} }
