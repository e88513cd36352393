package geom

import "math"

// ln 2 in two parts; the first ends in zero bits, so its product with an exponent is exact.
const (
	ln2High = 6.93147180369123816490e-01
	ln2Low  = 1.90821492927058770002e-10
)

// Exp returns e to the power x.
func Exp(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return math.NaN()
	case x > 7.09782712893383973096e+02:
		return math.Inf(1)
	case x < -7.45133219101941108420e+02:
		return 0
	}
	k := math.Floor(mulAdd(x, math.Log2E, 0.5))
	high, low := x-float64(k*ln2High), float64(k*ln2Low)
	r := high - low
	z := float64(r * r)
	p := float64(4.13813679705723846039e-08*z) - 1.65339022054652515390e-06
	p = float64(p*z) + 6.61375632143793436117e-05
	p = float64(p*z) - 2.77777777770155933842e-03
	p = float64(p*z) + 1.66666666666666657415e-01
	c := r - float64(z*p)
	return math.Ldexp(1-((low-r*c/(2-c))-high), int(k))
}

// Log returns the natural logarithm of x: −Inf at 0 and NaN below.
func Log(x float64) float64 {
	switch {
	case math.IsNaN(x) || x < 0:
		return math.NaN()
	case x == 0:
		return math.Inf(-1)
	case math.IsInf(x, 1):
		return x
	}
	mantissa, exponent := math.Frexp(x)
	if mantissa < math.Sqrt2/2 {
		mantissa += mantissa
		exponent--
	}
	f, k := mantissa-1, float64(exponent)
	s := f / (2 + f)
	z := float64(s * s)
	p := float64(1.479819860511658591e-01*z) + 1.531383769920937332e-01
	p = float64(p*z) + 1.818357216161805012e-01
	p = float64(p*z) + 2.222219843214978396e-01
	p = float64(p*z) + 2.857142874366239149e-01
	p = float64(p*z) + 3.999999999940941908e-01
	p = float64(p*z) + 6.666666666666735130e-01
	halfSquare := float64(0.5 * f * f)
	return float64(k*ln2High) - ((halfSquare - mulAdd(s, mulAdd(p, z, halfSquare), float64(k*ln2Low))) - f)
}

// Pow returns x to the power y. Small whole powers are plain products, so Pow(3, 2) is exactly 9.
// A negative x with a fractional y gives NaN.
func Pow(x, y float64) float64 {
	const mostProducts = 64
	whole := y == math.Trunc(y)
	switch {
	case y == 0 || x == 1:
		return 1
	case whole && math.Abs(y) <= mostProducts:
		return powWhole(x, int(y))
	case x < 0 && whole:
		if math.Abs(math.Mod(y, 2)) == 1 {
			return -Pow(-x, y)
		}
		return Pow(-x, y)
	case y == 0.5 && x > 0:
		return math.Sqrt(x)
	}
	return Exp(float64(y * Log(x)))
}

func powWhole(x float64, n int) float64 {
	result := 1.0
	for bits := max(n, -n); bits > 0; bits >>= 1 {
		if bits&1 == 1 {
			result = float64(result * x)
		}
		x = float64(x * x)
	}
	if n < 0 {
		return 1 / result
	}
	return result
}
