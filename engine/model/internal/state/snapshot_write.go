package state

import (
	"slices"
	"strconv"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// A snapshot is a state as text: its objects element by element, then operations that make the rest. Reading one
// computes no geometry, so it gives the same model in every release.

// Write adds the state to a page under a key. A mesh that the same object has in shared, which may be nil, is
// written as "unchanged".
func (s *State) Write(p *Page, key string, shared *State) {
	p.Block(jsontree.Quote(key)+": {", "}", func() {
		p.Block(`"objects": [`, "]", func() {
			for _, o := range s.Objects.Sorted() {
				o.write(p, o.sharesMesh(shared))
			}
		})
		p.Block(`"operations": [`, "]", func() {
			for _, text := range s.operations() {
				p.Line(text)
			}
		})
	})
}

func (o *Object) sharesMesh(with *State) bool {
	if with == nil {
		return false
	}
	other := with.Objects.Get(o.Name)
	return other != nil && other.Mesh.Digest() == o.Mesh.Digest()
}

func (s *State) operations() (lines []string) {
	for _, material := range s.SortedMaterials() {
		lines = append(lines, material.lines()...)
	}
	if s.Skeleton != nil {
		lines = append(lines, s.Skeleton.text)
	}
	return slices.Concat(lines, Lines(s.Wheels.Sorted()), Lines(s.Lights.Sorted()), Lines(s.Sockets.Sorted()))
}

// Lines returns the JSON of each value.
func Lines[T interface{ Line() string }](values []T) (lines []string) {
	for _, value := range values {
		lines = append(lines, value.Line())
	}
	return lines
}

// heading is the object's name and node.
func (o *Object) heading() string {
	return `"object": ` + jsontree.Quote(o.Name) + `, "node": ` + Row(func(w Writer) { w.Node(o.Node) })
}

func (o *Object) write(p *Page, unchanged bool) {
	p.Block("{", "}", func() {
		p.Line(o.heading())
		if unchanged {
			p.Line(`"mesh": "unchanged"`)
		} else {
			o.Geometry.write(p)
		}
		if len(o.Selections) > 0 {
			p.Block(`"selections": [`, "]", func() {
				for _, selection := range o.Selections {
					p.Line(selection.text)
				}
			})
		}
	})
}

func (g *Geometry) write(p *Page) {
	m, w := g.Mesh, Writer{&jsontree.Writer{}}
	row := func(fill func()) {
		w.Bytes = w.Bytes[:0]
		w.Object(fill)
		p.Line(string(w.Bytes))
	}
	p.Block(`"mesh": {`, "}", func() {
		p.Line(`"next_id": "` + strconv.FormatUint(m.Next, 10) + `"`)
		p.Block(`"vertices": [`, "]", func() {
			for _, vertex := range m.Vertices {
				row(func() { w.Vertex(vertex) })
			}
		})
		p.Block(`"faces": [`, "]", func() {
			for _, face := range m.Faces {
				row(func() { w.face(m, face) })
			}
		})
	})
}

// Vertex writes the members of a vertex.
func (w Writer) Vertex(vertex mesh.Vertex) {
	w.Key("id").ID(vertex.ID)
	w.Key("position").Vec3(vertex.Position)
	if vertex.Painted {
		w.Key("color").Floats(vertex.Color[:]...)
	}
}

func (w Writer) face(m *mesh.Mesh, face mesh.Face) {
	w.Key("id").ID(face.ID)
	w.Key("material").Uint32(face.Material)
	w.Key("corners").Array(func() {
		for _, corner := range face.Corners {
			w.Array(func() {
				w.ID(corner.ID)
				w.ID(m.Vertices[corner.Vertex].ID)
				w.Floats(corner.UV[:]...)
				if corner.HasNormal() {
					w.Vec3(corner.Normal)
				}
			})
		}
	})
}

// LineOverhead is more than the indentation, comma and line end of any line in a source.
const LineOverhead = 20

// TextBound is a quick, generous bound on the size of the state's snapshot.
func (s *State) TextBound() int {
	const textPerByte, attachments, small = 4, 256 << 10, 1 << 20
	bound := textPerByte*s.bytes + attachments
	if s.bytes > small { // images take far less, and measuring one means encoding all of it
		for m := range s.Materials.all() {
			if m.bound == 0 {
				m.bound = m.TextBound()
			}
			bound += m.bound - textPerByte*m.weight()
		}
	}
	return bound
}

// TextSize is a close bound on that size. Each mesh and material is measured once in its life.
func (s *State) TextSize() int {
	size := s.Objects.textSize() + s.Materials.textSize() + s.Lights.textSize() + s.Sockets.textSize() + s.Wheels.textSize()
	if s.Skeleton != nil {
		size += s.Skeleton.textSize()
	}
	return size
}

// TextSaved is the part of [State.TextSize] that sharing meshes with another state saves.
func (s *State) TextSaved(shared *State) (size int) {
	for o := range s.Objects.all() {
		if o.sharesMesh(shared) {
			size += o.meshTextSize()
		}
	}
	return size
}

func (l *line) textSize() int { return len(l.text) + LineOverhead }

func (m *Material) textSize() (size int) {
	for _, text := range m.lines() {
		size += len(text) + LineOverhead
	}
	return size
}

func (o *Object) textSize() int {
	const frameLines = 8
	if o.measured == 0 {
		o.measured = len(o.heading()) + frameLines*LineOverhead + o.meshTextSize()
		for _, selection := range o.Selections {
			o.measured += selection.textSize()
		}
	}
	return o.measured
}

func (g *Geometry) meshTextSize() int {
	const deepestMesh = 5
	if g.measured == 0 {
		page := Page{depth: deepestMesh}
		g.write(&page)
		g.measured = len(page.Bytes)
	}
	return g.measured
}
