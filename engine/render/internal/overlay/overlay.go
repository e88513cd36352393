// Package overlay lays a list's labels out as rounded plates and lines of text, for any renderer.
package overlay

import (
	"cmp"
	"math"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
)

// Lengths are in CSS pixels.
const (
	margin, gap  = 10, 6
	smallestText = 12  // a small picture shrinks no text below this
	fingertip    = 44  // the least side of a button
	tallCover    = 160 // more than the on-screen stick
	// A picture smaller than this shrinks its labels, down to leastScale.
	fullWidth, fullHeight, leastScale = 720, 420, 0.66
)

// Quad is a plate or a line of text, in device pixels from the top left.
type Quad struct {
	X, Y, Width, Height float32
	// Color is not premultiplied.
	Color [4]float32
	// Radius rounds a plate's corners. Rim is the opacity of its white edge, and RimWidth the edge's width.
	Radius, Rim, RimWidth float32
	// Outline is the brightness of the outline of text, or −1 for none.
	Outline float32
}

// Overlay is one renderer's labels. The zero Overlay is ready, and allocates nothing while the text is unchanged.
type Overlay struct {
	// Quads are in drawing order. Lines has each one's text, or nil for a plate.
	Quads []Quad
	Lines []*Line

	blocks []*block
	frame  int

	width, height float64
	left, right   float64 // what the labels have of the width
	ratio, scale  float64 // device pixels for a CSS pixel; the same, shrunk for a small picture
	boxes         []box
	rows          []row
	taken         []render.Rect
}

// box is a label, measured.
type box struct {
	*render.Label
	text                *block
	width, height       float64
	barWidth, barHeight float64
	contentHeight       float64
}

// row is boxes[first:end], side by side.
type row struct {
	first, end    int
	width, height float64
}

// Corners come first, so that what is between them gives way.
var placingOrder = [...]render.Anchor{
	render.TopLeft, render.TopRight, render.BottomRight, render.BottomLeft, render.Top, render.Bottom,
	render.Left, render.Right, render.Center,
}

// Lay lays the labels out on a picture, and tells the list where its buttons are.
func (o *Overlay) Lay(list *render.List, width, height int, pixelRatio float64) {
	store := batch.Of(list)
	o.frame++
	o.Quads, o.Lines, o.taken, store.Buttons = o.Quads[:0], o.Lines[:0], o.taken[:0], store.Buttons[:0]
	o.width, o.height, o.ratio = float64(width), float64(height), cmp.Or(pixelRatio, 1)
	o.scale = geom.Clamp(min(o.width/fullWidth, o.height/fullHeight), leastScale*o.ratio, o.ratio)
	for _, c := range list.Covered {
		o.taken = append(o.taken, render.Rect{Left: c.Left * o.ratio, Top: c.Top * o.ratio, Right: c.Right * o.ratio, Bottom: c.Bottom * o.ratio})
	}
	o.narrow()
	for _, anchor := range placingOrder {
		o.gather(list.Labels, anchor)
		o.stack(anchor, store)
	}
}

// narrow gives up the side of the picture where something tall stands, such as an open panel. Going round it would
// put labels in the middle of the picture.
func (o *Overlay) narrow() {
	const leastWidth = 360
	o.left, o.right = 0, o.width
	for _, t := range o.taken {
		switch tall := t.Bottom-t.Top > tallCover*o.ratio; {
		case tall && t.Left > o.width/2 && t.Left-o.left >= leastWidth*o.ratio:
			o.right = min(o.right, t.Left)
		case tall && t.Right < o.width/2 && o.right-t.Right >= leastWidth*o.ratio:
			o.left = max(o.left, t.Right)
		}
	}
}

func (o *Overlay) gather(labels []render.Label, anchor render.Anchor) {
	o.boxes, o.rows = o.boxes[:0], o.rows[:0]
	room := o.right - o.left - 2*margin*o.ratio
	for i := range labels {
		l := &labels[i]
		if l.Anchor != anchor || !(l.Alpha > 0) || l.Text == "" && !(l.Bar.Width > 0) {
			continue
		}
		b := o.measure(l, room)
		if last := len(o.rows) - 1; !l.Beside || last < 0 || o.rows[last].width+gap*o.ratio+b.width > room {
			o.rows = append(o.rows, row{first: len(o.boxes), width: -gap * o.ratio})
		}
		o.boxes = append(o.boxes, b)
		r := &o.rows[len(o.rows)-1]
		r.end, r.width, r.height = len(o.boxes), r.width+gap*o.ratio+b.width, max(r.height, b.height)
	}
}

func (o *Overlay) measure(l *render.Label, room float64) box {
	asked := 18.0
	if l.Size > 0 {
		asked = l.Size
	}
	size := math.Round(geom.Clamp(max(asked*o.scale, min(asked, smallestText)*o.ratio), 1, min(o.height, 1024)))
	var padX, padY float64
	if l.Backdrop || l.Key != "" {
		padX, padY = 4*o.scale+0.45*size, 3*o.scale+0.15*size
	}
	room = max(1, room-2*padX)
	b := box{Label: l, text: o.blockOf(l.Text, int(size), int(min(room, 44*size, 4096)))}
	b.contentHeight = float64(len(b.text.lines) * lineHeight(int(size)))
	if l.Bar.Width > 0 {
		b.barWidth, b.barHeight = min(l.Bar.Width*o.scale, room), math.Round(geom.Clamp(cmp.Or(l.Bar.Height, 10)*o.scale, 2, o.height))
		b.contentHeight += b.barHeight + 4*o.scale
	}
	b.width, b.height = max(b.text.width, b.barWidth)+2*padX, b.contentHeight+2*padY
	if l.Key != "" {
		b.width, b.height = max(b.width, fingertip*o.ratio), max(b.height, fingertip*o.ratio)
	}
	return b
}

