package reader

import "math"

// Component types.
const (
	signedByte    = 5120
	unsignedByte  = 5121
	signedShort   = 5122
	unsignedShort = 5123
	unsignedInt   = 5125
	float         = 5126
)

// accessor is a window on a buffer. All of its elements lie within data.
type accessor struct {
	entry         node
	data          []byte
	count, stride int
	width         int // components in an element
	kind, size    int // of a component
	normalized    bool
}

// accessor returns the accessor that a member names, whose elements must have from least to most components.
func (f *file) accessor(object node, key string, least, most int) *accessor {
	a := f.once(&f.accessors, object, key, readAccessor).(*accessor)
	if a.width < least || a.width > most {
		f.fail(object, key, "expected an accessor with %d components in an element, found %d", most, a.width)
	}
	return a
}

// attribute is accessor for a vertex attribute, which may be absent and must have an element for each vertex.
func (f *file) attribute(attributes node, key string, least, most, vertices int) *accessor {
	if !f.get(attributes, key).Given() {
		return nil
	}
	a := f.accessor(attributes, key, least, most)
	if a.count < vertices {
		f.fail(attributes, key, "its accessor has %d elements, where %d are needed", a.count, vertices)
	}
	return a
}

func readAccessor(f *file, entry node) any {
	a := &accessor{entry: entry, count: f.whole(entry, "count", required), normalized: f.get(entry, "normalized").Bool()}
	f.spend(new(int), a.count, 3*maxTriangles, entry, "elements in an accessor")
	switch kind := f.get(entry, "type"); kind.Text() {
	case "SCALAR":
		a.width = 1
	case "VEC2", "VEC3", "VEC4":
		a.width = int(kind.Text()[3] - '0')
	case "MAT4":
		a.width = 16
	default: // no mesh or skin has a use for MAT2 and MAT3
		f.fail(entry, "type", "expected SCALAR, VEC2, VEC3, VEC4 or MAT4, found %s", kind.Describe())
	}
	f.setKind(a, entry)
	if f.get(entry, "bufferView").Given() {
		f.locate(a, entry)
	} else {
		a.data = make([]byte, a.width*a.size) // with a stride of 0, every element is this one
	}
	if sparse := f.get(entry, "sparse"); sparse.Given() {
		f.substitute(a, sparse)
	}
	return a
}

func (f *file) setKind(a *accessor, owner node) {
	switch a.kind = f.whole(owner, "componentType", required); a.kind {
	case signedByte, unsignedByte:
		a.size = 1
	case signedShort, unsignedShort:
		a.size = 2
	case unsignedInt, float:
		a.size = 4
	default:
		f.fail(owner, "componentType", "%d is not a component type", a.kind)
	}
}

// locate points a at the buffer view and offset that owner gives.
func (f *file) locate(a *accessor, owner node) {
	data, stride := f.view(owner)
	element, start := a.width*a.size, f.whole(owner, "byteOffset", 0)
	if stride == 0 {
		stride = element
	} else if stride < element {
		f.fail(owner, "", "its elements take %d bytes, but its buffer view has a stride of %d", element, stride)
	}
	end := start + max(0, (a.count-1)*stride+element)
	if end > len(data) {
		f.fail(owner, "", "its %d elements end at byte %d, but its buffer view has %d", a.count, end, len(data))
	}
	a.data, a.stride = data[start:], stride
}

// substitute gives a its own copy of its elements, with the sparse ones replaced.
func (f *file) substitute(a *accessor, sparse node) {
	element := a.width * a.size
	indices, values := accessor{entry: f.get(sparse, "indices"), width: 1}, *a
	if !indices.entry.Given() || !f.get(sparse, "values").Given() {
		f.fail(sparse, "", `it needs "indices" and "values"`)
	}
	indices.count = int(f.number(sparse, "count", required, 0, float64(a.count)))
	values.count = indices.count
	f.setKind(&indices, indices.entry)
	f.locate(&indices, indices.entry)
	f.locate(&values, f.get(sparse, "values"))
	f.spend(&f.spent.sparse, a.count*element, maxBytes, sparse, "bytes of sparse accessors")
	dense := make([]byte, a.count*element)
	for i := range a.count {
		copy(dense[i*element:][:element], a.data[i*a.stride:])
	}
	for i := range indices.count {
		copy(dense[f.indexAt(&indices, i, a.count)*element:][:element], values.data[i*values.stride:])
	}
	a.data, a.stride = dense, element
}

// element returns the components of element i in into, which may be longer.
func (f *file) element(a *accessor, i int, into []float64) []float64 {
	for c := range a.width {
		bits := little(a.data[i*a.stride+c*a.size:][:a.size])
		value, full := float64(bits), float64(int(1)<<(8*a.size)-1)
		switch a.kind {
		case signedByte:
			value, full = float64(int8(bits)), math.MaxInt8
		case signedShort:
			value, full = float64(int16(bits)), math.MaxInt16
		case float:
			if value, full = float64(math.Float32frombits(uint32(bits))), 0; !(math.Abs(value) <= math.MaxFloat32) {
				f.fail(a.entry, "", "element %d holds %g, which is not a finite number", i, value)
			}
		}
		if a.normalized && full != 0 {
			value = max(value/full, -1)
		}
		into[c] = value
	}
	return into
}

// indexAt returns element i of a list of indices into count things.
func (f *file) indexAt(a *accessor, i, count int) int {
	if a.kind == float {
		f.fail(a.entry, "componentType", "indices must be integers")
	}
	index := little(a.data[i*a.stride:][:a.size])
	if index >= count {
		f.fail(a.entry, "", "element %d is the index %d, which is out of range: there are %d elements", i, index, count)
	}
	return index
}
