//go:build js && wasm

package host

import (
	"bytes"
	"strconv"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// captions gives the page the labels as text, for screen readers.
type captions struct {
	banner, rest caption
	tick         int
}

type caption struct{ text, sent []byte }

// update looks twice a second in play, so that a gauge which never rests does not cross over in every frame.
func (c *captions) update(labels []render.Label, tick int, paused bool) {
	const every = 30
	if !paused && tick >= c.tick && tick < c.tick+every {
		return
	}
	c.tick = tick
	for i := range labels {
		if l := &labels[i]; l.Anchor == render.Center {
			c.banner.add(l)
		} else {
			c.rest.add(l)
		}
	}
	c.banner.send(bannerMessage)
	c.rest.send(labelsMessage)
}

func (c *caption) add(l *render.Label) {
	if !(l.Alpha > 0) || l.Text == "" {
		return
	}
	c.text = append(c.text, l.Text[:min(len(l.Text), render.MaxLabelText)]...)
	if l.Bar.Width > 0 {
		c.text = append(strconv.AppendInt(append(c.text, ' '), int64(100*geom.Clamp(l.Bar.Fill, 0, 1)+0.5), 10), '%')
	}
	c.text = append(c.text, '\n')
}

func (c *caption) send(kind messageKind) {
	if !bytes.Equal(c.text, c.sent) {
		send(kind, c.text)
	}
	c.text, c.sent = c.sent[:0], c.text
}
