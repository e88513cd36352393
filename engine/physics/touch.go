package physics

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
)

// margin is the distance within which bodies are in contact, though they push only once the gap has closed.
const margin = 0.02

// aligned is the cosine of the widest angle between two directions that count as one.
const aligned = 0.998

// touch is how two hulls lie to each other.
type touch struct {
	normal geom.Vec3 // from b toward a
	gap    float64   // along the normal: never more than their distance, and negative if they overlap
	near   geom.Vec3 // for a round a, the point of its segment that is nearest to b
	// For two boxes, the axis of each that gave the normal, or −1. Both means two edges.
	axisA, axisB int

	count  int
	points [8]geom.Vec3
	gaps   [8]float64

	// Working room, which a variable would have cleared on each call.
	cos, size [3][3]float64
	spare     [8]geom.Vec3
}

// measure finds the normal and the gap. It may stop at any gap over enough. If just one hull is a box, it must be b.
func (t *touch) measure(a, b *hull, enough float64) {
	switch {
	case a.box:
		t.measureBoxes(a, b, enough)
	case b.box:
		t.measureRoundAndBox(a, b)
	default:
		t.measureRounds(a, b)
	}
}

// approach carries a along travel until it meets b, or is sure to miss it. Each stride goes as far as the plane
// between the two, so none passes through. It returns the share of travel that was covered.
func (t *touch) approach(a, b *hull, travel geom.Vec3, tolerance float64) (share float64) {
	const mostStrides = 24
	for range mostStrides {
		closing := -t.normal.Dot(travel)
		if t.gap <= tolerance || t.gap > closing*(1-share) {
			break
		}
		stride := t.gap / closing
		share, a.center = share+stride, a.center.AddScaled(travel, stride)
		t.measure(a, b, math.MaxFloat64)
	}
	return share
}

// findPoints follows measure. It keeps at most four points, whose gaps are under reach.
func (t *touch) findPoints(a, b *hull, reach float64) {
	t.count = 0
	switch {
	case !a.box:
		t.findRoundPoints(a, b, reach)
	case t.axisB < 0:
		t.clipFace(a, b, t.axisA, t.normal.Scale(-1), reach)
	case t.axisA < 0:
		t.clipFace(b, a, t.axisB, t.normal, reach)
	default:
		t.crossEdges(a, b)
	}
}

func (t *touch) add(point geom.Vec3, gap, reach float64) {
	if gap < reach {
		t.points[t.count], t.gaps[t.count] = point, gap
		t.count++
	}
}

// nearest returns how far along each of two segments, from their middles, they are closest. apart leads from the
// second's middle to the first's.
func nearest(apart, u, v geom.Vec3, halfU, halfV float64) (alongU, alongV float64) {
	cos, du, dv := u.Dot(v), u.Dot(apart), v.Dot(apart)
	if sinSq := 1 - float64(cos*cos); sinSq > 1e-9 {
		alongU = (float64(cos*dv) - du) / sinSq
		alongU -= beyond(alongU, halfU)
	}
	alongV = dv + float64(cos*alongU)
	alongV -= beyond(alongV, halfV)
	alongU = float64(cos*alongV) - du
	return alongU - beyond(alongU, halfU), alongV
}

func (t *touch) measureRounds(a, b *hull) {
	alongA, alongB := nearest(a.center.Sub(b.center), a.axes[1], b.axes[1], a.half[1], b.half[1])
	t.near = a.center.AddScaled(a.axes[1], alongA)
	apart := t.near.Sub(b.center.AddScaled(b.axes[1], alongB))
	distance := apart.Len()
	if t.gap = distance - a.radius - b.radius; distance > 1e-9 {
		t.normal = apart.Scale(1 / distance)
	} else if across := a.axes[1].Cross(b.axes[1]); across.LenSq() > 1e-9 {
		t.normal = across.Normalize()
	} else {
		t.normal = a.axes[0]
	}
}

// outside leads from the nearest point of a box to p, in the box's own axes.
func (h *hull) outside(p geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: beyond(p.X, h.half[0]), Y: beyond(p.Y, h.half[1]), Z: beyond(p.Z, h.half[2])}
}

