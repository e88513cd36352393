package solid

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
)

// A triangle is in metres. Distances are measurements, not decisions, and need no grid.
type triangle [3]geom.Vec3

func (t *triangle) box() geom.Box     { return boxOf(t[0], t[1], t[2]) }
func (t *triangle) centre() geom.Vec3 { return t[0].Add(t[1]).Add(t[2]).Scale(1.0 / 3) }
func (t *triangle) normal() geom.Vec3 { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])) }

// over reports whether p lies on a line through the triangle along its normal.
func (t *triangle) over(p, normal geom.Vec3) bool {
	for i := range 3 {
		if t[(i+1)%3].Sub(t[i]).Cross(p.Sub(t[i])).Dot(normal) < 0 {
			return false
		}
	}
	return normal.LenSq() > 0
}

// nearest returns the point of the triangle that is nearest to p.
func (t *triangle) nearest(p geom.Vec3) geom.Vec3 {
	if normal := t.normal(); t.over(p, normal) {
		return p.AddScaled(normal, t[0].Sub(p).Dot(normal)/normal.LenSq())
	}
	best := t[0]
	for i := range 3 {
		if q := nearestOnSegment(t[i], t[(i+1)%3], p); q.Sub(p).LenSq() < best.Sub(p).LenSq() {
			best = q
		}
	}
	return best
}

func nearestOnSegment(a, b, p geom.Vec3) geom.Vec3 {
	along := b.Sub(a)
	return a.AddScaled(along, geom.Clamp(p.Sub(a).Dot(along)/along.LenSq(), 0, 1))
}

// beyond reports whether all of u is on one side of t's plane, at a squared distance of at least limit.
func (t *triangle) beyond(u *triangle, limit float64) bool {
	normal := t.normal()
	a, b, c := u[0].Sub(t[0]).Dot(normal), u[1].Sub(t[0]).Dot(normal), u[2].Sub(t[0]).Dot(normal)
	least := max(min(a, b, c), -max(a, b, c))
	return least > 0 && least*least >= limit*normal.LenSq()
}

// gapSq returns the squared distance between two triangles, and the point of u at which it is found.
func gapSq(t, u *triangle) (best float64, at geom.Vec3) {
	if p, ok := t.pierces(u); ok {
		return 0, p
	}
	if p, ok := u.pierces(t); ok {
		return 0, p
	}
	best = math.Inf(1)
	try := func(onT, onU geom.Vec3) {
		if d := onT.Sub(onU).LenSq(); d < best {
			best, at = d, onU
		}
	}
	for i := range 3 {
		try(t[i], u.nearest(t[i]))
		try(t.nearest(u[i]), u[i])
		// What the corners miss is between the insides of two edges.
		for j := range 3 {
			a, b := t[(i+1)%3].Sub(t[i]), u[(j+1)%3].Sub(u[j])
			normal := a.Cross(b)
			if s := u[j].Sub(t[i]).Cross(b).Dot(normal) / normal.LenSq(); s > 0 && s < 1 {
				p := t[i].AddScaled(a, s)
				try(p, nearestOnSegment(u[j], u[(j+1)%3], p))
			}
		}
	}
	return best, at
}

// pierces returns a point at which an edge of t passes through u.
func (t *triangle) pierces(u *triangle) (geom.Vec3, bool) {
	normal := u.normal()
	for i := range 3 {
		p, q := t[i], t[(i+1)%3]
		if hp, hq := p.Sub(u[0]).Dot(normal), q.Sub(u[0]).Dot(normal); (hp < 0) != (hq < 0) {
			if x := p.Lerp(q, hp/(hp-hq)); u.over(x, normal) {
				return x, true
			}
		}
	}
	return geom.Vec3{}, false
}
