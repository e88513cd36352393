//go:build js && wasm

package gl

import (
	"errors"
	"unsafe"
)

type (
	// Program is the number of a WebGLProgram. For each kind of object, 0 is none, and deleting it does nothing.
	Program uint32
	// Buffer is the number of a WebGLBuffer.
	Buffer uint32
	// VertexArray is the number of a WebGLVertexArrayObject.
	VertexArray uint32
	// Texture is the number of a WebGLTexture.
	Texture uint32
	// Framebuffer is the number of a WebGLFramebuffer.
	Framebuffer uint32
)

// Enum is a WebGL constant.
type Enum uint32

// The constants in use.
const (
	ArrayBuffer        Enum = 0x8892
	ElementArrayBuffer Enum = 0x8893
	UniformBuffer      Enum = 0x8A11
	StaticDraw         Enum = 0x88E4
	DynamicDraw        Enum = 0x88E8

	Blend             Enum = 0x0BE2
	CullFace          Enum = 0x0B44
	DepthTest         Enum = 0x0B71
	PolygonOffsetFill Enum = 0x8037
	LessOrEqual       Enum = 0x0203
	One               Enum = 1
	OneMinusSrcColor  Enum = 0x0301
	OneMinusSrcAlpha  Enum = 0x0303
	ColorBufferBit    Enum = 0x4000
	DepthBufferBit    Enum = 0x0100

	MaxTextureSize      Enum = 0x0D33
	ColorAttachment     Enum = 0x8CE0
	DepthAttachment     Enum = 0x8D00
	DepthComponent24    Enum = 0x81A6
	TextureMagFilter    Enum = 0x2800
	TextureMinFilter    Enum = 0x2801
	TextureWrapS        Enum = 0x2802
	TextureWrapT        Enum = 0x2803
	TextureCompareMode  Enum = 0x884C
	Linear              Enum = 0x2601
	ClampToEdge         Enum = 0x812F
	Repeat              Enum = 0x2901
	MirroredRepeat      Enum = 0x8370
	RGBA8               Enum = 0x8058
	SRGB8Alpha8         Enum = 0x8C43
	CompareRefToTexture Enum = 0x884E
)

// Link compiles and links two shaders. The error is the driver's log.
func Link(vertex, fragment string) (Program, error) {
	if p := linkProgram(vertex, fragment); p != 0 {
		return p, nil
	}
	log := make([]byte, 2048)
	return 0, errors.New(string(log[:linkLog(unsafe.Pointer(&log[0]), int32(len(log)))]))
}

// LoadImage fills a texture with the colour blank, 0xRRGGBBAA, and has the browser decode an image to replace it, with
// mipmaps. The bytes are copied. A failure is reported to the page under the name.
func LoadImage(t Texture, encoded []byte, name string, format Enum, blank uint32) {
	loadImage(t, unsafe.Pointer(unsafe.SliceData(encoded)), int32(len(encoded)), name, format, blank)
}

// NewPixelTexture makes a texture of RGBA bytes, without mipmaps, and leaves it bound to a unit.
func NewPixelTexture(unit int32, width, height int, pixels []byte) Texture {
	t := CreateTexture()
	texPixels(unit, t, int32(width), int32(height), unsafe.Pointer(&pixels[0]))
	return t
}

// SizeOf returns the size of a T in bytes.
func SizeOf[T any]() int {
	var item T
	return int(unsafe.Sizeof(item))
}

// Write copies items into the bound buffer, taken as an array of T, from index first on. It returns their size in bytes.
func Write[T any](target Enum, first int, items []T) int {
	size := len(items) * SizeOf[T]()
	if size > 0 { // to WebGL, a length of 0 means all the rest of the memory
		bufferSubData(target, int32(first*SizeOf[T]()), unsafe.Pointer(&items[0]), int32(size))
	}
	return size
}
