package render

import "github.com/pitlane/pitlane/engine/geom"

// Sound is one voice. It starts in the first frame that lists its ID, follows its fields while frames go on listing it,
// and stops in the first that does not. One that has reached its end stays silent.
type Sound struct {
	// ID is never used again for another voice. With 0 nothing plays, but the file is made ready.
	ID uint32
	// Data is a sound file, which must not change. Src and EntityID name it in warnings.
	Data          []byte
	Src, EntityID string
	Loop          bool
	// Expired says that it is too late to start: a shot is heard at once, or never.
	Expired bool
	// Volume multiplies the samples, and Pitch the speed.
	Volume, Pitch float64

	// A Spatial sound is at Position, and the listener at the camera.
	Spatial                           bool
	Position                          geom.Vec3
	MinDistance, MaxDistance, Rolloff float64
	// DistanceModel is "linear", "exponential" or, if anything else, inverse. The formulas are those of Web Audio.
	DistanceModel string
}

// Heard returns how loud the sound is at a camera, and where, from −1 on the left to 1 on the right.
func (s *Sound) Heard(from *Camera) (gain, pan float64) {
	if !s.Spatial {
		return s.Volume, 0
	}
	const headroom = 0.8 // nothing is heard by one ear alone
	way := s.Position.Sub(from.Eye)
	right := from.Target.Sub(from.Eye).Cross(geom.Vec3{Y: 1}).Normalize()
	near := max(s.MinDistance, 1e-3)
	beyond := max(0, way.Len()-near)
	switch s.DistanceModel {
	case "linear":
		gain = 1 - float64(min(s.Rolloff, 1)*min(1, beyond/max(s.MaxDistance-near, 1e-3)))
	case "exponential":
		gain = geom.Pow(1+beyond/near, -s.Rolloff)
	default:
		gain = near / (near + float64(s.Rolloff*beyond))
	}
	return s.Volume * geom.Clamp(gain, 0, 1), geom.Clamp(headroom*way.Normalize().Dot(right), -1, 1)
}
