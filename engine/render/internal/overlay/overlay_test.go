package overlay

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
	"github.com/pitlane/pitlane/engine/testdata/inside"
)

func listOf(labels ...render.Label) *render.List {
	list := render.NewList()
	for _, l := range labels {
		l.Alpha, l.Color = 1, geom.Color{R: 1, G: 1, B: 1}
		list.Labels = append(list.Labels, l)
	}
	return list
}

func TestLabelsStayInThePictureAndOffEachOther(t *testing.T) {
	var labels []render.Label
	for anchor := range render.BottomRight + 1 {
		labels = append(labels, render.Label{Text: "Level 1", Anchor: anchor, Backdrop: true},
			render.Label{Text: "A longer line of text", Anchor: anchor, Backdrop: true})
	}
	for _, size := range [][3]int{{1280, 720, 1}, {720, 1280, 2}, {1688, 780, 2}} {
		var o Overlay
		list := listOf(labels...)
		list.Covered = []render.Rect{{Right: 80, Bottom: 50}}
		o.Lay(list, size[0], size[1], float64(size[2]))
		for i, a := range o.taken {
			if a.Left < 0 || a.Top < 0 || a.Right > float64(size[0]) || a.Bottom > float64(size[1]) {
				t.Errorf("%v: %v is off the picture", size, a)
			}
			for _, b := range o.taken[:i] {
				if a.Left < b.Right && b.Left < a.Right && a.Top < b.Bottom && b.Top < a.Bottom {
					t.Errorf("%v: %v is over %v", size, a, b)
				}
			}
		}
		if len(o.taken) != len(labels)+1 {
			t.Errorf("%v: %d were placed", size, len(o.taken))
		}
	}
}

func TestLabelsStayAtTheirEdgeBesideATallPanel(t *testing.T) {
	for _, panel := range []render.Rect{{Left: 670, Top: 10, Right: 990, Bottom: 400}, {Left: 10, Top: 10, Right: 330, Bottom: 400}} {
		var o Overlay
		list := listOf(render.Label{Text: strings.Repeat("a long hint ", 12), Anchor: render.Top})
		list.Covered = []render.Rect{panel}
		o.Lay(list, 1000, 600, 1)
		if hint := o.taken[1]; hint.Top != margin || hint.Left < panel.Right && panel.Left < hint.Right {
			t.Errorf("beside %v the hint is at %v", panel, hint)
		}
	}
}

func TestTextWrapsWithoutLosingALetter(t *testing.T) {
	for _, text := range []string{"one two three four five six seven eight nine", strings.Repeat("W", 40), strings.Repeat("e\u0301", 40), strings.Repeat("世界", 20)} {
		var o Overlay
		b, joined := o.blockOf(text, 16, 100), ""
		for _, line := range b.lines {
			if joined += line.text; line.advance > 101 || joins([]rune(line.text)[0]) {
				t.Errorf("the line %q is %v wide", line.text, line.advance)
			}
		}
		if len(b.lines) < 3 || strings.ReplaceAll(joined, " ", "") != strings.ReplaceAll(text, " ", "") {
			t.Errorf("%q became %q in %d lines", text, joined, len(b.lines))
		}
	}
}

func TestTextIsSetAtTheScreensResolutionAndShrinksOnAPhone(t *testing.T) {
	for _, c := range []struct{ width, height, ratio, asked, want int }{
		{1280, 720, 1, 40, 40}, {2560, 1440, 2, 40, 80}, {1080, 1920, 3, 40, 79}, {360, 640, 1, 14, 12}, {360, 640, 1, 9, 9},
	} {
		var o Overlay
		o.Lay(listOf(render.Label{Text: "Go", Size: float64(c.asked)}), c.width, c.height, float64(c.ratio))
		line := o.Lines[0]
		if pixels := line.Pixels(); line.size != c.want || len(pixels) != 4*line.Width*line.Height || slices.Max(pixels) < 200 {
			t.Errorf("%+v: size %d, brightest %d", c, line.size, slices.Max(pixels))
		}
	}
}

func TestButtonsAreFoundWhereTheyAreDrawn(t *testing.T) {
	var o Overlay
	list := listOf(render.Label{Text: "<", Key: "KeyA", Anchor: render.BottomLeft}, render.Label{Text: ">", Key: "KeyD", Anchor: render.BottomLeft, Beside: true})
	o.Lay(list, 400, 200, 1)
	for x, want := range map[float64]string{12: "KeyA", 52: "KeyA", 62: "KeyD", 102: "KeyD", 120: ""} {
		if got := list.Internal(inside.Key).KeyAt(x/400, 0.85); got != want {
			t.Errorf("at %v: %q, want %q", x, got, want)
		}
	}
}

func TestABarFillsItsShare(t *testing.T) {
	var o Overlay
	o.Lay(listOf(render.Label{Bar: render.Bar{Width: 202, Fill: 0.25}}), 800, 600, 1)
	if len(o.Quads) != 2 || o.Quads[0].Width != 202 || o.Quads[1].Width != 50 {
		t.Errorf("%+v", o.Quads)
	}
}

func TestSteadyTextAllocatesNothingAndOldTextIsFreed(t *testing.T) {
	var o Overlay
	list, freed := listOf(render.Label{Text: "old"}), 0
	frame := func() {
		o.Lay(list, 800, 600, 1)
		o.Release(false, func(any) { freed++ })
	}
	frame()
	o.Lines[0].Texture, list.Labels[0].Text = 1, "new"
	if allocs.None(t, "a frame", 2*keptFrames, frame); freed != 1 || len(o.blocks) != 1 {
		t.Errorf("%d freed, %d kept", freed, len(o.blocks))
	}
}

func TestAbsurdLabelsAreBounded(t *testing.T) {
	var o Overlay
	nan := math.NaN()
	list := listOf(render.Label{Text: strings.Repeat("x\xff ", 1e5)}, render.Label{Text: "x", Size: 1e300, X: nan, Y: nan, Bar: render.Bar{Width: 1e300, Height: nan, Fill: nan}})
	o.Lay(list, 100, 60, 1)
	for _, line := range o.Lines {
		if line != nil && len(line.Pixels()) > 1<<20 {
			t.Errorf("a line of %d by %d", line.Width, line.Height)
		}
	}
	if len(o.Quads) > 12 {
		t.Errorf("%d quads, most of them off the picture", len(o.Quads))
	}
}
