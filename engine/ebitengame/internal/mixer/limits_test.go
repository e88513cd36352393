package mixer

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

func TestASoundThatLiesIsRefusedBeforeItsMemoryIsTaken(t *testing.T) {
	ogg, err := os.ReadFile("testdata/tone.ogg")
	if err != nil {
		t.Fatal(err)
	}
	patched := func(file []byte, at int, with string) []byte {
		return slices.Concat(file[:at], []byte(with), file[at+len(with):])
	}
	vendor := bytes.Index(ogg, []byte("\x03vorbis")) + 7
	comments := vendor + 4 + int(binary.LittleEndian.Uint32(ogg[vendor:]))
	codebook := bytes.Index(ogg, []byte("\x05vorbis")) + 11
	wav := blip(t).Data
	// 8-bit mono, and a frame too long.
	long := patched(slices.Concat(wav[:40], binary.LittleEndian.AppendUint32(nil, longest+1), make([]byte, longest+1)), 28, "\x22\x56\x00\x00\x01\x00\x08\x00")
	for _, c := range []struct {
		file []byte
		want string
	}{
		{patched(ogg, comments, "\xff\xff\xff\xff"), "more comments than it has"},
		{patched(ogg, codebook, "\xff\xff\xff\xff\xff"), "over the limit of 4,194,304 values"},
		{patched(ogg, codebook, "\x01\x00\x00\x00\x00"), "codebooks are damaged"},
		{[]byte("ID3\x04\x00\x00\x7f\x7f\x7f\x7f"), "longer than the file"},
		{long, "over the limit of ten minutes"},
		{patched(wav, 40, "\xff\xff\xff\xff"), "<nil>"}, // as written to a pipe, which plays
	} {
		if spent := allocs.Bytes(func() { err = new(clip).decode(c.file) }); spent > 1<<20 || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got %v after %d bytes, want %q", err, spent, c.want)
		}
	}
}
