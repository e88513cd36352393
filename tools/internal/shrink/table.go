package shrink

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
)

// The layout of the runtime's pcHeader, moduledata, _func and inlinedCall.
const (
	tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

	moduleNames, moduleUnits, moduleFiles, moduleValues, moduleFuncs = 1, 4, 7, 10, 13 // in words; each is a slice
	moduleBuckets, moduleData, moduleWords                           = 19, 40, 42

	funcEntry, funcName, funcArgs, funcDeferReturn, funcFrameSize, funcValueCount = 0, 4, 8, 12, 16, 28 // in bytes
	funcID, funcFlags, funcDataCount, funcSize                                    = 40, 41, 43, 44

	flagAssembly               = 4
	wrapperID                  = 23
	inlinedSize, inlinedParent = 16, 8
	absent                     = 1<<32 - 1

	valuesPointers, valuesInlined, valuesBounds = 1, 2, 4
	dataInlined, dataDefers                     = 3, 4 // what follows dataDefers only serves traces

	recordSize  = funcSize + 4*(valuesInlined+1) + 4*(dataDefers+1) // as written: all are as long as the longest
	indexedSize = 8                                                 // a function's entry and the offset of its record

	bucketsSize = 16 * 20 // of one function's findfuncbuckets
)

var le = binary.LittleEndian

// table is the runtime's function table. Its parts are slices of the program's memory.
type table struct {
	names, units, files, values, records, data, buckets []byte

	recordsAddress int
	types          []int // their addresses
	funcs          []*funcInfo
}

// funcInfo is what the runtime needs of a function to unwind and scan its frames.
type funcInfo struct {
	name                string
	neverReturns        bool
	args                uint32
	id, flags           byte
	deferReturn         int
	frameSize, pointers runs
	inlined             runs     // 0 or −1, and only for wrappers
	data                [][]byte // pointer maps, stack objects and open-coded defers; nil where there is none
}

func (f *funcInfo) isAssembly() bool { return f.flags&flagAssembly != 0 }

func readTable(memory []byte) (t *table, ok bool) {
	// An offset that leads outside its part means that the table is not what it seemed.
	defer func() {
		if recover() != nil {
			ok = false
		}
	}()
	word := func(address, index int) int { return int(le.Uint64(memory[address+8*index:])) }
	module := 0
	for ; ; module += 8 {
		// moduledata starts with pointers to the header and to the names, whose offset is the header's fifth word.
		if start := word(module, 0); start > 0 && start < len(memory) && bytes.HasPrefix(memory[start:], []byte(tableMagic)) &&
			word(module, moduleNames) == start+word(start, 4) {
			break
		}
	}
	between := func(from, to int) []byte { return memory[from:to:to] }
	part := func(index int) []byte { return between(word(module, index), word(module, index)+word(module, index+1)) }
	count, buckets := word(word(module, 0), 1), word(module, moduleBuckets)
	t = &table{
		names: part(moduleNames), files: part(moduleFiles), values: part(moduleValues), records: part(moduleFuncs),
		units:   between(word(module, moduleUnits), word(module, moduleFiles)),
		data:    between(word(module, moduleData), buckets),
		buckets: between(buckets, buckets+(count-1)*bucketsSize),

		recordsAddress: word(module, moduleFuncs),
	}
	links := word(module, moduleTypeLinks)
	t.types = readTypes(memory, word(module, moduleTypes), between(links, links+4*word(module, moduleTypeLinks+1)))
	return t, t.readFuncs(count)
}

func (t *table) readFuncs(count int) (ok bool) {
	records, dataOffsets := make([][]byte, count), make([][]uint32, count)
	starts := []uint32{uint32(len(t.data))}
	for i := range records {
		records[i] = t.records[le.Uint32(t.records[indexedSize*i+4:]):]
		offsets := records[i][funcSize+4*le.Uint32(records[i][funcValueCount:]):]
		for k := range int(records[i][funcDataCount]) {
			dataOffsets[i] = append(dataOffsets[i], le.Uint32(offsets[4*k:]))
		}
		starts = append(starts, dataOffsets[i]...)
	}
	// The pieces of data have no lengths, but each ends before the next one starts.
	slices.Sort(starts)
	piece := func(start uint32) []byte {
		if start == absent {
			return nil
		}
		next, _ := slices.BinarySearch(starts, start+1)
		return slices.Clone(t.data[start:starts[next]])
	}

	for i, record := range records {
		field := func(offset int) uint32 { return le.Uint32(record[offset:]) }
		values := func(kind int) runs {
			if kind >= int(field(funcValueCount)) {
				return nil
			}
			return readRuns(t.values, field(funcSize+4*kind))
		}
		name, _, _ := bytes.Cut(t.names[field(funcName):], []byte{0})
		f := &funcInfo{
			name: string(name), neverReturns: neverReturns.Match(name), args: field(funcArgs), id: record[funcID],
			flags: record[funcFlags], deferReturn: int(field(funcDeferReturn)),
			frameSize: readRuns(t.values, field(funcFrameSize)), pointers: values(valuesPointers),
		}
		// Go classes deferreturn as a wrapper, which confirms the number.
		if field(funcEntry) != uint32(firstFunc+i) || values(valuesBounds) != nil || f.name == "runtime.deferreturn" && f.id != wrapperID {
			return false
		}
		for _, offset := range dataOffsets[i][:min(len(dataOffsets[i]), dataDefers+1)] {
			f.data = append(f.data, piece(offset))
		}
		if len(f.data) > dataInlined && f.data[dataInlined] != nil {
			f.forgetInlining(values(valuesInlined))
		}
		t.funcs = append(t.funcs, f)
	}
	return true
}

