package main

import (
	"encoding/binary"
	"math"
	"testing"

	"github.com/pitlane/pitlane/scenes"
)

func TestShippedSoundsAreTheRecipesAndDoNotClick(t *testing.T) {
	const header = 44
	sample := func(file []byte, at int) float64 { return float64(int16(binary.LittleEndian.Uint16(file[at:]))) }
	for _, r := range recipes() {
		want := r.wav()
		got, err := scenes.FS.ReadFile("sounds/" + r.name + ".wav")
		if err != nil || len(got) != len(want) {
			t.Fatalf("%s: %d bytes, want %d (%v); go run ./tools/internal/sounds", r.name, len(got), len(want), err)
		}
		for at := header; at < len(want); at += 2 {
			if math.Abs(sample(got, at)-sample(want, at)) > 1 { // some processors round the last bit otherwise
				t.Fatalf("%s differs at byte %d; go run ./tools/internal/sounds", r.name, at)
			}
		}
		if step := math.Abs(sample(got, header) - sample(got, len(got)-2)); step > 0.02*math.MaxInt16 {
			t.Errorf("%s jumps by %v between its end and its start", r.name, step)
		}
	}
}
