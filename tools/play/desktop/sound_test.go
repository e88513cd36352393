//go:build linux

package desktop

import (
	"encoding/binary"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/pitlane/pitlane/scenes"
	"github.com/pitlane/pitlane/tools/internal/xvfb"
)

// playTone opens a window on a looping sound that peaks at 0.125, with no PulseAudio and only the given ALSA devices.
func playTone(t *testing.T, devices string) (*xvfb.Display, *xvfb.Program) {
	t.Helper()
	display, dir := xvfb.New(t), t.TempDir()
	blip, err := scenes.FS.ReadFile("sounds/blip.wav")
	if err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(dir, "blip.wav"), string(blip))
	tone := `"Tone": { "components": { "Sound": { "src": "blip.wav", "loop": true, "volume": 0.5 } } }, "Sky"`
	display.Env = append(display.Env,
		"PULSE_SERVER=unix:"+filepath.Join(dir, "none"), "ALSA_CONFIG_PATH="+write(t, filepath.Join(dir, "alsa.conf"), devices))
	scene := write(t, filepath.Join(dir, "yard.json"), strings.Replace(yard, `"Sky"`, tone, 1))
	return display, display.Start("play", "--size", "160x100", scene)
}

func TestSamplesReachTheDevice(t *testing.T) {
	// ALSA's file device writes as fast as it can. A pipe that is read slowly paces it as a real one would.
	pipe := filepath.Join(t.TempDir(), "samples")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	samples, err := os.OpenFile(pipe, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = samples.Close() })
	var thousandths atomic.Int32
	go func() {
		for block := make([]byte, 4096); ; time.Sleep(10 * time.Millisecond) {
			if _, err := io.ReadFull(samples, block); err != nil {
				return
			}
			for at := 0; at < len(block); at += 4 {
				sample := math.Float32frombits(binary.LittleEndian.Uint32(block[at:]))
				thousandths.Store(max(thousandths.Load(), int32(1000*sample)))
			}
		}
	}()
	_, p := playTone(t, `pcm.default { type file; slave.pcm { type null }; format raw; file "`+pipe+`" }`)
	p.Until("the tone's peak", func() bool { return thousandths.Load() >= 120 })
	if peak := thousandths.Load(); peak > 126 {
		t.Errorf("the peak is %d thousandths, want 125", peak)
	}
}

func TestWithNoAudioDeviceTheGamePlaysOn(t *testing.T) {
	const warning = "there will be no sound"
	display, p := playTone(t, "")
	p.Until("a warning", func() bool { return strings.Contains(p.Stderr.String(), warning) })
	sky := func() int { screen := display.Screen(); return count(screen, screen.Rect, exactly(blue)) }
	p.Until("a first frame", func() bool { return sky() > 0 }) // a window that is still opening may undo a resize
	window, before := p.Window("^Yard - Pitlane$"), sky()
	display.Do("windowsize", window, "400", "240")
	p.Until("a later frame", func() bool { return sky() > before+40000 })
	if told := strings.Count(p.Stderr.String(), warning); told != 1 {
		t.Errorf("warned %d times: %s", told, p.Stderr.String())
	}
}
