// Package imprint copies a world's memory, for rewinding. An imprint is many times quicker and smaller than a
// snapshot, is written into the room of an earlier one, and means nothing outside the running program.
package imprint

import (
	"reflect"
	"sync"
	"unsafe"
)

// Imprint is a series of values. The zero Imprint is empty.
type Imprint struct {
	bytes []byte
	texts []string // shared with the world, since a string never changes
	Slots int      // how many entity indexes the world had used

	needed *room // while it is set, values are counted there and not kept
}

// room is a number of bytes and of texts.
type room struct{ bytes, texts int }

// emptyImprint returns an imprint with a little more than that room.
func (r room) emptyImprint() Imprint {
	return Imprint{bytes: make([]byte, 0, r.bytes*9/8), texts: make([]string, 0, r.texts*9/8)}
}

// Like returns an empty imprint with a little more room than other uses.
func Like(other *Imprint) Imprint { return room{len(other.bytes), len(other.texts)}.emptyImprint() }

// Fill has put write the imprint. One that has no room yet is measured first: growing would leave four times its size
// as garbage, in a wasm memory that never shrinks.
func (m *Imprint) Fill(put func(*Imprint)) {
	if m.Size() == 0 {
		m.needed = &room{}
		put(m)
		*m = m.needed.emptyImprint()
	}
	put(m)
}

// Size returns the bytes that it takes up.
func (m *Imprint) Size() int { return cap(m.bytes) + cap(m.texts)*int(unsafe.Sizeof("")) }

// Empty forgets the values and keeps their room.
func (m *Imprint) Empty() {
	clear(m.texts)
	m.bytes, m.texts = m.bytes[:0], m.texts[:0]
}

// Layout says where a type's plain bytes, strings, slices and maps lie. It leaves out fields that are caches.
type Layout struct {
	goType reflect.Type
	size   uintptr
	parts  []part
	plain  bool // it is all bytes
}

type part struct {
	kind         reflect.Kind // String, Slice, Map, or Invalid for bytes
	offset, size uintptr
	goType       reflect.Type
	element      *Layout
}

var (
	layoutsMutex sync.Mutex
	layouts      = map[reflect.Type]*Layout{}
)

// LayoutOf returns the layout of a type that holds no pointers but those of strings, slices and string-keyed maps.
func LayoutOf(t reflect.Type) *Layout {
	layoutsMutex.Lock()
	defer layoutsMutex.Unlock()
	return layoutOf(t)
}

func layoutOf(t reflect.Type) *Layout {
	l := layouts[t]
	if l == nil {
		l = &Layout{goType: t, size: t.Size(), plain: true}
		l.add(t, 0, new(bool))
		layouts[t] = l
	}
	return l
}

// add lays out a value at offset. While joins is set, its bytes run on from the last part's, over any padding.
func (l *Layout) add(t reflect.Type, offset uintptr, joins *bool) {
	switch kind := t.Kind(); kind {
	case reflect.Struct:
		for i := range t.NumField() {
			if field := t.Field(i); field.Tag == `cache:"true"` {
				l.plain, *joins = false, false
			} else {
				l.add(field.Type, offset+field.Offset, joins)
			}
		}
	case reflect.String, reflect.Slice, reflect.Map:
		p := part{kind: kind, offset: offset, goType: t}
		if kind != reflect.String {
			p.element = layoutOf(t.Elem())
		}
		l.parts, l.plain, *joins = append(l.parts, p), false, false
	default:
		if !*joins {
			l.parts, *joins = append(l.parts, part{offset: offset}), true
		}
		last := &l.parts[len(l.parts)-1]
		last.size = offset + t.Size() - last.offset
	}
}

// header is any slice.
type header struct {
	data     unsafe.Pointer
	len, cap int
}

func bytesAt(at unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(at), size) }

// PutInt adds a count or an index.
func (m *Imprint) PutInt(n int) {
	if m.needed != nil {
		m.needed.bytes += 4
		return
	}
	m.bytes = append(m.bytes, byte(n), byte(n>>8), byte(n>>16), byte(n>>24))
}

// PutText adds a string.
func (m *Imprint) PutText(text string) {
	if m.needed != nil {
		m.needed.texts++
		return
	}
	m.texts = append(m.texts, text)
}

