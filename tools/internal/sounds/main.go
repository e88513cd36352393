// Command sounds synthesises the files in scenes/sounds. Run it from the repository's root.
package main

import (
	"encoding/binary"
	"log"
	"math"
	"os"
	"path/filepath"

	"github.com/pitlane/pitlane/engine/geom"
)

const rate = 22050

// voice gives the sample at a time. It is called for each sample in order.
type voice func(t float64) float64

type recipe struct {
	name          string
	seconds, peak float64
	loops         bool
	voice         voice
}

func recipes() []recipe {
	const c5, d5, e5, g5, a5, c6, e6 = 523.25, 587.33, 659.26, 783.99, 880, 1046.5, 1318.5
	return []recipe{
		{"engine", 0.5, 0.3, true, engine},
		{"shot", 0.12, 0.35, false, mix(thump(420, 90, 35), hiss(4200, 700, 45, 1.6))},
		{"missile", 0.6, 0.35, false, mix(thump(150, 70, 22), swell(0.07, hiss(500, 3000, 5, 3)))},
		{"explosion", 0.9, 0.55, false, mix(thump(110, 32, 6), hiss(1500, 90, 5, 5))},
		{"hit", 0.14, 0.35, false, mix(thump(240, 110, 30), hiss(2400, 500, 50, 1))},
		{"pickup", 0.45, 0.3, false, tune(0.06, 12, d5, a5, 2*d5)},
		{"launch", 0.28, 0.3, false, mix(swell(0.015, thump(170, 520, 13)), hiss(400, 1600, 16, 0.8))},
		{"deliver", 0.55, 0.3, false, tune(0.09, 9, c6, e6)},
		{"lose", 1.1, 0.3, false, tune(0.18, 6, 392, 349.23, 311.13, 261.63)},
		{"win", 1.2, 0.35, false, tune(0.11, 5, c5, e5, g5, c6, e6)},
		{"blip", 0.1, 0.25, false, tune(0, 35, a5)},
	}
}

func main() {
	for _, r := range recipes() {
		if err := os.WriteFile(filepath.Join("scenes", "sounds", r.name+".wav"), r.wav(), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

func sine(turns float64) float64 { return geom.Sin(2 * math.Pi * turns) }

func mix(a, b voice) voice { return func(t float64) float64 { return a(t) + b(t) } }

func swell(seconds float64, v voice) voice {
	return func(t float64) float64 { return v(t) * min(1, t/seconds) }
}

// glide goes from one frequency to another as its sound dies away.
func glide(from, to, decay, t float64) float64 { return to + (from-to)*geom.Exp(-decay*t) }

// thump is a tone that slides.
func thump(from, to, decay float64) voice {
	turns := 0.0
	return func(t float64) float64 {
		turns += glide(from, to, decay, t) / rate
		return sine(turns) * geom.Exp(-decay*t)
	}
}

// hiss is noise through two low-pass filters whose cut-off slides.
func hiss(from, to, decay, level float64) voice {
	seed, first, second := uint32(1), 0.0, 0.0
	return func(t float64) float64 {
		seed = seed*1664525 + 1013904223
		share := 1 - geom.Exp(-2*math.Pi*glide(from, to, decay, t)/rate)
		first += share * (float64(seed)/(1<<31) - 1 - first)
		second += share * (first - second)
		return level * second * geom.Exp(-decay*t)
	}
}

// tune strikes soft bells, one each gap.
func tune(gap, decay float64, notes ...float64) voice {
	return func(t float64) (sum float64) {
		for i, hertz := range notes {
			if since := t - gap*float64(i); since > 0 {
				overtones := (0.3*sine(2*hertz*since) + 0.1*sine(3*hertz*since)) * geom.Exp(-decay*since)
				sum += (sine(hertz*since) + overtones) * geom.Exp(-decay*since) * min(1, since/0.004)
			}
		}
		return sum
	}
}

// engine has only even frequencies, so half a second of it joins up.
func engine(t float64) (sum float64) {
	const firing = 64
	for n := 1.0; n <= 12; n++ {
		sum += sine(firing*n*t+0.17*n*n) * geom.Exp(-0.3*n)
	}
	return sum*(1+0.25*sine(firing/2*t)+0.08*sine(6*t)) + 0.15*sine(1.5*firing*t)
}

// wav returns the sound as 16-bit mono. One that does not loop is faded at both ends, so that it cannot click.
func (r recipe) wav() []byte {
	samples, loudest := make([]float64, int(r.seconds*rate)), 0.0
	for i := range samples {
		t := float64(i) / rate
		if samples[i] = r.voice(t); !r.loops {
			samples[i] *= min(1, t/0.002, (r.seconds-t)/(r.seconds/4))
		}
		loudest = max(loudest, math.Abs(samples[i]))
	}
	order, size := binary.LittleEndian, uint32(2*len(samples))
	file := append(order.AppendUint32([]byte("RIFF"), 36+size), "WAVEfmt "...)
	const formatSize, monoPCM, frameAndDepth = 16, 1 | 1<<16, 2 | 16<<16
	for _, field := range []uint32{formatSize, monoPCM, rate, 2 * rate, frameAndDepth} {
		file = order.AppendUint32(file, field)
	}
	file = order.AppendUint32(append(file, "data"...), size)
	for _, sample := range samples {
		file = order.AppendUint16(file, uint16(int16(math.Round(sample/loudest*r.peak*math.MaxInt16))))
	}
	return file
}
