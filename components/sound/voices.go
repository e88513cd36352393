package sound

import (
	"math"
	"strconv"
	"sync/atomic"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// voices is what a sound has asked to have played. Only the host knows when a voice ends, so each stays listed.
type voices struct {
	main  uint32 // of a sound that is started, once a frame has listed it
	shots [6]shot
	next  int
}

// shot is one play for an event.
type shot struct {
	id   uint32
	tick int
	at   ecs.Optional[geom.Vec3]
}

// lastVoice counts across worlds, so that a restart is never taken for more of the same.
var lastVoice atomic.Uint32

func (s *Sound) shoot(w *ecs.World, payload ecs.JSON) {
	v, fired := &s.voices, shot{tick: w.Tick()}
	if s.Spatial {
		x, noX := strconv.ParseFloat(field(payload, "x"), 64)
		y, _ := strconv.ParseFloat(field(payload, "y"), 64)
		z, _ := strconv.ParseFloat(field(payload, "z"), 64)
		if subject := w.Find(field(payload, "entityId")); noX == nil {
			fired.at = ecs.Some(geom.Vec3{X: x, Y: y, Z: z})
		} else if w.Placed(subject) {
			fired.at = ecs.Some(w.Position(subject))
		}
	}
	// Two alike in one tick would only be louder.
	if last := v.shots[(v.next+len(v.shots)-1)%len(v.shots)]; last.id == 0 || last.tick != fired.tick || last.at != fired.at {
		fired.id = lastVoice.Add(1)
		v.shots[v.next], v.next = fired, (v.next+1)%len(v.shots)
	}
}

func drawSounds(f *engine.Frame) {
	const patience = 15 // ticks; a frame runs six at most
	w, list := f.World, f.List
	for e, s := range ecs.Each[Sound](w) {
		data, _ := engine.BytesOf(w, s.Src)
		if len(data) == 0 {
			continue
		}
		if s.started && s.voices.main == 0 {
			s.voices.main = lastVoice.Add(1)
		}
		pitch, placed := s.Pitch+float64(s.PitchPerSpeed*s.speed), w.Placed(e)
		voice := render.Sound{
			ID: s.voices.main, Data: data, Src: s.Src, EntityID: w.ID(e), Loop: s.Loop, Volume: s.Volume, Pitch: min(pitch, 8),
			Spatial: s.Spatial && placed, Position: f.Position(f.Subject(e)),
			MinDistance: s.MinDistance, MaxDistance: s.MaxDistance, Rolloff: s.Rolloff, DistanceModel: s.DistanceModel,
		}
		list.Sounds = append(list.Sounds, voice)
		for _, fired := range s.voices.shots {
			if fired.id != 0 {
				once := voice
				once.ID, once.Loop, once.Expired = fired.id, false, w.Tick()-fired.tick > patience
				once.Spatial, once.Position = s.Spatial && (placed || fired.at.Set), fired.at.Or(voice.Position)
				// Multiples of the golden ratio are spread evenly, and leave the world's random stream alone.
				spread := math.Remainder(float64(fired.id)*math.Phi, 1)
				once.Pitch *= 1 + float64(2*spread*s.PitchVariation)
				list.Sounds = append(list.Sounds, once)
			}
		}
	}
}

func field(payload ecs.JSON, name string) string {
	text, _ := payload.Field(name)
	return text
}
