package geom

import (
	"hash/fnv"
	"math"
	"math/rand/v2"
	"testing"
)

// between draws from lo..hi with the same bits on every platform.
func between(r *rand.Rand, lo, hi float64) float64 { return mulAdd(hi-lo, r.Float64(), lo) }

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func unary(f func(float64) float64) func(x, _ float64) float64 {
	return func(x, _ float64) float64 { return f(x) }
}

var functions = []struct {
	name       string
	ours, math func(x, y float64) float64
	x, y       [2]float64 // the ranges tried
	// The error allowed is tolerance times the larger of the result and floor.
	tolerance, floor float64
	golden           uint64
}{
	{"Sin", unary(Sin), unary(math.Sin), [2]float64{-10, 10}, [2]float64{}, 5e-16, 0, 0xcbb2ac1e0bdb232f},
	{"Sin far", unary(Sin), unary(math.Sin), [2]float64{-1e8, 1e8}, [2]float64{}, 5e-16, 1, 0xb17c29cc05d524ad},
	{"Sin huge", unary(Sin), unary(math.Sin), [2]float64{1e9, 1e10}, [2]float64{}, 1e-6, 1, 0xc1b09b4513529418},
	{"Cos", unary(Cos), unary(math.Cos), [2]float64{-10, 10}, [2]float64{}, 5e-16, 0, 0x88249726ccfabf4e},
	{"Tan", unary(Tan), unary(math.Tan), [2]float64{-10, 10}, [2]float64{}, 1e-15, 0, 0xbbeba2883927bbef},
	{"Asin", unary(Asin), unary(math.Asin), [2]float64{-0.99, 0.99}, [2]float64{}, 1e-15, 0, 0xc296664615b362fa},
	{"Acos", unary(Acos), unary(math.Acos), [2]float64{-0.99, 0.99}, [2]float64{}, 1e-15, 1, 0xe6f017fd41b57ab6},
	{"Atan2", Atan2, math.Atan2, [2]float64{-5, 5}, [2]float64{-5, 5}, 5e-16, 0, 0x44fee309ef87f6c0},
	{"Exp", unary(Exp), unary(math.Exp), [2]float64{-700, 700}, [2]float64{}, 1e-15, 0, 0xb5977c021f0cc4f3},
	{"Log", unary(Log), unary(math.Log), [2]float64{0, 3}, [2]float64{}, 5e-16, 0, 0x9ba5cab5ebab4359},
	{"Log far", unary(Log), unary(math.Log), [2]float64{0, 1e300}, [2]float64{}, 5e-16, 0, 0xd4c1c3031e31d4a3},
	{"Pow", Pow, math.Pow, [2]float64{0.01, 100}, [2]float64{-8, 8}, 1e-14, 0, 0x2f558561fa31103a},
}

func TestFunctionsAgreeWithTheStandardLibrary(t *testing.T) {
	for _, f := range functions {
		r := seeded()
		for range 20_000 {
			x, y := between(r, f.x[0], f.x[1]), between(r, f.y[0], f.y[1])
			got, want := f.ours(x, y), f.math(x, y)
			if !(math.Abs(got-want) <= f.tolerance*max(math.Abs(want), f.floor)) {
				t.Errorf("%s(%v, %v) = %v, want %v", f.name, x, y, got, want)
				break
			}
		}
	}
}

func digest(values []float64) uint64 {
	h := fnv.New64a()
	for _, v := range values {
		for shift := 0; shift < 64; shift += 8 {
			_, _ = h.Write([]byte{byte(math.Float64bits(v) >> shift)})
		}
	}
	return h.Sum64()
}

// A change here changes the hash of every simulation.
func TestFunctionsKeepTheirBits(t *testing.T) {
	for _, f := range functions {
		r, results := seeded(), make([]float64, 2000)
		for i := range results {
			results[i] = f.ours(between(r, f.x[0], f.x[1]), between(r, f.y[0], f.y[1]))
		}
		if got := digest(results); got != f.golden {
			t.Errorf("%s: digest %#016x, want %#016x", f.name, got, f.golden)
		}
	}
}

func TestSpecialValuesMatchTheStandardLibrary(t *testing.T) {
	specials := []float64{0, math.Copysign(0, -1), 1, -1, 2, -2, 0.5, 3, math.Inf(1), math.Inf(-1), math.NaN()}
	for _, f := range functions {
		for _, x := range specials {
			for _, y := range specials {
				got, want := f.ours(x, y), f.math(x, y)
				if f.name == "Pow" && x < 0 && y == 0.5 {
					want = math.NaN() // as documented, for −Inf too
				}
				exact := want == 0 || math.IsInf(want, 0)
				switch {
				case math.IsNaN(got) && math.IsNaN(want):
				case exact && math.Float64bits(got) == math.Float64bits(want):
				case !exact && math.Abs(got-want) < 1e-14:
				default:
					t.Errorf("%s(%v, %v) = %v, want %v", f.name, x, y, got, want)
				}
			}
		}
	}
}

func TestExactResults(t *testing.T) {
	for name, pair := range map[string][2]float64{
		"Cos(0)": {Cos(0), 1}, "Exp(0)": {Exp(0), 1}, "Exp(710)": {Exp(710), math.Inf(1)}, "Exp(-746)": {Exp(-746), 0},
		"Pow(3, 2)": {Pow(3, 2), 9}, "Pow(-2, -3)": {Pow(-2, -3), -0.125}, "Pow(49, 0.5)": {Pow(49, 0.5), 7},
		"Pow(-1, 101)": {Pow(-1, 101), -1}, "Atan2(1, 0)": {Atan2(1, 0), math.Pi / 2},
		"Clamp(NaN)": {Clamp(math.NaN(), 2, 3), 2}, "Clamp(9)": {Clamp(9, 2, 3), 3}, "Clamp(2.5)": {Clamp(2.5, 2, 3), 2.5},
	} {
		if pair[0] != pair[1] {
			t.Errorf("%s = %v, want %v", name, pair[0], pair[1])
		}
	}
}
