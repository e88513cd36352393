// Package shrink makes the wasm that Go's linker writes smaller to download.
//
// Go runs goroutines on WebAssembly by making every function resumable. A function's program counters are small
// numbers, and a br_table at its top leads from each to the code that follows. The runtime looks the same numbers up
// in its function table to walk and scan stacks. [Release] rewrites code and table together.
package shrink

import (
	"bytes"
	"regexp"
	"slices"
)

// toolchain is the Go whose calling convention and function table this package knows. Before changing it, compare
// cmd/internal/obj/wasm and the runtime's symtab.go, iface.go, stkframe.go, panic.go and trace*.go between the versions.
const toolchain = "go1.26"

// tracer matches functions that run only after runtime.StartTrace. The linker keeps them even in a program without it.
var tracer = regexp.MustCompile(`^runtime\.(traceLocker\.([A-Z]|emit|event|startPC)|trace(Event)?Writer\.|` +
	`\(\*trace(Buf|Map|RegionAlloc|StackTable|StringTable|TypeTable)\)|` +
	`(traceAdvance|traceStack|traceSyncBatch|traceReadCPU|traceCPUFlush|dumpStacksRec|dumpTypesRec|makeTraceFrames?)($|\.))`)

// Pack joins a module's data segments. Go's linker leaves out every run of zeros, which takes tens of thousands of
// segments, and their offsets compress far worse than the zeros do. Anything unfamiliar is returned as it is.
func Pack(wasm []byte) []byte {
	m, ok := readModule(wasm)
	if !ok {
		return wasm
	}
	memory, ok := readMemory(m.find(dataSection, "").content)
	if !ok {
		return wasm
	}
	m.find(dataSection, "").content = writeMemory(memory)
	return m.bytes()
}

// Release is [Pack] for a program that will be published. It behaves as before, except that stack traces and
// runtime.Caller lack files, lines, arguments and inlined calls. The output of another toolchain is only packed.
func Release(wasm []byte) []byte {
	if small, ok := release(wasm); ok {
		return small
	}
	return Pack(wasm)
}

func release(wasm []byte) (small []byte, ok bool) {
	m, ok := readModule(wasm)
	if !ok || !bytes.Contains(m.find(customSection, "producers").content, []byte(toolchain+".")) {
		return nil, false
	}
	memory, ok := readMemory(m.find(dataSection, "").content)
	if !ok {
		return nil, false
	}
	table, ok := readTable(memory)
	bodies := readVector(m.find(codeSection, "").content)
	if !ok || len(bodies) != len(table.funcs) || len(bodies) > mostFuncs {
		return nil, false
	}
	imports := reader{rest: m.find(importSection, "").content}
	p := program{imports: imports.number(), funcs: table.funcs} // Go imports nothing but functions
	canTrace := slices.ContainsFunc(p.funcs, func(f *funcInfo) bool { return f.name == "runtime.StartTrace" })
	for i, body := range bodies {
		if !canTrace && tracer.MatchString(p.funcs[i].name) {
			bodies[i], *p.funcs[i] = []byte{0, opUnreachable, opEnd}, funcInfo{}
		} else if f := p.readFlow(i, body); f != nil {
			bodies[i] = p.writeFlow(f)
		}
	}
	if !table.write() {
		return nil, false
	}
	table.forgetHashes(memory, m.find(codeSection, "").content)
	bodies = append(bodies, p.addBulks(m)...)
	m.find(codeSection, "").content = writeVector(bodies)
	m.packCounters(memory, table.counters(), p.imports+len(bodies))
	m.find(dataSection, "").content = writeMemory(memory)
	// Without these the module is no toolchain's, so it is never rewritten twice.
	m.drop("producers", "go:buildid")
	return m.bytes(), true
}

// program is a module's functions. A call counts the imported ones first.
type program struct {
	imports int
	funcs   []*funcInfo
	bulks   []bulk // the functions that follow Go's
}
