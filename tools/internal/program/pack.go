package program

import "encoding/binary"

const (
	wasmHeaderSize = 8
	dataSection    = 11
	opI32Const     = 0x41
	opEnd          = 0x0b
)

// pack joins a module's data segments into one. Go's linker leaves out every run of zeros, which takes tens of
// thousands of segments. Their offsets compress far worse than the zeros do, and add 7% to the download.
// A module that is laid out in any other way is returned as it is.
func pack(wasm []byte) []byte {
	r := wasmReader{rest: wasm}
	for r.take(wasmHeaderSize); len(r.rest) > 0 && !r.failed; {
		before := wasm[:len(wasm)-len(r.rest)]
		id := r.number()
		section := r.take(r.number())
		if id != dataSection {
			continue
		}
		start, memory, ok := readSegments(section)
		if !ok {
			break
		}
		head := binary.AppendUvarint(append(appendOffset([]byte{1, 0, opI32Const}, start), opEnd), uint64(len(memory)))
		packed := append(append([]byte(nil), before...), dataSection)
		packed = append(binary.AppendUvarint(packed, uint64(len(head)+len(memory))), head...)
		return append(append(packed, memory...), r.rest...)
	}
	return wasm
}

// readSegments returns what the segments put in memory, from the first one's offset on.
func readSegments(section []byte) (start int, memory []byte, ok bool) {
	r := wasmReader{rest: section}
	for i := range r.number() {
		isActive := r.number() == 0 && r.number() == opI32Const
		offset := r.number()
		if i == 0 {
			start = offset
		}
		// A large array that is mostly zeros is better left out.
		if !isActive || r.number() != opEnd || offset < start || offset-start > 2*len(section) {
			return 0, nil, false
		}
		segment := r.take(r.number())
		memory = append(memory, make([]byte, max(0, offset-start+len(segment)-len(memory)))...)
		copy(memory[offset-start:], segment) // the linker does not write them in order
	}
	return start, memory, !r.failed && len(memory) > 0
}

// appendOffset writes a non-negative number as signed LEB128.
func appendOffset(out []byte, offset int) []byte {
	for ; offset >= 0x40; offset >>= 7 {
		out = append(out, byte(offset)|0x80)
	}
	return append(out, byte(offset))
}

type wasmReader struct {
	rest   []byte
	failed bool
}

func (r *wasmReader) number() int {
	value, size := binary.Uvarint(r.rest)
	if size <= 0 || value >= 1<<31 {
		r.failed = true
		return 0
	}
	r.rest = r.rest[size:]
	return int(value)
}

func (r *wasmReader) take(size int) (taken []byte) {
	if size > len(r.rest) {
		r.failed = true
		return nil
	}
	taken, r.rest = r.rest[:size], r.rest[size:]
	return taken
}