func (m *Imprint) putBytes(at unsafe.Pointer, size uintptr) {
	if m.needed != nil {
		m.needed.bytes += int(size)
		return
	}
	m.bytes = append(m.bytes, bytesAt(at, size)...)
}

// Put adds the value that pointer points to.
func (m *Imprint) Put(pointer any) {
	value := reflect.ValueOf(pointer)
	m.PutAt(LayoutOf(value.Type().Elem()), value.UnsafePointer())
}

// PutAt is [Imprint.Put] for one of many values. It allocates only for a map, or to grow.
func (m *Imprint) PutAt(l *Layout, value unsafe.Pointer) {
	for i := range l.parts {
		p := &l.parts[i]
		switch at := unsafe.Add(value, p.offset); p.kind {
		case reflect.String:
			m.PutText(*(*string)(at))
		case reflect.Slice:
			m.putSlice(p.element, (*header)(at))
		case reflect.Map:
			m.putMap(p.element, reflect.NewAt(p.goType, at).Elem())
		default:
			m.putBytes(at, p.size)
		}
	}
}

func (m *Imprint) putSlice(element *Layout, slice *header) {
	if m.PutInt(slice.len); element.plain {
		m.putBytes(slice.data, uintptr(slice.len)*element.size)
		return
	}
	for i := range uintptr(slice.len) {
		m.PutAt(element, unsafe.Add(slice.data, i*element.size))
	}
}

func (m *Imprint) putMap(element *Layout, entries reflect.Value) {
	if m.PutInt(entries.Len()); entries.Len() == 0 {
		return
	}
	value := reflect.New(element.goType)
	for entry := entries.MapRange(); entry.Next(); {
		m.PutText(entry.Key().String())
		value.Elem().Set(entry.Value())
		m.PutAt(element, value.UnsafePointer())
	}
}

// Reader gives an imprint's values back, in order.
type Reader Imprint

// Int is the reverse of [Imprint.PutInt].
func (r *Reader) Int() int {
	b := r.bytes
	r.bytes = b[4:]
	return int(int32(b[0]) | int32(b[1])<<8 | int32(b[2])<<16 | int32(b[3])<<24)
}

// Text is the reverse of [Imprint.PutText].
func (r *Reader) Text() string {
	text := r.texts[0]
	r.texts = r.texts[1:]
	return text
}

// Get is the reverse of [Imprint.Put]. The value gets slices and maps of its own, and its caches are zero.
func (r *Reader) Get(pointer any) {
	value := reflect.ValueOf(pointer)
	value.Elem().SetZero()
	r.get(LayoutOf(value.Type().Elem()), value.UnsafePointer())
}

func (r *Reader) get(l *Layout, value unsafe.Pointer) {
	for i := range l.parts {
		p := &l.parts[i]
		switch at := unsafe.Add(value, p.offset); p.kind {
		case reflect.String:
			*(*string)(at) = r.Text()
		case reflect.Slice:
			r.getSlice(p, at)
		case reflect.Map:
			r.getMap(p, at)
		default:
			r.bytes = r.bytes[copy(bytesAt(at, p.size), r.bytes):]
		}
	}
}

func (r *Reader) getSlice(p *part, at unsafe.Pointer) {
	length := r.Int()
	if length == 0 {
		return
	}
	reflect.NewAt(p.goType, at).Elem().Grow(length)
	slice := (*header)(at)
	if slice.len = length; p.element.plain {
		r.bytes = r.bytes[copy(bytesAt(slice.data, uintptr(length)*p.element.size), r.bytes):]
		return
	}
	for i := range uintptr(length) {
		r.get(p.element, unsafe.Add(slice.data, i*p.element.size))
	}
}

func (r *Reader) getMap(p *part, at unsafe.Pointer) {
	length := r.Int()
	entries := reflect.MakeMapWithSize(p.goType, length)
	for range length {
		key, value := r.Text(), reflect.New(p.element.goType)
		r.get(p.element, value.UnsafePointer())
		entries.SetMapIndex(reflect.ValueOf(key), value.Elem())
	}
	reflect.NewAt(p.goType, at).Elem().Set(entries)
}
