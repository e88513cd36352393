package mixer

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/hajimehoshi/ebiten/v2/audio/mp3"
	"github.com/hajimehoshi/ebiten/v2/audio/vorbis"
	"github.com/hajimehoshi/ebiten/v2/audio/wav"

	"github.com/pitlane/pitlane/engine/render"
)

// longest is the most frames that a file may have: ten minutes at 48 kHz.
const longest = 600 * 48000

var errTooLong = errors.New("it is over the limit of ten minutes")

// clip is a decoded file. One that could not be decoded has no frames.
type clip struct {
	source *byte
	frames [][2]float32
	rate   float64
}

// prepare decodes a sound's file, unless that version of it is known.
func (m *Mixer) prepare(s *render.Sound) {
	if c := m.clips[s.Src]; len(s.Data) == 0 || c != nil && c.source == &s.Data[0] {
		return
	}
	c := &clip{source: &s.Data[0]}
	m.clips[s.Src] = c
	if err := c.decode(s.Data); err != nil && m.Warn != nil {
		m.Warn(fmt.Sprintf("the sound %.120q cannot be decoded (%v); use 8- or 16-bit WAV, MP3 or Ogg Vorbis", s.Src, err))
	}
}

func (c *clip) decode(file []byte) (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("it is damaged")
		}
	}()
	if err := checkClaims(file); err != nil {
		return err
	}
	var stream interface {
		io.Reader
		Length() int64
		SampleRate() int
	}
	switch from := bytes.NewReader(file); {
	case bytes.HasPrefix(file, []byte("RIFF")):
		stream, err = wav.DecodeF32(from)
	case bytes.HasPrefix(file, []byte("OggS")):
		stream, err = vorbis.DecodeF32(from)
	default:
		stream, err = mp3.DecodeF32(from)
	}
	if err != nil {
		return err
	}
	// A WAV that was written to a pipe claims the greatest length that it can, and is as long as it turns out to be.
	isPiped := bytes.HasPrefix(file, []byte("RIFF")) && stream.Length() > int64(len(file))*frameBytes
	if stream.Length() > longest*frameBytes && !isPiped {
		return errTooLong
	}
	samples, err := io.ReadAll(io.LimitReader(stream, (longest+1)*frameBytes))
	if err != nil {
		return err
	}
	if len(samples) > longest*frameBytes {
		return errTooLong
	}
	c.rate, c.frames = float64(max(1, stream.SampleRate())), make([][2]float32, len(samples)/frameBytes)
	for i := range 2 * len(c.frames) {
		c.frames[i/2][i%2] = math.Float32frombits(binary.LittleEndian.Uint32(samples[4*i:]))
	}
	return nil
}
