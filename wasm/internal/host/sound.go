//go:build js && wasm

package host

import (
	"unsafe"

	"github.com/pitlane/pitlane/engine/render"
)

// sendClip gives the page a file's bytes, under a number that may have been another version's.
//
//go:wasmimport pitlane clip
func sendClip(number int32, data unsafe.Pointer, size int32, src, entityID string)

// sendVoices gives the page all of a frame's voices. web/audio/speaker.js reads the same fields.
//
//go:wasmimport pitlane voices
func sendVoices(voices unsafe.Pointer, numbers int32, hushed bool)

type voice struct{ id, clip, gain, pan, pitch, loop, expired float64 }

const numbersPerVoice = 7

type clip struct {
	number int32
	data   *byte
}

// speaker passes a list's sounds to the page. A scene without any never crosses over.
type speaker struct {
	clips      map[string]clip
	voices     []voice
	generation int
}

func (s *speaker) play(list *render.List, generation int) {
	if len(list.Sounds) == 0 && len(s.clips) == 0 {
		return
	}
	if generation != s.generation || s.clips == nil {
		s.clips, s.generation = map[string]clip{}, generation
	}
	s.voices = s.voices[:0]
	for i := range list.Sounds {
		sound := &list.Sounds[i]
		if len(sound.Data) == 0 {
			continue
		}
		c, known := s.clips[sound.Src]
		if !known {
			c.number = int32(len(s.clips))
		}
		if c.data != &sound.Data[0] {
			c.data = &sound.Data[0]
			s.clips[sound.Src] = c
			sendClip(c.number, unsafe.Pointer(c.data), int32(len(sound.Data)), sound.Src, sound.EntityID)
		}
		if sound.ID != 0 {
			gain, pan := sound.Heard(&list.Camera)
			s.voices = append(s.voices, voice{float64(sound.ID), float64(c.number), gain, pan, sound.Pitch, flag(sound.Loop), flag(sound.Expired)})
		}
	}
	sendVoices(unsafe.Pointer(unsafe.SliceData(s.voices)), int32(len(s.voices)*numbersPerVoice), list.Hushed)
}

func flag(on bool) float64 {
	if on {
		return 1
	}
	return 0
}
