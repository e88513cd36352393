package geom

import "math"

// The coefficients here and in exp.go are the minimax fits published with the Cephes and fdlibm libraries.

// π/2 in three parts. The first two end in zero bits, so their products with a quadrant count are exact.
const (
	halfPiHigh   = 2 * 7.85398125648498535156e-1
	halfPiMiddle = 2 * 3.77489470793079817668e-8
	halfPiLow    = 2 * 2.69515142907905952645e-15
	// largeAngle is where those products stop being exact.
	largeAngle = 1 << 29
)

// mulAdd returns a·b + c, rounded twice on every platform.
func mulAdd(a, b, c float64) float64 { return float64(a*b) + c }

// SinCos returns the sine and cosine of x. At 0 they are exactly 0 and 1.
// Beyond ±2²⁹ the result is as if x were off by less than its last bit.
func SinCos(x float64) (sin, cos float64) {
	if x == 0 {
		return x, 1
	}
	if !(x > -largeAngle && x < largeAngle) {
		if x = math.Mod(x, 2*math.Pi); math.IsNaN(x) {
			return math.NaN(), math.NaN()
		}
	}
	quadrant := math.Floor(mulAdd(x, 2/math.Pi, 0.5))
	r := x - float64(quadrant*halfPiHigh) - float64(quadrant*halfPiMiddle) - float64(quadrant*halfPiLow)
	z := float64(r * r)

	s := float64(1.58962301576546568060e-10*z) - 2.50507477628578072866e-8
	s = float64(s*z) + 2.75573136213857245213e-6
	s = float64(s*z) - 1.98412698295895385996e-4
	s = float64(s*z) + 8.33333333332211858878e-3
	s = float64(s*z) - 1.66666666666666307295e-1
	s = r + float64(r*z*s)

	c := float64(-1.13585365213876817300e-11*z) + 2.08757008419747316778e-9
	c = float64(c*z) - 2.75573141792967388112e-7
	c = float64(c*z) + 2.48015872888517045348e-5
	c = float64(c*z) - 1.38888888888730564116e-3
	c = float64(c*z) + 4.16666666666665929218e-2
	c = 1 - float64(0.5*z) + float64(z*z*c)

	switch int64(quadrant) & 3 {
	case 0:
		return s, c
	case 1:
		return c, -s
	case 2:
		return -s, -c
	}
	return -c, s
}

// Sin returns the sine of x.
func Sin(x float64) float64 {
	s, _ := SinCos(x)
	return s
}

// Cos returns the cosine of x.
func Cos(x float64) float64 {
	_, c := SinCos(x)
	return c
}

// Tan returns the tangent of x.
func Tan(x float64) float64 {
	s, c := SinCos(x)
	return s / c
}

// Atan2 returns the angle of the point (x, y), in −π..π. Zeros and infinities are treated as by math.Atan2.
func Atan2(y, x float64) float64 {
	var angle float64
	switch ax, ay := math.Abs(x), math.Abs(y); {
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	case ay == 0:
	case ax == ay:
		angle = math.Pi / 4
	default:
		angle = atanPositive(ay / ax)
	}
	if math.Signbit(x) {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

// Asin returns the arcsine of x, or NaN outside −1..1.
func Asin(x float64) float64 { return Atan2(x, math.Sqrt((1-x)*(1+x))) }

// Acos returns the arccosine of x, or NaN outside −1..1.
func Acos(x float64) float64 { return Atan2(math.Sqrt((1-x)*(1+x)), x) }

func atanPositive(x float64) float64 {
	const (
		tanThreeEighthsPi = 2.41421356237309504880
		halfPiRemainder   = 6.123233995736765886130e-17
	)
	switch {
	case x <= 0.66:
		return atanSmall(x)
	case x > tanThreeEighthsPi:
		return math.Pi/2 - atanSmall(1/x) + halfPiRemainder
	}
	return math.Pi/4 + atanSmall((x-1)/(x+1)) + halfPiRemainder/2
}

// atanSmall is accurate for |x| ≤ 0.66.
func atanSmall(x float64) float64 {
	z := float64(x * x)
	p := float64(-8.750608600031904122785e-1*z) - 1.615753718733365076637e1
	p = float64(p*z) - 7.500855792314704667340e1
	p = float64(p*z) - 1.228866684490136173410e2
	p = float64(p*z) - 6.485021904942025371773e1
	q := z + 2.485846490142306297962e1
	q = float64(q*z) + 1.650270098316988542046e2
	q = float64(q*z) + 4.328810604912902668951e2
	q = float64(q*z) + 4.853903996359136964868e2
	q = float64(q*z) + 1.945506571482613964425e2
	return mulAdd(x, z*p/q, x)
}
