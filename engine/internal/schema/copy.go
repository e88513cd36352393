package schema

import "reflect"

// Copy makes dst an independent copy of src, reusing the room that dst's slices have.
// Both must be addressable.
func (t *Type) Copy(dst, src reflect.Value) {
	switch {
	case t.flat:
		dst.Set(src)
	case t.Kind == List:
		resize(dst, src.Len())
		for i := range src.Len() {
			t.Elem.Copy(dst.Index(i), src.Index(i))
		}
	case t.Kind == Map:
		dst.Set(reflect.MakeMapWithSize(t.Go, src.Len()))
		for entry := src.MapRange(); entry.Next(); {
			element := reflect.New(t.Elem.Go).Elem()
			t.Elem.Copy(element, addressable(entry.Value()))
			dst.SetMapIndex(entry.Key(), element)
		}
	case t.Kind == Optional:
		t.Elem.Copy(dst.Field(0), src.Field(0))
		dst.Field(1).Set(src.Field(1))
	default:
		for _, field := range t.Fields {
			field.Type.Copy(field.In(dst), field.In(src))
		}
	}
}

// Equal reports whether a and b hold the same value.
func (t *Type) Equal(a, b reflect.Value) bool {
	if t.flat {
		return a.Equal(b)
	}
	var x, y Encoder
	x.Value(t, a)
	y.Value(t, b)
	return string(x.Bytes) == string(y.Bytes)
}

func resize(slice reflect.Value, length int) {
	if length > slice.Cap() {
		slice.Grow(length - slice.Len())
	}
	slice.SetLen(length)
}

func addressable(value reflect.Value) reflect.Value {
	copied := reflect.New(value.Type()).Elem()
	copied.Set(value)
	return copied
}
