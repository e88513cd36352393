package geom

import "math"

// Vec3 is a point, a direction or a size along each axis.
type Vec3 struct{ X, Y, Z float64 }

// Add returns a + b.
func (a Vec3) Add(b Vec3) Vec3 { return Vec3{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a − b.
func (a Vec3) Sub(b Vec3) Vec3 { return Vec3{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale returns a·s.
func (a Vec3) Scale(s float64) Vec3 {
	return Vec3{float64(a.X * s), float64(a.Y * s), float64(a.Z * s)}
}

// Mul multiplies axis by axis.
func (a Vec3) Mul(b Vec3) Vec3 {
	return Vec3{float64(a.X * b.X), float64(a.Y * b.Y), float64(a.Z * b.Z)}
}

// AddScaled returns a + b·s.
func (a Vec3) AddScaled(b Vec3, s float64) Vec3 {
	return Vec3{a.X + float64(b.X*s), a.Y + float64(b.Y*s), a.Z + float64(b.Z*s)}
}

// Lerp returns the point the fraction t of the way from a to b.
func (a Vec3) Lerp(b Vec3, t float64) Vec3 { return a.AddScaled(b.Sub(a), t) }

// Dot returns the scalar product.
func (a Vec3) Dot(b Vec3) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) + float64(a.Z*b.Z) }

// Cross returns the right-handed vector product a × b.
func (a Vec3) Cross(b Vec3) Vec3 {
	return Vec3{
		float64(a.Y*b.Z) - float64(a.Z*b.Y),
		float64(a.Z*b.X) - float64(a.X*b.Z),
		float64(a.X*b.Y) - float64(a.Y*b.X),
	}
}

// LenSq returns the squared length.
func (a Vec3) LenSq() float64 { return a.Dot(a) }

// Len returns the length.
func (a Vec3) Len() float64 { return math.Sqrt(a.Dot(a)) }

// Normalize returns a at length 1. The zero vector stays zero.
func (a Vec3) Normalize() Vec3 {
	n := a.Len()
	if n == 0 {
		return Vec3{}
	}
	return Vec3{a.X / n, a.Y / n, a.Z / n}
}

// Color is a display (gamma-space) colour. Channels run from 0 to 1; light and emission may exceed 1.
type Color struct{ R, G, B float64 }

// Scale multiplies every channel by s.
func (c Color) Scale(s float64) Color {
	return Color{float64(c.R * s), float64(c.G * s), float64(c.B * s)}
}

// Box is an axis-aligned box, faces included.
type Box struct{ Min, Max Vec3 }

// Center returns the middle of the box.
func (b Box) Center() Vec3 { return b.Min.Add(b.Max).Scale(0.5) }

// Size returns the length of the box along each axis.
func (b Box) Size() Vec3 { return b.Max.Sub(b.Min) }

// Union returns the smallest box that holds both b and c.
func (b Box) Union(c Box) Box {
	return Box{
		Vec3{min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y), min(b.Min.Z, c.Min.Z)},
		Vec3{max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y), max(b.Max.Z, c.Max.Z)},
	}
}

// Clamp limits x to the range lo..hi. NaN gives lo, so the result is always safe to convert to an integer.
func Clamp(x, lo, hi float64) float64 {
	if x > hi {
		return hi
	}
	if x >= lo {
		return x
	}
	return lo
}
