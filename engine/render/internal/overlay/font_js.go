package overlay

import (
	"strconv"
	"syscall/js"
)

// The browser draws text, so it has every script and font that the page has.
var canvas, pen js.Value

// penOf returns a 2D context with the font at a size. A width above zero gives it a blank canvas first.
func penOf(size, width, height int) js.Value {
	if canvas.IsUndefined() {
		canvas = js.Global().Get("OffscreenCanvas").New(1, 1)
		pen = canvas.Call("getContext", "2d", map[string]any{"willReadFrequently": true})
	}
	if width > 0 {
		canvas.Set("width", width)
		canvas.Set("height", height)
	}
	pen.Set("font", "600 "+strconv.Itoa(size)+"px system-ui, sans-serif")
	return pen
}

func measure(text string, size int) float64 {
	return penOf(size, 0, 0).Call("measureText", text).Get("width").Float()
}

func paint(l *Line) []byte {
	p, x, y := penOf(l.size, l.Width, l.Height), bleed(l.size), baseline(l.size)
	p.Set("lineJoin", "round")
	p.Set("lineWidth", 2*outlineWidth(l.size))
	p.Set("strokeStyle", "#000b")
	p.Call("strokeText", l.text, x, y)
	p.Set("fillStyle", "#fff")
	p.Call("fillText", l.text, x, y)
	pixels := make([]byte, 4*l.Width*l.Height)
	js.CopyBytesToGo(pixels, p.Call("getImageData", 0, 0, l.Width, l.Height).Get("data"))
	for i := range pixels {
		if i&3 != 3 {
			pixels[i] = byte(int(pixels[i]) * int(pixels[i|3]) / 255)
		}
	}
	return pixels
}
