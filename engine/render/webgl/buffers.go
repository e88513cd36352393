//go:build js && wasm

package webgl

import (
	"github.com/pitlane/pitlane/engine/render/internal/batch"
	"github.com/pitlane/pitlane/engine/render/internal/gl"
)

// layout is the attributes that a struct of floats supplies, at consecutive locations.
type layout struct {
	location int32
	floats   []int32
}

// These match the structs named and the locations in the shaders.
var (
	vertexLayout   = layout{0, []int32{3, 3}} // geom.Vertex
	uvLayout       = layout{12, []int32{2}}   // the rest of it
	colorLayout    = layout{13, []int32{4}}
	currentLayout  = layout{2, []int32{3, 4}}             // batch.Pose
	previousLayout = layout{4, []int32{3, 4}}             // batch.Pose
	lookLayout     = layout{6, []int32{3, 3, 4, 3, 3, 4}} // batch.Look
)

func (l *layout) enable(divisor int32) {
	for i := range l.floats {
		gl.EnableAttribute(l.location+int32(i), divisor)
	}
}

// point aims the attributes at the bound buffer. Stride and offset are in bytes.
func (l *layout) point(stride, offset int) {
	for i, floats := range l.floats {
		gl.AttributePointer(l.location+int32(i), floats, int32(stride), int32(offset))
		offset += 4 * int(floats)
	}
}

// stream is an array buffer that grows as needed.
type stream struct {
	id   gl.Buffer
	size int
}

// reserve binds the buffer and makes room for size bytes. It reports whether that emptied it.
func (s *stream) reserve(size int) (emptied bool) {
	if s.id == 0 {
		s.id = gl.CreateBuffer()
	}
	gl.BindBuffer(gl.ArrayBuffer, s.id)
	if size <= s.size {
		return false
	}
	s.size = max(size, 2*s.size)
	gl.BufferData(gl.ArrayBuffer, int32(s.size), gl.DynamicDraw)
	return true
}

// fill replaces a stream's contents, and returns the number of bytes sent.
func fill[T any](s *stream, items []T) int {
	s.reserve(len(items) * gl.SizeOf[T]())
	return gl.Write(gl.ArrayBuffer, 0, items)
}

// refresh sends the ranges of one of b's arrays that have changed, and returns the number of bytes sent.
func refresh[T any](s *stream, b *batch.Batch, array batch.Change, items []T) (sent int) {
	size := len(items) * gl.SizeOf[T]()
	first, end := b.NextChanged(array, 0)
	if first == end && size <= s.size {
		return 0
	}
	emptied := s.reserve(size)
	if emptied {
		sent = gl.Write(gl.ArrayBuffer, 0, items)
	}
	for ; first < end; first, end = b.NextChanged(array, end) {
		if !emptied {
			sent += gl.Write(gl.ArrayBuffer, first, items[first:end])
		}
	}
	return sent
}

func staticBuffer[T any](r *Renderer, target gl.Enum, items []T) gl.Buffer {
	id := gl.CreateBuffer()
	gl.BindBuffer(target, id)
	gl.BufferData(target, int32(len(items)*gl.SizeOf[T]()), gl.StaticDraw)
	r.stats.UploadedBytes += gl.Write(target, 0, items)
	return id
}
