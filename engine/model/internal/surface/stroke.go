package surface

import (
	"bytes"
	"math"
	"slices"

	"github.com/pitlane/pitlane/engine/geom"
)

// brush is a polyline in UV space. It is at full strength out to radius × hardness, and fades to none at radius.
type brush struct {
	points           [][2]float64
	radius, hardness float64
}

// paint returns r with touch applied to the bytes of each pixel that the brush reaches. A pixel is touched once, at the
// strength of its nearest point, so the joints of a faint line are no darker than the rest.
func (b brush) paint(r *raster, touch func(value []byte, strength float64)) *raster {
	rows := slices.Clone(r.rows)
	depth := len(rows[0].bytes) / r.width
	strengths := make([]float64, r.width)
	for y, old := range rows {
		if !b.measureRow(centre(y, len(rows)), strengths) {
			continue
		}
		content := bytes.Clone(old.bytes)
		for x, strength := range strengths {
			if strength > 0 {
				touch(content[x*depth:][:depth], strength)
			}
		}
		rows[y] = newRow(content)
		clear(strengths)
	}
	return rasterOfRows(r.width, rows)
}

// measureRow raises strengths, which start at 0, to the brush's along the row at v. It reports whether it raised any.
func (b brush) measureRow(v float64, strengths []float64) (reached bool) {
	width := len(strengths)
	column := func(u float64) int { return int(geom.Clamp(u*float64(width), 0, float64(width-1))) }
	for i := range max(len(b.points)-1, 1) {
		from, to := b.points[i], b.points[min(i+1, len(b.points)-1)]
		if v < min(from[1], to[1])-b.radius || v > max(from[1], to[1])+b.radius {
			continue
		}
		last := column(max(from[0], to[0]) + b.radius)
		for x := column(min(from[0], to[0]) - b.radius); x <= last; x++ {
			if strengths[x] == 1 {
				continue
			}
			if strength := b.strengthAt(distanceToSegment(centre(x, width), v, from, to)); strength > strengths[x] {
				strengths[x], reached = strength, true
			}
		}
	}
	return reached
}

func (b brush) strengthAt(distance float64) float64 {
	core := float64(b.radius * b.hardness)
	switch {
	case distance <= core:
		return 1
	case distance < b.radius:
		return (b.radius - distance) / (b.radius - core)
	}
	return 0
}

func distanceToSegment(u, v float64, from, to [2]float64) float64 {
	offset := geom.Vec3{X: u - from[0], Y: v - from[1]}
	along := geom.Vec3{X: to[0] - from[0], Y: to[1] - from[1]}
	t := geom.Clamp(offset.Dot(along)/along.LenSq(), 0, 1) // a single point gives NaN, which clamps to 0
	return math.Sqrt(offset.AddScaled(along, -t).LenSq())
}
