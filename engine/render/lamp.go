package render

import "github.com/pitlane/pitlane/engine/geom"

// Lamp is a point or a spot light. It throws no shadows.
type Lamp struct {
	// Direction is the axis of a spot light, at any length. Zero makes a point light.
	Position, Direction geom.Vec3
	// Color is linear, and Intensity is in candela: the light falls with the square of the distance.
	Color     geom.Color
	Intensity float64
	// Range is where the light has faded to nothing. Zero is no limit.
	Range float64
	// A spot light is full within Inner and gone beyond Outer. Both are angles from its axis, in radians.
	Inner, Outer float64
	// Exponent also dims a spot light by this power of the cosine from its axis.
	Exponent float64

	// Even makes a lamp that is measured like a [Sun] and fades evenly to nothing at Range. Its Color is then a
	// display colour, its Intensity a plain factor, and Specular the colour of its highlights on a [Material].
	Even     bool
	Specular geom.Color
}

// At returns the lamp as carried by something at t. Scale moves it, and leaves its intensity and range alone.
func (l Lamp) At(t *geom.Transform) Lamp {
	l.Position = t.Position.Add(t.Rotation.Rotate(l.Position.Mul(t.Scale)))
	l.Direction = t.Rotation.Rotate(l.Direction.Mul(t.Scale)).Normalize()
	return l
}
