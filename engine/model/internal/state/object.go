package state

import (
	"crypto/sha256"
	"slices"
	"strings"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// What things count for in the working memory, in bytes.
const (
	entryBytes  = 512
	vertexBytes = 72
	faceBytes   = 40
	cornerBytes = 56
	idBytes     = 8
)

// Node places an object. Parent and LinkedTo are empty when there is none.
type Node struct {
	Parent, LinkedTo string
	Transform        geom.Transform
}

func restNode() Node { return Node{Transform: args.NoTransform()} }

// Object is a named mesh with its node and its selections.
type Object struct {
	Name string
	Node
	*Geometry
	Selections []*Selection // in name order

	// Worked out on first use.
	sum      *Digest
	measured int // its size in a snapshot
}

// Geometry is a mesh with what has been worked out about it. It lasts while the mesh is left alone.
type Geometry struct {
	Mesh    *mesh.Mesh
	Corners int

	measured int // its size in a snapshot; 0 until that is needed
}

func geometryOf(m *mesh.Mesh) *Geometry { return &Geometry{Mesh: m, Corners: m.CornerCount()} }

func (g *Geometry) weight() int {
	return len(g.Mesh.Vertices)*vertexBytes + len(g.Mesh.Faces)*faceBytes + g.Corners*cornerBytes
}

// Selection is a saved set of vertices and one of faces, each in rising order.
type Selection struct {
	Name            string
	Vertices, Faces []mesh.ID
	line
}

func (o *Object) key() string { return o.Name }

func (o *Object) digest() Digest {
	if o.sum == nil {
		sum := o.Mesh.Digest()
		parts := append(sum[:], o.heading()...)
		for _, selection := range o.Selections {
			sum = selection.digest()
			parts = append(parts, sum[:]...)
		}
		o.sum = new(sha256.Sum256(parts))
	}
	return *o.sum
}

// weights returns the object's share of the working memory and of the selections.
func (o *Object) weights() (size, selections int) {
	if o == nil {
		return 0, 0
	}
	size = entryBytes + o.weight()
	for _, selection := range o.Selections {
		size += entryBytes + idBytes*(len(selection.Vertices)+len(selection.Faces))
	}
	return size, len(o.Selections)
}

func (o *Object) selection(name string) (at int, found bool) {
	return slices.BinarySearchFunc(o.Selections, name, func(s *Selection, name string) int { return strings.Compare(s.Name, name) })
}

// Stale reports whether a selection has lost a member.
func (o *Object) Stale(s *Selection) bool {
	return slices.ContainsFunc(s.Vertices, lacks(o.Mesh.VertexIndex)) || slices.ContainsFunc(s.Faces, lacks(o.Mesh.FaceIndex))
}

func lacks(index func(mesh.ID) (int, bool)) func(mesh.ID) bool {
	return func(id mesh.ID) bool {
		_, found := index(id)
		return !found
	}
}

// Object finds the object that a field names.
func (s *State) Object(field, name string) (*Object, error) {
	if o := s.Objects.Get(name); o != nil {
		return o, nil
	}
	return nil, args.Errorf(args.MissingObject, field, "there is no object %q%s", name, s.suggestObject(name))
}

func (s *State) suggestObject(name string) string {
	var names []string
	for _, o := range s.Objects.Sorted() {
		names = append(names, o.Name)
	}
	return suggest(name, names)
}

func suggest(unknown string, known []string) string {
	if hint := schema.DidYouMean(unknown, known); hint != "" {
		return "; " + hint
	}
	return ""
}

// relation is a way in which one object names another.
type relation struct {
	field, noun string
	of          func(*Object) string
}

var (
	parents = relation{"node.parent", "parent", func(o *Object) string { return o.Parent }}
	links   = relation{"node.linked_to", "instance source", func(o *Object) string { return o.LinkedTo }}
)

// follow returns o and the objects that it leads to. Within a batch the chain may be broken or circular.
func (s *State) follow(o *Object, r relation) ([]*Object, *breach) {
	chain := []*Object{o}
	for name := r.of(o); name != ""; name = r.of(o) {
		next := s.Objects.Get(name)
		if next == nil {
			return chain, breaks(args.MissingObject, r.field, []subject{{nodeOf, o.Name}, {nodeOf, name}},
				"%q has the %s %q, but there is no such object%s", o.Name, r.noun, name, s.suggestObject(name))
		}
		if len(chain) > s.Objects.Len() {
			return chain, breaks(args.Invalid, r.field, nodesOf(chain), "%q is its own %s, directly or through others", o.Name, r.noun)
		}
		o = next
		chain = append(chain, o)
	}
	return chain, nil
}

// Lineage returns an object of a finished state, and then its ancestors.
func (s *State) Lineage(o *Object) []*Object {
	chain, _ := s.follow(o, parents)
	return chain
}

// World returns the transform from an object of a finished state to model space.
func (s *State) World(o *Object) mesh.Matrix {
	world := mesh.FromTRS(o.Transform)
	for _, ancestor := range s.Lineage(o)[1:] {
		world = mesh.FromTRS(ancestor.Transform).Mul(world)
	}
	return world
}

// Shown returns the geometry that an object of a finished state shows: for an instance, its source's.
func (s *State) Shown(o *Object) *Geometry {
	chain, _ := s.follow(o, links)
	return chain[len(chain)-1].Geometry
}
