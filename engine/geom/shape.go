package geom

// ShapeKind names a primitive.
type ShapeKind uint8

// The primitives. Each is described at its constructor, such as [BoxShape].
const (
	KindBox ShapeKind = iota
	KindSphere
	KindCylinder
	KindCapsule
	KindPlane
	KindGround
	KindTorus
	KindDisc
	KindTube
)

// MaxSegments is the most segments that a shape is built with.
const MaxSegments = 512

// Shape describes a primitive at unit size. Equal shapes share one mesh, so each constructor returns the size that
// scales its shape to the asked dimensions. The zero value is a box.
type Shape struct {
	Kind ShapeKind
	// Segments is the level of detail: the constructor's segments, tessellation or subdivisions.
	Segments int
	// Ratio is the proportion that scaling cannot change. For a cylinder it is (bottom − top) over the wider of the
	// two; for a capsule, diameter over height; for a torus, thickness over outer diameter.
	Ratio float64
}

// BoxShape is a centred box.
func BoxShape(width, height, depth float64) (Shape, Vec3) {
	return Shape{Kind: KindBox}, Vec3{width, height, depth}
}

// SphereShape is a centred sphere of segments + 2 bands from pole to pole, and twice as many around.
func SphereShape(diameter float64, segments int) (Shape, Vec3) {
	return newShape(KindSphere, segments, 0), Vec3{diameter, diameter, diameter}
}

// CylinderShape is a centred, capped cylinder along Y with the given end diameters. An end of 0 makes a cone.
func CylinderShape(height, top, bottom float64, tessellation int) (Shape, Vec3) {
	wider := max(top, bottom)
	return newShape(KindCylinder, tessellation, fraction(bottom-top, wider)), Vec3{wider, height, wider}
}

// CapsuleShape is a centred capsule along Y. Its height includes the caps, and is at least its diameter.
func CapsuleShape(height, radius float64, tessellation int) (Shape, Vec3) {
	height = max(height, radius+radius)
	return newShape(KindCapsule, tessellation, fraction(radius+radius, height)), Vec3{height, height, height}
}

// PlaneShape is a centred, two-sided rectangle in XY.
func PlaneShape(width, height float64) (Shape, Vec3) {
	return Shape{Kind: KindPlane}, Vec3{width, height, 1}
}

// GroundShape is a centred rectangle in XZ that faces +Y, with subdivisions cells along each side.
func GroundShape(width, depth float64, subdivisions int) (Shape, Vec3) {
	return newShape(KindGround, subdivisions, 0), Vec3{width, 1, depth}
}

// TorusShape is a centred ring in XZ. Diameter is across the tube's centre line; thickness is the tube's diameter.
func TorusShape(diameter, thickness float64, tessellation int) (Shape, Vec3) {
	outer := diameter + thickness
	return newShape(KindTorus, tessellation, fraction(thickness, outer)), Vec3{outer, outer, outer}
}

// DiscShape is a centred, two-sided disc in XZ.
func DiscShape(radius float64, tessellation int) (Shape, Vec3) {
	return newShape(KindDisc, tessellation, 0), Vec3{radius + radius, 1, radius + radius}
}

// TubeShape is an open, two-sided cylinder from y = 0 up to height.
func TubeShape(diameter, height float64, tessellation int) (Shape, Vec3) {
	return newShape(KindTube, tessellation, 0), Vec3{diameter, height, diameter}
}

func newShape(kind ShapeKind, segments int, ratio float64) Shape {
	s := Shape{Kind: kind, Segments: segments, Ratio: ratio}
	s.Segments = s.segments()
	return s
}

// segments returns Segments within the range that the kind can be built with.
func (s Shape) segments() int {
	least := 3
	if s.Kind == KindSphere || s.Kind == KindGround {
		least = 1
	}
	return min(max(s.Segments, least), MaxSegments)
}

// fraction returns part/whole within −1..1. It is never NaN, which would make a shape unequal to itself.
func fraction(part, whole float64) float64 {
	if !(whole > 0) {
		return 0
	}
	return Clamp(part/whole, -1, 1)
}

// TwoSided reports whether the shape is an open surface that is seen from behind too, with its normals reversed.
func (s Shape) TwoSided() bool {
	return s.Kind == KindPlane || s.Kind == KindDisc || s.Kind == KindTube
}

// Bounds returns the box around the shape at unit size.
func (s Shape) Bounds() Box {
	half := Vec3{0.5, 0.5, 0.5}
	switch s.Kind {
	case KindCapsule:
		half = half.Mul(Vec3{s.Ratio, 1, s.Ratio})
	case KindTorus:
		half = half.Mul(Vec3{1, s.Ratio, 1})
	case KindPlane:
		half.Z = 0
	case KindGround, KindDisc:
		half.Y = 0
	case KindTube:
		return Box{Vec3{-0.5, 0, -0.5}, Vec3{0.5, 1, 0.5}}
	case KindBox, KindSphere, KindCylinder:
	}
	return Box{half.Scale(-1), half}
}
