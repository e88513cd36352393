package state

import (
	"crypto/sha256"
	"strconv"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

// line is a value as one line of JSON, which serves inspection, the source and the content hash alike.
type line struct {
	text string
	sum  Digest
}

func lineOf(fill func(w Writer)) line {
	text := Row(fill)
	return line{text, sha256.Sum256([]byte(text))}
}

func (l *line) digest() Digest { return l.sum }

// Line returns the value's JSON. For all but a selection, that is the operation that would make it again.
func (l *line) Line() string { return l.text }

// Writer writes the values of a model as JSON.
type Writer struct{ *jsontree.Writer }

// Row returns the JSON object whose members fill writes.
func Row(fill func(w Writer)) string {
	w := Writer{&jsontree.Writer{}}
	w.Object(func() { fill(w) })
	return string(w.Bytes)
}

// Key starts a member.
func (w Writer) Key(name string) Writer {
	w.Writer.Key(name)
	return w
}

// Float writes a number, and negative zero as zero.
func (w Writer) Float(x float64) {
	if x == 0 {
		x = 0
	}
	w.Writer.Float(x)
}

// Floats writes a list of numbers.
func (w Writer) Floats(values ...float64) {
	w.Array(func() {
		for _, x := range values {
			w.Float(x)
		}
	})
}

// Vec3 writes a vector.
func (w Writer) Vec3(v geom.Vec3) { w.Floats(v.X, v.Y, v.Z) }

// Uint32 writes the number of a material.
func (w Writer) Uint32(n uint32) { w.Raw(materialKey(n)) }

// ID writes a 64-bit number as a string.
func (w Writer) ID(id uint64) { w.Text(strconv.FormatUint(id, 10)) }

// IDs writes a list of them.
func (w Writer) IDs(ids []uint64) {
	w.Array(func() {
		for _, id := range ids {
			w.ID(id)
		}
	})
}

// Name writes a name, or null for an empty one.
func (w Writer) Name(name string) {
	if name == "" {
		w.Raw("null")
	} else {
		w.Text(name)
	}
}

// TRS writes all three parts of a transform.
func (w Writer) TRS(t geom.Transform) {
	w.Object(func() {
		w.Key("translation").Vec3(t.Position)
		w.Key("rotation").Floats(t.Rotation.X, t.Rotation.Y, t.Rotation.Z, t.Rotation.W)
		w.Key("scale").Vec3(t.Scale)
	})
}

// Node writes the members of a node.
func (w Writer) Node(n Node) {
	w.Key("parent").Name(n.Parent)
	w.Key("linked_to").Name(n.LinkedTo)
	w.Key("transform").TRS(n.Transform)
}

// Page lays JSON out down the page, so that a change to one value is a change to one line.
type Page struct {
	Bytes []byte
	depth int
	empty bool // nothing has been put in the innermost block yet
}

// Line adds a member or an item, and the comma before it.
func (p *Page) Line(text string) {
	if len(p.Bytes) > 0 {
		if !p.empty {
			p.Bytes = append(p.Bytes, ',')
		}
		p.newLine()
	}
	p.Bytes, p.empty = append(p.Bytes, text...), false
}

func (p *Page) newLine() {
	p.Bytes = append(p.Bytes, '\n')
	for range p.depth {
		p.Bytes = append(p.Bytes, "  "...)
	}
}

// Block adds the lines that fill writes, indented between an opening and a closing.
func (p *Page) Block(opening, closing string, fill func()) {
	p.Line(opening)
	p.depth, p.empty = p.depth+1, true
	fill()
	if p.depth--; !p.empty {
		p.newLine()
	}
	p.Bytes, p.empty = append(p.Bytes, closing...), false
}
