package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

var unitX, unitY, unitZ = Vec3{X: 1}, Vec3{Y: 1}, Vec3{Z: 1}

func anyVec(r *rand.Rand, reach float64) Vec3 {
	return Vec3{between(r, -reach, reach), between(r, -reach, reach), between(r, -reach, reach)}
}

func wantNear(t *testing.T, what string, got, want Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() < 1e-9) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func TestAxesAreRightHanded(t *testing.T) {
	const quarter = math.Pi / 2
	wantNear(t, "X × Y", unitX.Cross(unitY), unitZ)
	wantNear(t, "yawed Z", FromYaw(quarter).Rotate(unitZ), unitX)
	wantNear(t, "pitched Y", FromEuler(Vec3{X: quarter}).Rotate(unitY), unitZ)
	wantNear(t, "rolled X", FromEuler(Vec3{Z: quarter}).Rotate(unitX), unitY)
}

func TestEulerAppliesRollThenPitchThenYaw(t *testing.T) {
	r := seeded()
	for range 200 {
		e, v := anyVec(r, 7), anyVec(r, 5)
		inTurn := FromYaw(e.Y).Rotate(FromEuler(Vec3{X: e.X}).Rotate(FromEuler(Vec3{Z: e.Z}).Rotate(v)))
		wantNear(t, "rotated", FromEuler(e).Rotate(v), inTurn)
	}
}

func TestEulerRoundTrip(t *testing.T) {
	r := seeded()
	for range 200 {
		e := anyVec(r, 3.1).Mul(Vec3{0.5, 1, 1})
		wantNear(t, "angles", FromEuler(e).Euler(), e)
	}
	for _, pitch := range []float64{math.Pi / 2, -math.Pi / 2} {
		q, v := FromEuler(Vec3{pitch, 0.7, -0.4}), Vec3{1, 2, 3}
		wantNear(t, "rotated at a pole", FromEuler(q.Euler()).Rotate(v), q.Rotate(v))
	}
	if e := Identity().Euler(); math.Signbit(e.X) || math.Signbit(e.Y) || math.Signbit(e.Z) {
		t.Errorf("the identity's angles are %v", e)
	}
}

func TestNormalize(t *testing.T) {
	wantNear(t, "3, 0, 4", Vec3{3, 0, 4}.Normalize(), Vec3{0.6, 0, 0.8})
	wantNear(t, "zero", Vec3{}.Normalize(), Vec3{})
	if zero, long := (Quat{}).Normalize(), (Quat{Y: 3, W: 4}).Normalize(); zero != Identity() || long != (Quat{Y: 0.6, W: 0.8}) {
		t.Errorf("got %v and %v", zero, long)
	}
}

func TestBox(t *testing.T) {
	b := Box{Vec3{0, 1, 2}, Vec3{1, 2, 3}}.Union(Box{Vec3{-3, 1.5, 0}, Vec3{0, 5, 1}})
	wantNear(t, "centre", b.Center(), Vec3{-1, 3, 1.5})
	wantNear(t, "size", b.Size(), Vec3{4, 4, 3})
}

// The chain gives an inlining compiler every chance to fuse a product with a sum.
func TestVectorsAndRotationsKeepTheirBits(t *testing.T) {
	r, q := seeded(), Identity()
	var results []float64
	for range 500 {
		a, b := anyVec(r, 9), anyVec(r, 9)
		q = q.Mul(FromEuler(a)).Normalize()
		v := q.Rotate(a.Add(b.Scale(0.3)).Sub(a.Mul(b))).Lerp(a.Cross(b).Normalize(), 0.7).AddScaled(q.Euler(), a.Dot(b))
		results = append(results, v.X, v.Y, v.Z, v.Len())
	}
	if got, want := digest(results), uint64(0x371c8387a199d37b); got != want {
		t.Errorf("digest %#016x, want %#016x", got, want)
	}
}
