package program

import "testing"

func TestPackJoinsDataSegmentsAndLeavesAnythingElseAlone(t *testing.T) {
	const before, after = "\x00asm\x01\x00\x00\x00" + "\x05\x03\x01\x00\x01", "\x00\x02\x01x"
	const (
		at64, at68 = "\x00\x41\xc0\x00\x0b", "\x00\x41\xc4\x00\x0b"
		split      = before + "\x0b\x10\x02" + at64 + "\x02ab" + at68 + "\x01c" + after
		joined     = before + "\x0b\x0c\x01" + at64 + "\x05ab\x00\x00c" + after
		unordered  = before + "\x0b\x16\x03" + at64 + "\x01a" + at68 + "\x01c" + "\x00\x41\xc1\x00\x0b\x01b" + after
		sparse     = before + "\x0b\x10\x02" + at64 + "\x02ab" + "\x00\x41\xc4\x20\x0b\x01c" + after
	)
	cases := map[string]string{split: joined, joined: joined, unordered: joined, sparse: sparse}
	for cut := range len(split) - len(after) {
		cases[split[:cut]] = split[:cut]
	}
	for wasm, want := range cases {
		if got := string(pack([]byte(wasm))); got != want {
			t.Errorf("pack(%q) = %q, want %q", wasm, got, want)
		}
	}
}
