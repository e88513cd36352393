package ebitengame

import (
	"io"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"
	"github.com/hajimehoshi/ebiten/v2/audio"

	"github.com/pitlane/pitlane/engine/ebitengame/internal/mixer"
	"github.com/pitlane/pitlane/engine/render"
)

const (
	sampleRate = 48000
	lead       = 50 * time.Millisecond // how far the mixer runs ahead of the device
)

// speaker plays a list's sounds. It takes no device until there is one.
type speaker struct {
	warn   func(message string)
	mixer  *mixer.Mixer
	opened chan output
	output output
}

// output is a mixer on its way to a device, or why it is not.
type output struct {
	player interface{ Pause() }
	err    error
}

func (s *speaker) play(list *render.List, muted bool) {
	if s.mixer == nil {
		if len(list.Sounds) == 0 || muted {
			return
		}
		s.open()
	}
	select {
	case s.output = <-s.opened:
		if s.output.err != nil {
			s.warn("there will be no sound, since no audio device could be opened: " + s.output.err.Error())
		}
	default:
	}
	if s.output.err == nil {
		s.mixer.Update(list, muted)
	}
}

// open shares the program's audio context if it has one. It makes none, because a context without a device ends the
// game: it goes to the driver beneath.
func (s *speaker) open() {
	rate, shared := sampleRate, audio.CurrentContext()
	if shared != nil {
		rate = shared.SampleRate()
	}
	mixed, opened := mixer.New(rate), make(chan output, 1)
	s.mixer, s.opened, mixed.Warn = mixed, opened, s.warn
	if shared == nil {
		go func() { opened <- playOnDevice(mixed) }()
		return
	}
	player, err := shared.NewPlayerF32(mixed)
	if err != nil {
		opened <- output{err: err}
		return
	}
	player.SetBufferSize(lead)
	player.Play()
	opened <- output{player: player}
}

// device is opened once, since a process can have only one.
var device = sync.OnceValues(func() (*oto.Context, error) {
	options := oto.NewContextOptions{SampleRate: sampleRate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: lead}
	context, ready, err := oto.NewContext(&options)
	if err != nil {
		return nil, err
	}
	<-ready
	return context, context.Err()
})

func playOnDevice(samples io.Reader) output {
	const frameBytes = 8
	context, err := device()
	if err != nil {
		return output{err: err}
	}
	player := context.NewPlayer(samples)
	player.SetBufferSize(int(lead*sampleRate/time.Second) * frameBytes)
	player.Play()
	return output{player: player}
}

// close leaves a device that is still opening with a silent mixer.
func (s *speaker) close() {
	if s.mixer != nil {
		s.mixer.Update(&render.List{Hushed: true}, true)
	}
	if s.output.player != nil {
		s.output.player.Pause()
	}
}
