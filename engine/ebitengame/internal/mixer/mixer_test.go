package mixer

import (
	"encoding/binary"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/scenes"
)

const rate = 48000

// blip is a tenth of a second of 880 Hz, which peaks at 0.25.
func blip(t *testing.T) render.Sound {
	t.Helper()
	data, err := scenes.FS.ReadFile("sounds/blip.wav")
	if err != nil {
		t.Fatal(err)
	}
	return render.Sound{ID: 1, Data: data, Src: "blip.wav", Volume: 1, Pitch: 1}
}

func listing(sounds ...render.Sound) *render.List {
	return &render.List{Sounds: sounds, Camera: render.Camera{Target: geom.Vec3{Z: -1}}}
}

// listen returns each side's peak, and the frequency on the right.
func listen(m *Mixer, seconds float64) (peak [2]float64, hertz float64) {
	out := make([]byte, int(seconds*rate)*frameBytes)
	_, _ = m.Read(out)
	last := 0.0
	for i := range len(out) / 4 {
		sample := float64(math.Float32frombits(binary.LittleEndian.Uint32(out[4*i:])))
		if peak[i%2] = max(peak[i%2], math.Abs(sample)); i%2 == 1 {
			if last < 0 && sample >= 0 {
				hertz += 1 / seconds
			}
			last = sample
		}
	}
	return peak, hertz
}

func about(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func TestVolumePitchOverlapAndPlaceReachTheSamples(t *testing.T) {
	a, b, m := blip(t), blip(t), New(rate)
	a.Volume, a.Pitch = 0.5, 2
	b.ID, b.Data, b.Volume, b.Pitch = 2, a.Data, 1, 2
	m.Update(listing(a, b), false)
	peak, hertz := listen(m, 0.04)
	about(t, "peak", peak[0], 0.375, 0.01)
	about(t, "frequency", hertz, 1760, 30)
	listen(m, 0.02)
	m.Update(listing(a, b), false)
	peak, _ = listen(m, 0.05)
	about(t, "after the end", peak[0], 0, 0)

	a.ID, a.Spatial, a.Position, a.MinDistance = 3, true, geom.Vec3{X: 1}, 1
	m.Update(listing(a), false)
	if peak, _ = listen(m, 0.04); !(peak[1] > 4*peak[0] && peak[0] > 0) {
		t.Fatalf("a sound on the right peaks at %v", peak)
	}
}

// The files are 0.3 s of 880 Hz that peaks at 0.25, in mono at 44.1 kHz.
func TestMP3AndOggPlayAtTheirPitchOnBothSides(t *testing.T) {
	for _, name := range []string{"testdata/tone.mp3", "testdata/tone.ogg"} {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		m := New(rate)
		m.Warn = func(message string) { t.Error(message) }
		m.Update(listing(render.Sound{ID: 1, Data: data, Src: name, Volume: 1, Pitch: 1}), false)
		listen(m, 0.1) // an MP3 starts with silence
		peak, hertz := listen(m, 0.1)
		about(t, name+" on the left", peak[0], 0.25, 0.03)
		about(t, name+" on the right", peak[1], 0.25, 0.03)
		about(t, name+"'s frequency", hertz, 880, 11)
	}
}

func TestALoopFallsSilent(t *testing.T) {
	loop := blip(t)
	loop.Loop = true
	for name, silence := range map[string]func(*Mixer){
		"unlisted":  func(m *Mixer) { m.Update(listing(), false) },
		"muted":     func(m *Mixer) { m.Update(listing(loop), true) },
		"hushed":    func(m *Mixer) { m.Update(&render.List{Sounds: []render.Sound{loop}, Hushed: true}, false) },
		"not drawn": func(m *Mixer) { listen(m, 0.1) },
	} {
		m := New(rate)
		m.Update(listing(loop), false)
		listen(m, 0.2)
		peak, _ := listen(m, 0.1)
		about(t, "looping", peak[0], 0.25, 0.01)
		silence(m)
		listen(m, 0.2)
		peak, _ = listen(m, 0.1)
		about(t, name, peak[0], 0, 1e-4)
	}
}

func TestLateShotsAndBadFilesAreSilent(t *testing.T) {
	late, m := blip(t), New(rate)
	late.Expired = true
	var warnings []string
	m.Warn = func(message string) { warnings = append(warnings, message) }
	list := listing(late)
	for i, data := range []string{"RIFF", "OggS and more", "text"} {
		list.Sounds = append(list.Sounds, render.Sound{ID: uint32(2 + i), Data: []byte(data), Src: data, Volume: 1, Pitch: 1})
	}
	m.Update(list, false)
	m.Update(list, false)
	peak, _ := listen(m, 0.05)
	about(t, "peak", peak[0], 0, 0)
	if len(warnings) != 3 || !strings.HasPrefix(warnings[0], `the sound "RIFF" cannot be decoded`) {
		t.Fatalf("warnings: %q", warnings)
	}
}
