package render

import (
	"slices"

	"github.com/pitlane/pitlane/engine/geom"
)

// Anchor is one of nine places in the picture.
type Anchor uint8

// The anchors, in reading order.
const (
	TopLeft Anchor = iota
	Top
	TopRight
	Left
	Center
	Right
	BottomLeft
	Bottom
	BottomRight
)

var anchorNames = [...]string{"top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right"}

// AnchorNamed returns the anchor that scenes spell as "top-left", "top", "center" and so on, or else TopLeft.
func AnchorNamed(name string) Anchor { return Anchor(max(0, slices.Index(anchorNames[:], name))) }

// MaxLabelText is the most bytes of a label's text that are shown.
const MaxLabelText = 4096

// Label is text, a bar or both, drawn over the picture. Labels that share an anchor stack from top to bottom in the
// order of the list, and keep clear of other labels and of [List.Covered]. Lengths are in CSS pixels, and shrink on a
// small picture.
type Label struct {
	// Text may have several lines, and wraps to the picture.
	Text   string
	Anchor Anchor
	// X and Y shift the label from its place in the stack, to the right and down.
	X, Y float64
	// Size is the font's. Zero means 18.
	Size  float64
	Color geom.Color
	// Alpha is the opacity. At 0 the label is not drawn, and takes no room.
	Alpha float64
	// Backdrop puts it on a rounded plate. Without one, the text has an outline.
	Backdrop bool
	// Beside puts it to the right of the last label with the same anchor, if there is room.
	Beside bool
	// Bar, if it has a width, is drawn under the text.
	Bar Bar
	// Key makes it a button, which holds that key code while it is pressed. Held draws it as pressed.
	Key  string
	Held bool
}

// Bar is a gauge that fills from the left.
type Bar struct {
	// A Height of zero means 10.
	Width, Height float64
	// Fill runs from 0 to 1.
	Fill  float64
	Color geom.Color
}

// Rect is a part of the picture, in CSS pixels from its top left.
type Rect struct{ Left, Top, Right, Bottom float64 }
