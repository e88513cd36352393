//go:build js && wasm

package gl

import "unsafe"

// Epoch returns 0 while there is no context, when no other function may be called. Otherwise it returns a number
// that changes when the context is replaced or restored, which ends every object.
//
//go:wasmimport pitlane_gl epoch
func Epoch() uint32

// BindCanvas sizes the canvas and makes all of it the target of drawing.
//
//go:wasmimport pitlane_gl bindCanvas
func BindCanvas(width, height int32)

// GetInteger is getParameter for a whole number.
//
//go:wasmimport pitlane_gl getInteger
func GetInteger(name Enum) int32

//go:wasmimport pitlane_gl linkProgram
func linkProgram(vertex, fragment string) Program

//go:wasmimport pitlane_gl linkLog
//go:noescape
func linkLog(into unsafe.Pointer, size int32) int32

// Warn writes to the browser's console.
//
//go:wasmimport pitlane_gl warn
func Warn(message string)

// UseProgram is useProgram.
//
//go:wasmimport pitlane_gl useProgram
func UseProgram(p Program)

// DeleteProgram is deleteProgram.
//
//go:wasmimport pitlane_gl deleteProgram
func DeleteProgram(p Program)

// BindBlock gives one of a program's uniform blocks a binding point.
//
//go:wasmimport pitlane_gl bindBlock
func BindBlock(p Program, name string, binding int32)

// BindSampler gives a sampler of the program in use a texture unit. One that the program lacks is ignored.
//
//go:wasmimport pitlane_gl bindSampler
func BindSampler(p Program, name string, unit int32)

// CreateBuffer is createBuffer.
//
//go:wasmimport pitlane_gl createBuffer
func CreateBuffer() Buffer

// DeleteBuffer is deleteBuffer.
//
//go:wasmimport pitlane_gl deleteBuffer
func DeleteBuffer(b Buffer)

// BindBuffer is bindBuffer.
//
//go:wasmimport pitlane_gl bindBuffer
func BindBuffer(target Enum, b Buffer)

// BindBufferBase is bindBufferBase.
//
//go:wasmimport pitlane_gl bindBufferBase
func BindBufferBase(target Enum, index int32, b Buffer)

// BufferData gives the bound buffer size bytes of fresh, zeroed storage.
//
//go:wasmimport pitlane_gl bufferData
func BufferData(target Enum, size int32, usage Enum)

//go:wasmimport pitlane_gl bufferSubData
//go:noescape
func bufferSubData(target Enum, offset int32, data unsafe.Pointer, size int32)

// CreateVertexArray is createVertexArray.
//
//go:wasmimport pitlane_gl createVertexArray
func CreateVertexArray() VertexArray

// DeleteVertexArray is deleteVertexArray.
//
//go:wasmimport pitlane_gl deleteVertexArray
func DeleteVertexArray(v VertexArray)

// BindVertexArray is bindVertexArray.
//
//go:wasmimport pitlane_gl bindVertexArray
func BindVertexArray(v VertexArray)

// EnableAttribute turns an attribute on, to advance with each vertex (divisor 0) or each instance (1).
//
//go:wasmimport pitlane_gl enableAttribute
func EnableAttribute(location, divisor int32)

// AttributePointer is vertexAttribPointer for floats.
//
//go:wasmimport pitlane_gl attributePointer
func AttributePointer(location, floats, stride, offset int32)

// CreateTexture is createTexture.
//
//go:wasmimport pitlane_gl createTexture
func CreateTexture() Texture

// DeleteTexture is deleteTexture.
//
//go:wasmimport pitlane_gl deleteTexture
func DeleteTexture(t Texture)

// BindTexture binds a 2D texture.
//
//go:wasmimport pitlane_gl bindTexture
func BindTexture(t Texture)

// BindTextureAt binds a 2D texture to a unit. The other functions go on working with unit 0.
//
//go:wasmimport pitlane_gl bindTextureAt
func BindTextureAt(unit int32, t Texture)

//go:wasmimport pitlane_gl loadImage
//go:noescape
func loadImage(t Texture, data unsafe.Pointer, size int32, name string, format Enum, blank uint32)

//go:wasmimport pitlane_gl texPixels
//go:noescape
func texPixels(unit int32, t Texture, width, height int32, data unsafe.Pointer)

// SetSampling sets how an image wraps and is magnified. Shrunk, it is filtered as well as the driver can.
//
//go:wasmimport pitlane_gl setSampling
func SetSampling(t Texture, wrapU, wrapV Enum, nearest bool)

// TexStorage gives the bound texture one level of storage.
//
//go:wasmimport pitlane_gl texStorage
func TexStorage(format Enum, width, height int32)

// TexParameter is texParameteri for the bound texture.
//
//go:wasmimport pitlane_gl texParameter
func TexParameter(name, value Enum)

// CreateFramebuffer is createFramebuffer.
//
//go:wasmimport pitlane_gl createFramebuffer
func CreateFramebuffer() Framebuffer

// DeleteFramebuffer is deleteFramebuffer.
//
//go:wasmimport pitlane_gl deleteFramebuffer
func DeleteFramebuffer(f Framebuffer)

// BindFramebuffer makes f the target of drawing, with a viewport of the given size.
//
//go:wasmimport pitlane_gl bindFramebuffer
func BindFramebuffer(f Framebuffer, width, height int32)

// FramebufferTexture attaches a texture to the bound framebuffer.
//
//go:wasmimport pitlane_gl framebufferTexture
func FramebufferTexture(attachment Enum, t Texture)

// SetEnabled is enable or disable.
//
//go:wasmimport pitlane_gl setEnabled
func SetEnabled(capability Enum, on bool)

// FrontIsClockwise is frontFace.
//
//go:wasmimport pitlane_gl frontIsClockwise
func FrontIsClockwise(on bool)

// DepthMask is depthMask.
//
//go:wasmimport pitlane_gl depthMask
func DepthMask(on bool)

// DepthFunc is depthFunc.
//
//go:wasmimport pitlane_gl depthFunc
func DepthFunc(test Enum)

// BlendFunc is blendFunc.
//
//go:wasmimport pitlane_gl blendFunc
func BlendFunc(source, destination Enum)

// PolygonOffset is polygonOffset.
//
//go:wasmimport pitlane_gl polygonOffset
func PolygonOffset(factor, units float32)

// ClearColor is clearColor.
//
//go:wasmimport pitlane_gl clearColor
func ClearColor(r, g, b, a float32)

// Clear is clear.
//
//go:wasmimport pitlane_gl clear
func Clear(mask Enum)

// DrawTriangles draws instances of the triangles in the bound 32-bit index buffer, from index first on.
//
//go:wasmimport pitlane_gl drawTriangles
func DrawTriangles(first, indices, instances int32)

// DrawQuads draws instances of a strip of four vertices.
//
//go:wasmimport pitlane_gl drawQuads
func DrawQuads(instances int32)
