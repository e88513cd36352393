package components_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/remote"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

// movingBoxes returns a scene with an entity to a line.
func movingBoxes(count int) []byte {
	text := []byte("{\n  \"entities\": {\n" + `    "Camera": {"components": {"ArcCamera": {}}}, "Sun": {"components": {"DirectionalLight": {}}}`)
	for i := range count {
		text = fmt.Appendf(text, ",\n"+`    "Box%d": {"components": {"MeshPrimitive": {"primitive": "box", "position": [%d, 0, %d], "color": [0.9, 0.3, 0.25]}, `+
			`"Mover": {"velocity": [1.%03d, -2.516, 0.732], "spin": [0.%03d, 2, -0.417], "range": 3}}}`, i, i%100, i/100, i%997, i%991)
	}
	return append(text, "\n  }\n}\n"...)
}

// page uses a game as the element does.
type page struct {
	testing.TB
	*remote.Session
}

func newPage(t testing.TB) page { return page{t, remote.New(engine.New(components.Registry()))} }

func (p page) call(method string, args []byte) {
	if reply := p.Call(method, args); bytes.HasPrefix(reply, []byte(`{"error"`)) {
		p.Fatalf("%s: %s", method, reply)
	}
	p.Drain()
}

func (p page) frame() {
	p.Advance(1.0 / 60)
	p.Draw(1.6)
}

func (p page) load(text []byte) {
	p.call("preload", text)
	p.call("load", text)
	p.frame()
}

func TestALargeSceneAllocatesLittleToLoadReloadAndTune(t *testing.T) {
	const count = 10_000
	small, large, text := newPage(t), newPage(t), movingBoxes(count)
	small.load(movingBoxes(100))
	if each := allocs.Bytes(func() { large.load(text) }) / count; each > 4500*allocs.Growth {
		t.Errorf("a load takes %d bytes an entity", each)
	}

	changed := bytes.Replace(text, []byte("[50, 0, 50]"), []byte("[50, 1.5, 50]"), 1)
	if took := allocs.Bytes(func() { large.call("reloadUnechoed", changed) }); took > len(text)*11/10 {
		t.Errorf("a reload of %d bytes takes %d, and needs one copy", len(text), took)
	}

	small.call("keepHistory", []byte("[true]"))
	if each := allocs.Bytes(func() { large.call("keepHistory", []byte("[true]")); large.frame() }) / count; each > 1500 {
		t.Errorf("starting a history takes %d bytes an entity", each)
	}

	drag := func(p page) int {
		step := func(value int) {
			p.call("edit", fmt.Appendf(nil, `[[{"op": "set", "id": "Sun", "component": "DirectionalLight", "prop": "intensity", "value": %d}], {"gesture": "drag"}]`, value))
			p.call("inspect", []byte(`[{"component": "DirectionalLight"}]`))
		}
		step(2) // opens the saved scene
		return allocs.Bytes(func() { step(3); step(4); step(5) })
	}
	if inSmall, inLarge := drag(small), drag(large); inLarge > inSmall*3/2 {
		t.Errorf("a drag takes %d bytes among 100 entities, and %d among %d", inSmall, inLarge, count)
	}
}

// BenchmarkReloadOneValue should be at least three times faster than a load of 10,000 in BenchmarkLoadIsLinear.
func BenchmarkReloadOneValue(b *testing.B) {
	p, text := newPage(b), movingBoxes(10_000)
	texts := [2][]byte{bytes.Replace(text, []byte("[50, 0, 50]"), []byte("[50, 1.5, 50]"), 1), text}
	p.load(text)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		p.call("reloadUnechoed", texts[i%2])
		p.frame()
	}
}
