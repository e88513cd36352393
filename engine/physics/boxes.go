package physics

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
)

var nextAxis = [4]int{1, 2, 0, 1}

// measureBoxes tries the fifteen axes that can separate two boxes.
func (t *touch) measureBoxes(a, b *hull, enough float64) {
	// An axis must be better by this much than an earlier one, so that a resting contact keeps to one face.
	const faceBias, edgeBias = 0.0005, 0.004
	cos, size := &t.cos, &t.size
	var inA [3]float64
	apart := a.center.Sub(b.center)
	best, axisA, axisB := -math.MaxFloat64, -1, -1
	for j := range 3 {
		axis := b.axes[j]
		x, y, z := a.axes[0].Dot(axis), a.axes[1].Dot(axis), a.axes[2].Dot(axis)
		cos[0][j], cos[1][j], cos[2][j] = x, y, z
		x, y, z = math.Abs(x), math.Abs(y), math.Abs(z)
		size[0][j], size[1][j], size[2][j] = x, y, z
		if gap := math.Abs(apart.Dot(axis)) - b.half[j] - float64(a.half[0]*x) - float64(a.half[1]*y) - float64(a.half[2]*z); gap > best {
			best, axisB = gap, j
		}
	}
	for i, beat := 0, best+faceBias; i < 3 && best <= enough; i++ {
		inA[i] = apart.Dot(a.axes[i])
		gap := math.Abs(inA[i]) - a.half[i] - float64(b.half[0]*size[i][0]) - float64(b.half[1]*size[i][1]) - float64(b.half[2]*size[i][2])
		if gap > beat {
			best, beat, axisA, axisB = gap, gap, i, -1
		}
	}
	for i, beat := 0, best+edgeBias; i < 3 && best <= enough; i++ {
		i1, i2 := nextAxis[i], nextAxis[i+1]
		for j := range 3 {
			j1, j2 := nextAxis[j], nextAxis[j+1]
			sinSq := 1 - float64(cos[i][j]*cos[i][j])
			gap := math.Abs(float64(inA[i2]*cos[i1][j])-float64(inA[i1]*cos[i2][j])) -
				float64(a.half[i1]*size[i2][j]) - float64(a.half[i2]*size[i1][j]) - float64(b.half[j1]*size[i][j2]) - float64(b.half[j2]*size[i][j1])
			if sinSq > 1e-4 && gap*math.Abs(gap) > beat*math.Abs(beat)*sinSq {
				best, axisA, axisB = gap/math.Sqrt(sinSq), i, j
				beat = best
			}
		}
	}
	var normal geom.Vec3
	switch {
	case axisA >= 0 && axisB >= 0:
		normal = a.axes[axisA].Cross(b.axes[axisB]).Normalize()
	case axisA >= 0:
		normal = a.axes[axisA]
	case axisB >= 0:
		normal = b.axes[axisB]
	default: // a pose is not a number
		best = math.MaxFloat64
	}
	t.normal, t.gap, t.axisA, t.axisB = normal.Scale(math.Copysign(1, normal.Dot(apart))), best, axisA, axisB
}

// edge returns the middle of the edge along an axis that lies farthest in a direction.
func (h *hull) edge(axis int, toward geom.Vec3) geom.Vec3 {
	at := h.center
	for _, i := range nextAxis[axis : axis+2] {
		at = at.AddScaled(h.axes[i], math.Copysign(h.half[i], h.axes[i].Dot(toward)))
	}
	return at
}

func (t *touch) crossEdges(a, b *hull) {
	onA, onB := a.edge(t.axisA, t.normal.Scale(-1)), b.edge(t.axisB, t.normal)
	along, _ := nearest(onA.Sub(onB), a.axes[t.axisA], b.axes[t.axisB], a.half[t.axisA], b.half[t.axisB])
	t.add(onA.AddScaled(a.axes[t.axisA], along), t.gap, math.MaxFloat64)
}

// clipFace cuts the face of other that is turned toward one of box's down to that face's outline. It works in the
// frame of box's face, where Z is the height above it.
func (t *touch) clipFace(box, other *hull, axis int, up geom.Vec3, reach float64) {
	// The outline is drawn in by this, so that a box slides over the seam between two level ones.
	const skin = 0.004
	u, v := nextAxis[axis], nextAxis[axis+1]
	face := hull{center: box.center.AddScaled(up, box.half[axis])}
	face.axes[0], face.axes[1], face.axes[2] = box.axes[u], box.axes[v], up
	facing, most := 0, 0.0
	for i := range 3 {
		if cos := other.axes[i].Dot(up); math.Abs(cos) > math.Abs(most) {
			facing, most = i, cos
		}
	}
	i, j := nextAxis[facing], nextAxis[facing+1]
	middle := face.toLocal(other.center.AddScaled(other.axes[facing], -math.Copysign(other.half[facing], most)).Sub(face.center))
	p, q := face.toLocal(other.axes[i]).Scale(other.half[i]), face.toLocal(other.axes[j]).Scale(other.half[j])

	from, to, count := &t.points, &t.spare, 4
	from[0], from[1], from[2], from[3] = middle.Add(p).Add(q), middle.Sub(p).Add(q), middle.Sub(p).Sub(q), middle.Add(p).Sub(q)
	for side := 0; side < 4 && count > 0; side++ { // each cut turns the outline a quarter, so four bring it back
		limit, kept, last := box.half[nextAxis[axis+side&1]]-skin, 0, from[count-1]
		for k := range count {
			at := from[k]
			if (last.X > limit) != (at.X > limit) {
				cut := last.Lerp(at, (limit-last.X)/(at.X-last.X))
				to[kept&7] = geom.Vec3{X: cut.Y, Y: -cut.X, Z: cut.Z}
				kept++
			}
			if last = at; at.X <= limit {
				to[kept&7] = geom.Vec3{X: at.Y, Y: -at.X, Z: at.Z}
				kept++
			}
		}
		from, to, count = to, from, min(kept, len(to))
	}
	for k := range count {
		t.add(from[k], from[k].Z, reach)
	}
	if t.count > 4 {
		t.keepFour()
	}
	for k := range t.count {
		t.points[k] = face.center.Add(face.toWorld(t.points[k]))
	}
}

// keepFour keeps the deepest point, the one farthest from that, and the farthest to each side of the line through both.
func (t *touch) keepFour() {
	for kept := range 4 {
		best, most, line := kept, -math.MaxFloat64, t.points[1].Sub(t.points[0])
		for k := kept; k < t.count; k++ {
			off := t.points[k].Sub(t.points[0])
			score := line.Cross(off).Z
			switch kept {
			case 0: // with a slant that decides between level points in the same way each step
				score = t.points[k].Dot(geom.Vec3{X: 0.004, Y: 0.003, Z: -1})
			case 1:
				score = off.LenSq()
			case 2:
				score = -score
			}
			if score > most {
				best, most = k, score
			}
		}
		t.points[kept], t.points[best] = t.points[best], t.points[kept]
		t.gaps[kept] = t.points[kept].Z
	}
	t.count = 4
}
