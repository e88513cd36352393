package shrink

// The layout of the runtime's moduledata and abi.Type.
const (
	moduleTypes, moduleTypeLinks = 37, 45 // in words

	typeHash, typeKind, pointerElem = 16, 23, 48 // in bytes
	kindMask, kindPointer           = 31, 22
)

// forgetHashes zeroes the hash of each listed type that no code has as a constant, since random bytes do not compress.
// A type switch compares hashes with such constants. Elsewhere a hash only says where the search of a cache starts.
func (t *table) forgetHashes(memory, code []byte) {
	inCode := map[uint32]bool{}
	for at, b := range code { // this also finds what only looks like a constant, which does no harm
		if b == opI32Const || b == opI64Const {
			r := reader{rest: code[at+1:]}
			inCode[uint32(r.signed())] = true
		}
	}
	for _, address := range t.types {
		if hash := memory[address+typeHash:][:4]; !inCode[le.Uint32(hash)] {
			clear(hash)
		}
	}
}

// readTypes returns the addresses of the types that the linker lists, and of those that its pointer types point to.
func readTypes(memory []byte, base int, links []byte) (types []int) {
	for ; len(links) > 0; links = links[4:] {
		address := base + int(le.Uint32(links))
		if types = append(types, address); memory[address+typeKind]&kindMask == kindPointer {
			types = append(types, int(le.Uint64(memory[address+pointerElem:])))
		}
	}
	return types
}
