// Package mixer turns a draw list's sounds into samples. It needs no device, so it is tested without one.
package mixer

import (
	"encoding/binary"
	"math"
	"sync"

	"github.com/pitlane/pitlane/engine/render"
)

const (
	frameBytes = 8 // two channels of float32
	mostVoices = 48
	ease       = 0.015 // seconds over which a change is spread, so that it does not click
	// patience is how many seconds play on after the last list, as when the picture is no longer drawn.
	patience = 0.5
)

// Mixer is an endless stream of stereo float32 samples. Read it from any goroutine.
type Mixer struct {
	// Warn hears once of each file that cannot be decoded.
	Warn func(message string)

	clips map[string]*clip

	mutex   sync.Mutex
	rate    float64
	voices  map[uint32]*voice
	updates int
	left    float64 // seconds of patience
	master  float64
	muted   bool
	sum     [][2]float64
}

type voice struct {
	clip             *clip
	seen             int
	at               float64 // in the clip's frames
	loop, over, gone bool
	now, wanted      levels
}

type levels struct{ gain, pan, pitch float64 }

// New returns a silent mixer that makes rate frames a second.
func New(rate int) *Mixer {
	return &Mixer{rate: float64(rate), clips: map[string]*clip{}, voices: map[uint32]*voice{}}
}

// Update follows one frame's sounds. While the list is hushed they wait, and while muted they play on unheard.
func (m *Mixer) Update(list *render.List, muted bool) {
	for i := range list.Sounds {
		m.prepare(&list.Sounds[i]) // outside the lock, since decoding takes time
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.updates++; m.updates == 1 && !muted {
		m.master = 1
	}
	if m.left, m.muted = patience, muted; list.Hushed {
		m.left = 0
	}
	sounding := 0
	for _, v := range m.voices {
		if !v.over {
			sounding++
		}
	}
	for i := range list.Sounds {
		s := &list.Sounds[i]
		gain, pan := s.Heard(&list.Camera)
		v, wanted := m.voices[s.ID], levels{gain, pan, max(0, s.Pitch)}
		if v == nil {
			c := m.clips[s.Src]
			if s.ID == 0 || s.Expired || list.Hushed || c == nil || len(c.frames) == 0 || sounding >= mostVoices {
				continue
			}
			v = &voice{clip: c, now: wanted}
			m.voices[s.ID] = v
			sounding++
		}
		v.seen, v.loop, v.wanted = m.updates, s.Loop, wanted
	}
	for id, v := range m.voices {
		if v.seen != m.updates {
			if v.gone, v.wanted.gain = true, 0; v.over || list.Hushed {
				delete(m.voices, id)
			}
		}
	}
}

// Read fills p with whole frames. It never fails, and never ends.
func (m *Mixer) Read(p []byte) (int, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.sum = append(m.sum[:0], make([][2]float64, len(p)/frameBytes)...)
	share, master := 1-math.Exp(-1/(ease*m.rate)), 1.0
	if m.left > 0 {
		m.left -= float64(len(m.sum)) / m.rate
		for _, v := range m.voices {
			v.addTo(m.sum, v.clip.rate/m.rate, share)
		}
	}
	if m.muted {
		master = 0
	}
	for i, frame := range m.sum {
		m.master = toward(m.master, master, share)
		for side, sample := range frame {
			binary.LittleEndian.PutUint32(p[i*frameBytes+4*side:], math.Float32bits(float32(limit(sample*m.master))))
		}
	}
	return len(m.sum) * frameBytes, nil
}

func toward(from, to, share float64) float64 { return from + float64((to-from)*share) }

// limit bends what many voices at once would clip.
func limit(sample float64) float64 {
	const knee = 0.7
	if over := math.Abs(sample) - knee; over > 0 {
		return math.Copysign(toward(knee, 1, math.Tanh(over/(1-knee))), sample)
	}
	return sample
}

func (v *voice) addTo(sum [][2]float64, step, share float64) {
	const unheard = 1e-4
	frames := v.clip.frames
	for i := range sum {
		if v.at >= float64(len(frames)) && v.loop {
			v.at = math.Mod(v.at, float64(len(frames)))
		}
		if v.over = v.over || !(v.at < float64(len(frames))) || v.gone && v.now.gain < unheard; v.over {
			return
		}
		whole := int(v.at)
		a, b, part := frames[whole], frames[(whole+1)%len(frames)], v.at-float64(whole)
		left, right := toward(float64(a[0]), float64(b[0]), part), toward(float64(a[1]), float64(b[1]), part)
		// As in Web Audio, panning moves one channel into the other.
		if v.now.pan != 0 {
			moved, kept := math.Sincos(math.Abs(v.now.pan) * math.Pi / 2)
			if v.now.pan > 0 {
				left, right = left*kept, right+float64(left*moved)
			} else {
				left, right = left+float64(right*moved), right*kept
			}
		}
		sum[i][0] += float64(left * v.now.gain)
		sum[i][1] += float64(right * v.now.gain)
		v.at += float64(step * v.now.pitch)
		v.now.gain = toward(v.now.gain, v.wanted.gain, share)
		v.now.pan = toward(v.now.pan, v.wanted.pan, share)
		v.now.pitch = toward(v.now.pitch, v.wanted.pitch, share)
	}
}