// beyond returns how far x is outside −half..half. It has no branch, which a large pile would make unpredictable.
func beyond(x, half float64) float64 {
	over := math.Abs(x) - half
	return math.Copysign(float64((over+math.Abs(over))/2), x)
}

// nearestAlong finds where a segment, in a box's own axes, is nearest to it. The squared distance is a few parabolas
// joined smoothly, so it goes to the bottom of the one that it is on, and halves the range when that leads astray.
func (h *hull) nearestAlong(middle, way geom.Vec3, half float64) (along float64) {
	const mostTries = 12
	low, high := math.Inf(-1), math.Inf(1)
	for range mostTries {
		out := h.outside(middle.AddScaled(way, along))
		slope, bend := way.Dot(out), 0.0
		if math.Abs(slope) < 1e-10 || along == math.Copysign(half, -slope) {
			break
		}
		if out.X != 0 {
			bend += float64(way.X * way.X)
		}
		if out.Y != 0 {
			bend += float64(way.Y * way.Y)
		}
		if out.Z != 0 {
			bend += float64(way.Z * way.Z)
		}
		if slope > 0 {
			high = along
		} else {
			low = along
		}
		if along = geom.Clamp(along-slope/bend, -half, half); along <= low || along >= high {
			along = (greater(low, -half) + lesser(high, half)) / 2
		}
	}
	return along
}

func (t *touch) measureRoundAndBox(a, b *hull) {
	apart := a.center.Sub(b.center)
	p, along := b.toLocal(apart), 0.0
	if a.half[1] > 0 {
		way := b.toLocal(a.axes[1])
		along = b.nearestAlong(p, way, a.half[1])
		p = p.AddScaled(way, along)
	}
	t.near = a.center.AddScaled(a.axes[1], along)
	if out := b.outside(p); out.LenSq() > 1e-12 {
		distance := out.Len()
		t.normal, t.gap = b.toWorld(out.Scale(1/distance)), distance-a.radius
		return
	}
	t.gap = -math.MaxFloat64
	for i := range b.axes { // it is inside, so it leaves by the nearest face
		side := apart.Dot(b.axes[i])
		if gap := math.Abs(side) - b.half[i] - a.radius - float64(a.half[1]*math.Abs(a.axes[1].Dot(b.axes[i]))); gap > t.gap {
			t.normal, t.gap = b.axes[i].Scale(math.Copysign(1, side)), gap
		}
	}
}

// flatten takes an edge that is all but level with a face for that face, so that a ball rolls over a seam without a hop.
func (t *touch) flatten(box *hull) {
	for i := range box.axes {
		if cos := t.normal.Dot(box.axes[i]); math.Abs(cos) > aligned {
			t.normal = box.axes[i].Scale(math.Copysign(1, cos))
		}
	}
}

// findRoundPoints gives a capsule two points where it lies along a face or another capsule, so that it does not rock.
func (t *touch) findRoundPoints(a, b *hull, reach float64) {
	way, apart := a.axes[1], a.center.Sub(b.center)
	from, to, lies := -a.half[1], a.half[1], false
	for i := 0; i < len(b.axes) && from < to; i++ {
		at, slope := apart.Dot(b.axes[i]), way.Dot(b.axes[i])
		switch {
		case b.box && math.Abs(t.normal.Dot(b.axes[i])) > aligned:
			lies = true
		case (b.box || i == 1) && math.Abs(slope) > 1e-6:
			middle, half := -at/slope, b.half[i]/math.Abs(slope)
			from, to = greater(from, middle-half), lesser(to, middle+half)
			lies = lies || !b.box && math.Abs(slope) > aligned
		}
	}
	if !lies || to-from < margin {
		t.add(t.near.AddScaled(t.normal, -a.radius), t.gap, reach)
		return
	}
	ends := [2]geom.Vec3{a.center.AddScaled(way, from), a.center.AddScaled(way, to)}
	lowest := lesser(ends[0].Dot(t.normal), ends[1].Dot(t.normal))
	for _, end := range &ends {
		t.add(end.AddScaled(t.normal, -a.radius), t.gap+end.Dot(t.normal)-lowest, reach)
	}
}