// stack places the rows from their edge inward, or from the top for a stack in the middle.
func (o *Overlay) stack(anchor render.Anchor, store *batch.Store) {
	across, edge, space := float64(anchor%3)/2, margin*o.ratio, gap*o.ratio
	y, upward := edge, anchor >= render.BottomLeft
	if upward {
		y = o.height - edge
	} else if anchor >= render.Left {
		y = (o.height + space) / 2
		for _, r := range o.rows {
			y -= (r.height + space) / 2
		}
		y = max(y, edge)
	}
	for i := range o.rows {
		if upward {
			i = len(o.rows) - 1 - i
			y -= o.rows[i].height
		}
		r := o.rows[i]
		x := o.left + edge + across*(o.right-o.left-2*edge-r.width)
		first := &o.boxes[r.first]
		dx, dy := first.X*o.scale, first.Y*o.scale
		y = o.clear(x+dx, y+dy, r, upward) - dy
		for j := r.first; j < r.end; j++ {
			b := &o.boxes[j]
			left, top := x+b.X*o.scale, y+b.Y*o.scale+(r.height-b.height)/2
			o.taken = append(o.taken, render.Rect{Left: left, Top: top, Right: left + b.width, Bottom: top + b.height})
			o.draw(b, left, top, across)
			if b.Key != "" { // a near miss counts
				store.Buttons = append(store.Buttons, batch.Button{
					Left: (left - space/2) / o.width, Right: (left + b.width + space/2) / o.width,
					Top: (top - space/2) / o.height, Bottom: (top + b.height + space/2) / o.height, Key: b.Key,
				})
			}
			x += b.width + space
		}
		if upward {
			y -= space
		} else {
			y += r.height + space
		}
	}
}

// clear moves a row up or down until it is over nothing else. If that would take it off the picture, it stays.
func (o *Overlay) clear(x, y float64, r row, upward bool) float64 {
	top, space := y, gap*o.ratio
	for i := 0; i < len(o.taken); i++ {
		if t := o.taken[i]; x < t.Right && t.Left < x+r.width && top < t.Bottom && t.Top < top+r.height {
			if top, i = t.Bottom+space, -1; upward {
				top = t.Top - space - r.height
			}
			if top < 0 || top+r.height > o.height {
				return y
			}
		}
	}
	return top
}

var night = geom.Color{R: 0.07, G: 0.08, B: 0.11}

func (o *Overlay) draw(b *box, x, y, across float64) {
	alpha, ink := min(b.Alpha, 1), b.Color
	ground, outline, size := night, float32(0), b.text.size
	if b.Held {
		ground, ink = ink, night
	}
	if 0.3*ink.R+0.59*ink.G+0.11*ink.B < 0.3 {
		if outline = 1; !b.Held {
			ground = geom.Color{R: 0.95, G: 0.96, B: 0.97}
		}
	}
	if b.Backdrop || b.Key != "" {
		outline = -1
	}
	inset, radius := 0.0, min(6*o.scale+0.2*float64(size), b.height/2)
	switch {
	case b.Key != "":
		o.plate(x, y, b.width, b.height, radius, ground, 0.8*alpha, 0.55)
		across = 0.5
	case b.Backdrop:
		o.plate(x, y, b.width, b.height, radius, ground, 0.8*alpha, 0.13)
		inset = (b.width - max(b.text.width, b.barWidth)) / 2
	}
	place := func(width float64) float64 { return x + inset + across*(b.width-2*inset-width) }
	y += (b.height - b.contentHeight) / 2
	for i := range b.text.lines {
		if line := &b.text.lines[i]; line.advance > 0 && y < o.height && y > -float64(line.Height) {
			around := float64(bleed(size))
			o.add(place(line.advance)-around, y-around, float64(line.Width), float64(line.Height), ink, alpha, line).Outline = outline
		}
		y += float64(lineHeight(size))
	}
	if b.barWidth > 0 {
		left, top, height, rim := place(b.barWidth), y+2*o.scale, b.barHeight, math.Round(o.ratio)
		o.plate(left, top, b.barWidth, height, height/2, night, 0.8*alpha, 0.35)
		if b.Bar.Fill > 0 {
			filled := max(min(b.Bar.Fill, 1)*(b.barWidth-2*rim), rim)
			o.plate(left+rim, top+rim, filled, height-2*rim, min(height/2-rim, filled/2), b.Bar.Color, alpha, 0)
		}
	}
}

func (o *Overlay) plate(x, y, width, height, radius float64, color geom.Color, alpha, rim float64) {
	q := o.add(x, y, width, height, color, alpha, nil)
	q.Radius, q.Rim, q.RimWidth = float32(radius), float32(rim), float32(max(1, math.Round(o.ratio)))
}

// add rounds to whole pixels, so that each texel of text falls on one.
func (o *Overlay) add(x, y, width, height float64, c geom.Color, alpha float64, line *Line) *Quad {
	whole := func(x float64) float32 { return float32(math.Round(x)) }
	rgb := batch.RGB(c)
	o.Lines = append(o.Lines, line)
	o.Quads = append(o.Quads, Quad{
		X: whole(x), Y: whole(y), Width: whole(width), Height: whole(height), Color: [4]float32{rgb[0], rgb[1], rgb[2], float32(alpha)},
	})
	return &o.Quads[len(o.Quads)-1]
}