// forgetInlining keeps one fact, for wrappers only: where they are inside an ordinary function that was inlined.
// recover counts such frames to tell whether a deferred function called it directly.
func (f *funcInfo) forgetInlining(indexes runs) {
	calls := f.data[dataInlined]
	if f.data[dataInlined] = nil; f.id != wrapperID {
		return
	}
	for _, r := range indexes {
		index := r.value
		for index >= 0 && calls[index*inlinedSize] == wrapperID {
			index = indexes.at(int(le.Uint32(calls[index*inlinedSize+inlinedParent:])))
		}
		f.inlined = f.inlined.extend(r.end-1, min(index, 0))
	}
	f.data[dataInlined] = make([]byte, inlinedSize) // one nameless ordinary function, called at program counter 0
}

// write puts the table back in the memory that it came from, and fills what is left over with zeros.
func (t *table) write() (ok bool) {
	names, values, data := []byte{0}, newHeap(1), newHeap(4)
	values.add([]byte{0}) // an offset of 0 means that there is none
	index := slices.Clone(t.records[:indexedSize*(len(t.funcs)+1)])
	var records []byte
	for i, f := range t.funcs {
		le.PutUint32(index[indexedSize*i+4:], uint32(len(index)+len(records)))
		record := make([]byte, funcSize)
		le.PutUint32(record[funcEntry:], uint32(firstFunc+i))
		le.PutUint32(record[funcName:], uint32(len(names)))
		names = append(append(names, printedName(f.name)...), 0)
		le.PutUint32(record[funcArgs:], f.args)
		le.PutUint32(record[funcDeferReturn:], uint32(f.deferReturn))
		le.PutUint32(record[funcFrameSize:], values.add(f.frameSize.bytes()))
		le.PutUint32(record[funcValueCount:], valuesInlined+1)
		for _, table := range []runs{nil, valuesPointers: f.pointers, valuesInlined: f.inlined} {
			record = le.AppendUint32(record, values.add(table.bytes()))
		}
		for len(f.data) > 0 && f.data[len(f.data)-1] == nil {
			f.data = f.data[:len(f.data)-1]
		}
		record[funcID], record[funcFlags], record[funcDataCount] = f.id, f.flags, byte(len(f.data))
		for _, piece := range f.data {
			offset := uint32(absent)
			if piece != nil {
				offset = data.add(piece)
			}
			record = le.AppendUint32(record, offset)
		}
		records = append(append(records, record...), make([]byte, recordSize-len(record))...)
	}
	// A bucket only says where the search for a function starts, so neighbours can share one value.
	clear(t.buckets)
	for i := 0; i < len(t.buckets); i += bucketsSize / 16 {
		le.PutUint32(t.buckets[i:], uint32(i/bucketsSize&^7))
	}
	replace := func(part, content []byte) bool {
		clear(part)
		return copy(part, content) == len(content)
	}
	return replace(t.names, names) && replace(t.values, values.content) && replace(t.data, data.content) &&
		replace(t.records, append(index, records...)) && replace(t.units, nil) && replace(t.files, nil)
}

// counters returns the columns of the written table that count up.
func (t *table) counters() []counter {
	index, count := t.recordsAddress, len(t.funcs)
	records := index + indexedSize*(count+1)
	return []counter{
		{index, indexedSize, count}, {index + 4, indexedSize, count},
		{records + funcEntry, recordSize, count}, {records + funcName, recordSize, count},
	}
}

// printedName leaves out type arguments, as the runtime does when it shows a name, and the type of a generated ==.
func printedName(name string) string {
	if strings.HasPrefix(name, "type:.eq.") {
		return "type:.eq"
	}
	if from, to := strings.Index(name, "["), strings.LastIndex(name, "]"); 0 <= from && from < to {
		return name[:from] + "[...]" + name[to+1:]
	}
	return name
}

// heap stores each distinct piece once.
type heap struct {
	content []byte
	offsets map[string]uint32
	align   int
}

func newHeap(align int) *heap { return &heap{offsets: map[string]uint32{}, align: align} }

func (h *heap) add(piece []byte) (offset uint32) {
	offset, found := h.offsets[string(piece)]
	if !found && len(piece) > 0 {
		h.content = append(h.content, make([]byte, -len(h.content)&(h.align-1))...)
		offset, h.content = uint32(len(h.content)), append(h.content, piece...)
		h.offsets[string(piece)] = offset
	}
	return offset
}
