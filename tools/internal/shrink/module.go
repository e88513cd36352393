package shrink

import (
	"bytes"
	"encoding/binary"
	"slices"
)

const (
	header = "\x00asm\x01\x00\x00\x00"

	customSection   = 0
	typeSection     = 1
	importSection   = 2
	functionSection = 3
	startSection    = 8
	codeSection     = 10
	dataSection     = 11

	// largestMemory keeps a program with a huge, nearly empty array from being spelled out.
	largestMemory = 256 << 20
	// longGap is the run of zeros that is worth a new data segment.
	longGap = 4096
)

type section struct {
	id      byte
	content []byte
}

func (s section) name() string {
	if s.id != customSection {
		return ""
	}
	r := reader{rest: s.content}
	return string(r.take(r.number()))
}

type module []section

func readModule(wasm []byte) (m module, ok bool) {
	rest, ok := bytes.CutPrefix(wasm, []byte(header))
	r := reader{rest: rest}
	for ok && r.more() {
		m = append(m, section{r.byte(), r.take(r.number())})
	}
	return m, ok && !r.failed
}

// find returns an empty section when there is none.
func (m module) find(id byte, name string) *section {
	for i, s := range m {
		if s.id == id && s.name() == name {
			return &m[i]
		}
	}
	return &section{}
}

func (m *module) drop(names ...string) {
	*m = slices.DeleteFunc(*m, func(s section) bool { return slices.Contains(names, s.name()) })
}

func (m module) bytes() []byte {
	out := []byte(header)
	for _, s := range m {
		out = appendSized(append(out, s.id), s.content)
	}
	return out
}

func readVector(content []byte) (items [][]byte) {
	r := reader{rest: content}
	for count := r.number(); count > 0 && !r.failed; count-- {
		items = append(items, r.take(r.number()))
	}
	if r.failed {
		return nil
	}
	return items
}

func writeVector(items [][]byte) []byte {
	out := appendNumber(nil, len(items))
	for _, item := range items {
		out = appendSized(out, item)
	}
	return out
}

// readMemory returns what the data segments put in memory, from address 0 on.
func readMemory(segments []byte) (memory []byte, ok bool) {
	r := reader{rest: segments}
	for range r.number() {
		isActive := r.byte() == 0 && r.byte() == opI32Const
		offset := int(r.signed())
		if !isActive || r.byte() != opEnd || offset < 0 || offset > largestMemory {
			return nil, false
		}
		segment := r.take(r.number())
		memory = append(memory, make([]byte, max(0, offset+len(segment)-len(memory)))...)
		copy(memory[offset:], segment) // the linker does not write them in order
	}
	return memory, !r.failed
}

func writeMemory(memory []byte) []byte {
	var segments []byte
	count, gap := 0, make([]byte, longGap)
	for rest := memory; ; count++ {
		if rest = bytes.TrimLeft(rest, "\x00"); len(rest) == 0 {
			return append(appendNumber(nil, count), segments...)
		}
		segment, _, _ := bytes.Cut(rest, gap)
		segments = appendSigned(append(segments, 0, opI32Const), int64(len(memory)-len(rest)))
		segments, rest = appendSized(append(segments, opEnd), segment), rest[len(segment):]
	}
}

func appendNumber(out []byte, n int) []byte { return binary.AppendUvarint(out, uint64(n)) }

func appendSized(out, content []byte) []byte {
	return append(appendNumber(out, len(content)), content...)
}

// appendSigned writes signed LEB128, which is not the zigzag form of binary.AppendVarint.
func appendSigned(out []byte, n int64) []byte {
	for ; n < -0x40 || n >= 0x40; n >>= 7 {
		out = append(out, byte(n)|0x80)
	}
	return append(out, byte(n)&0x7f)
}

// reader yields zeros once it has failed, so that callers need check only at the end.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) more() bool { return len(r.rest) > 0 && !r.failed }

func (r *reader) take(size int) (taken []byte) {
	if r.failed = r.failed || size > len(r.rest); r.failed {
		return nil
	}
	taken, r.rest = r.rest[:size:size], r.rest[size:]
	return taken
}

func (r *reader) byte() byte {
	if taken := r.take(1); taken != nil {
		return taken[0]
	}
	return 0
}

func (r *reader) number() int {
	value, size := binary.Uvarint(r.rest)
	if r.failed = r.failed || size <= 0 || value >= 1<<31; r.failed {
		return 0
	}
	r.rest = r.rest[size:]
	return int(value)
}

func (r *reader) signed() (value int64) {
	for shift := 0; shift < 70; shift += 7 {
		b := r.byte()
		if value |= int64(b&0x7f) << shift; b&0x80 == 0 {
			if b&0x40 != 0 {
				value |= -1 << (shift + 7)
			}
			return value
		}
	}
	r.failed = true
	return 0
}
