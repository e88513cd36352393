package overlay

import (
	"slices"
	"strconv"
	"syscall/js"
)

// The browser draws text, so it has every script and font that the page has. Each call makes garbage on both sides, and
// a score changes all through a game, so whatever can be kept is.
var (
	canvas, pen               js.Value
	canvasWidth, canvasHeight int
	penSize                   int
	painted                   []byte
)

// penOf returns a 2D context with the font at a size, on a canvas of at least width × height.
func penOf(size, width, height int) js.Value {
	if canvas.IsUndefined() {
		canvas = js.Global().Get("OffscreenCanvas").New(1, 1)
		pen = canvas.Call("getContext", "2d", map[string]any{"willReadFrequently": true})
	}
	if width > canvasWidth || height > canvasHeight {
		canvasWidth, canvasHeight, penSize = max(canvasWidth, width), max(canvasHeight, height), 0
		canvas.Set("width", canvasWidth) // which resets the pen
		canvas.Set("height", canvasHeight)
		pen.Set("lineJoin", "round")
		pen.Set("strokeStyle", "#000b")
		pen.Set("fillStyle", "#fff")
	}
	if size != penSize {
		penSize = size
		pen.Set("font", "600 "+strconv.Itoa(size)+"px system-ui, sans-serif")
		pen.Set("lineWidth", 2*outlineWidth(size))
	}
	return pen
}

func measure(text string, size int) float64 {
	return penOf(size, 0, 0).Call("measureText", text).Get("width").Float()
}

func paint(l *Line) []byte {
	p, text, x, y := penOf(l.size, l.Width, l.Height), js.ValueOf(l.text), bleed(l.size), baseline(l.size)
	p.Call("clearRect", 0, 0, l.Width, l.Height)
	p.Call("strokeText", text, x, y)
	p.Call("fillText", text, x, y)
	painted = slices.Grow(painted[:0], 4*l.Width*l.Height)
	pixels := painted[:4*l.Width*l.Height]
	js.CopyBytesToGo(pixels, p.Call("getImageData", 0, 0, l.Width, l.Height).Get("data"))
	for i := range pixels {
		if i&3 != 3 {
			pixels[i] = byte(int(pixels[i]) * int(pixels[i|3]) / 255)
		}
	}
	return pixels
}
