package batch

import "github.com/pitlane/pitlane/engine/geom"

// Position returns an object's position, the fraction blend of the way from previous to current.
func (s *Store) Position(key uint32, blend float64) (geom.Vec3, bool) {
	o := s.object(key)
	if o == nil {
		return geom.Vec3{}, false
	}
	return o.batch.Position(int(o.index), blend), true
}

// Position returns instance i's position, the fraction blend of the way from previous to current.
func (b *Batch) Position(i int, blend float64) geom.Vec3 {
	return Widen(b.Before()[i].Position).Lerp(Widen(b.Current[i].Position), blend)
}

// Pose returns an object's transform, the fraction blend of the way from previous to current.
func (s *Store) Pose(key uint32, blend float64) (geom.Transform, bool) {
	o := s.object(key)
	if o == nil {
		return geom.Transform{}, false
	}
	b, i := o.batch, int(o.index)
	return geom.Transform{Position: b.Position(i, blend), Rotation: b.Rotation(i, blend), Scale: Widen(o.scale)}, true
}

// Rotation returns instance i's rotation, the fraction blend of the short way from previous to current.
func (b *Batch) Rotation(i int, blend float64) geom.Quat {
	p, q, rest := b.Before()[i].Quat(), b.Current[i].Quat(), 1-blend
	if p.X*q.X+p.Y*q.Y+p.Z*q.Z+p.W*q.W < 0 {
		rest = -rest
	}
	return geom.Quat{
		X: p.X*rest + q.X*blend, Y: p.Y*rest + q.Y*blend, Z: p.Z*rest + q.Z*blend, W: p.W*rest + q.W*blend,
	}.Normalize()
}
