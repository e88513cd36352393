package reader

import (
	"slices"
	"strings"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// The modes of a primitive that make triangles. Points and lines are left out.
const (
	triangleList = 4 + iota
	triangleStrip
	triangleFan
)

const allVertices = "vertices, instances included"

// Group is geometry that moves as one: the body, or a wheel.
type Group struct {
	// Origin is the point of model space that the parts are relative to.
	Origin geom.Vec3
	// Parts has one part for each material, in the order of first use.
	Parts []render.Part
	// Outward and Inward add up the volumes of the meshes that face out and of those that face in, times six.
	Outward, Inward float64
}

// primitive is a mesh's primitive as one node shows it.
type primitive struct {
	entry, attributes node
	positions         *accessor
	indices           *accessor // nil when the vertices are in order
	mode, triangles   int
}

// bake counts all triangles, and only then copies any.
func (f *file) bake(instances []instance) {
	shown := make([][]primitive, len(instances))
	for i, instance := range instances {
		shown[i] = f.primitives(f.nodes.entries[instance.index])
	}
	for i, instance := range instances {
		var shell shell
		for p := range shown[i] {
			f.add(instance, &shown[i][p], &shell)
		}
		instance.group.Outward += max(shell.volume, 0)
		instance.group.Inward -= min(shell.volume, 0)
		if origin := instance.group.Origin; shell.started {
			f.scene.Nodes = append(f.scene.Nodes, Node{f.name(f.nodes.entries[instance.index]), geom.Box{Min: shell.box.Min.Add(origin), Max: shell.box.Max.Add(origin)}})
		}
	}
	if f.spent.triangles == 0 {
		refuse("the model's scene has no triangles; points and lines are not drawn")
	}
	f.checkWheels()
}

// name returns the name of a node, or else of its mesh, which many nodes may share.
func (f *file) name(owner node) string {
	if name := f.get(owner, "name").Text(); name != "" {
		return strings.Clone(name)
	}
	return f.once(&f.meshes, owner, "mesh", func(f *file, mesh node) any { return strings.Clone(f.get(mesh, "name").Text()) }).(string)
}

func (f *file) primitives(owner node) (shown []primitive) {
	mesh, _ := f.refer(&f.meshes, owner, "mesh")
	for _, entry := range f.list(mesh, "primitives") {
		f.spend(&f.spent.primitives, 1, maxPrimitives, owner, "primitives, instances included")
		p := primitive{entry: entry, attributes: f.get(entry, "attributes")}
		p.mode = int(f.number(entry, "mode", triangleList, 0, triangleFan))
		if p.mode < triangleList || !f.get(p.attributes, "POSITION").Given() {
			continue
		}
		p.positions = f.accessor(p.attributes, "POSITION", 3, 3)
		if p.positions.stride == 0 && f.extension(entry, "KHR_draco_mesh_compression").Given() {
			f.fail(entry, "", "Draco compression is not supported; export the model without it")
		}
		corners := p.positions.count
		if p.indices = f.attribute(entry, "indices", 1, 1, 0); p.indices != nil {
			corners = p.indices.count
		}
		if p.triangles = corners - 2; p.mode == triangleList {
			p.triangles = corners / 3
		}
		if p.triangles > 0 {
			f.spend(&f.spent.triangles, p.triangles, maxTriangles, owner, "triangles, instances included")
			if !f.get(p.attributes, "NORMAL").Given() { // flat, so each corner is a vertex
				f.spend(&f.spent.vertices, 3*p.triangles, maxVertices, owner, allVertices)
			}
			shown = append(shown, p)
		}
	}
	return shown
}

// gather returns the vertices that a primitive uses, and its triangles as indices into those. Primitives often
// share one long accessor. With flat, no two corners share a vertex.
func (f *file) gather(p *primitive, flat bool) (vertices, corners []uint32) {
	if len(f.slots) < p.positions.count {
		f.slots = make([]uint32, max(p.positions.count, 2*len(f.slots)))
	}
	vertices, corners = make([]uint32, 0, min(p.positions.count, 3*p.triangles)), make([]uint32, 0, 3*p.triangles)
	for t := range p.triangles {
		triangle := [3]int{3 * t, 3*t + 1, 3*t + 2}
		switch p.mode {
		case triangleStrip:
			triangle = [3]int{t, t + 1 + t&1, t + 2 - t&1}
		case triangleFan:
			triangle = [3]int{t + 1, t + 2, 0}
		}
		for _, vertex := range triangle {
			if p.indices != nil {
				vertex = f.indexAt(p.indices, vertex, p.positions.count)
			}
			if flat || f.slots[vertex] == 0 {
				if !flat {
					f.spend(&f.spent.vertices, 1, maxVertices, p.entry, allVertices)
				}
				vertices = append(vertices, uint32(vertex))
				f.slots[vertex] = uint32(len(vertices))
			}
			corners = append(corners, f.slots[vertex]-1)
		}
	}
	for _, vertex := range vertices {
		f.slots[vertex] = 0
	}
	return vertices, corners
}

// add appends a primitive to the part of its material.
func (f *file) add(in instance, p *primitive, shell *shell) {
	look := f.material(p.entry)
	mesh, count := look.meshIn(in.group), p.positions.count
	normals := f.attribute(p.attributes, "NORMAL", 3, 3, count)
	vertices, corners := f.gather(p, normals == nil)
	first := len(mesh.Positions)
	// Growing by steps would leave garbage, and a wasm's memory never shrinks.
	mesh.Positions, mesh.Normals = slices.Grow(mesh.Positions, len(vertices)), slices.Grow(mesh.Normals, len(vertices))
	mesh.Indices = slices.Grow(mesh.Indices, len(corners))
	mirrored := f.addVertices(mesh, in, p, normals, vertices)
	f.addPaint(mesh, first, vertices,
		f.attribute(p.attributes, "TEXCOORD_"+itoa(look.set), 2, 2, count), f.attribute(p.attributes, "COLOR_0", 3, 4, count))
	for ; len(corners) > 0; corners = corners[3:] {
		a, b, c := corners[0]+uint32(first), corners[1]+uint32(first), corners[2]+uint32(first)
		if mirrored {
			b, c = c, b
		}
		mesh.Indices = append(mesh.Indices, a, b, c)
		facing := shell.add(widen(mesh.Positions[a]), widen(mesh.Positions[b]), widen(mesh.Positions[c]))
		for _, corner := range [...]uint32{a, b, c} {
			if mesh.Normals[corner] == [3]float32{} { // the file gave none, or one of no length
				mesh.Normals[corner] = facing
			}
		}
	}
}

// addPaint appends texture coordinates and colours. A mesh has none until a vertex needs them, and then all do.
func (f *file) addPaint(mesh *render.Mesh, first int, vertices []uint32, uvs, colors *accessor) {
	white := [4]float32{1, 1, 1, 1}
	if uvs != nil {
		mesh.UVs = slices.Grow(mesh.UVs, len(mesh.Positions)-len(mesh.UVs))
	}
	for i, vertex := range vertices {
		uv, paint := [2]float64{}, [4]float64{1, 1, 1, 1}
		if uvs != nil {
			f.element(uvs, int(vertex), uv[:])
		}
		if uvs != nil || mesh.UVs != nil {
			for len(mesh.UVs) < first+i {
				mesh.UVs = append(mesh.UVs, [2]float32{})
			}
			mesh.UVs = append(mesh.UVs, [2]float32{float32(uv[0]), float32(uv[1])})
		}
		if colors != nil {
			f.element(colors, int(vertex), paint[:])
		}
		if paint != [4]float64{1, 1, 1, 1} || mesh.Colors != nil {
			for len(mesh.Colors) < first+i {
				mesh.Colors = append(mesh.Colors, white)
			}
			mesh.Colors = append(mesh.Colors, [4]float32{float32(paint[0]), float32(paint[1]), float32(paint[2]), float32(paint[3])})
		}
	}
}

// shell measures the box and the signed volume of a node's mesh. The volume is taken about a corner of the mesh, so
// that a flat sheet has none.
type shell struct {
	started bool
	apex    geom.Vec3
	volume  float64
	box     geom.Box
}

// add counts a triangle in, and returns its normal.
func (s *shell) add(a, b, c geom.Vec3) [3]float32 {
	if !s.started {
		s.started, s.apex, s.box = true, a, geom.Box{Min: a, Max: a}
	}
	for _, p := range [...]geom.Vec3{a, b, c} {
		s.box = s.box.Union(geom.Box{Min: p, Max: p})
	}
	facing := b.Sub(a).Cross(c.Sub(a))
	s.volume += facing.Dot(a.Sub(s.apex))
	if normal := unit(facing); normal != [3]float32{} {
		return normal
	}
	return [3]float32{0, 1, 0}
}

func widen(v [3]float32) geom.Vec3 {
	return geom.Vec3{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
}

func narrow(v geom.Vec3) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

// unit returns v at length 1, or zero if it has no direction.
func unit(v geom.Vec3) [3]float32 {
	if v = v.Normalize(); v.LenSq() > 0.5 && v.LenSq() < 2 {
		return narrow(v)
	}
	return [3]float32{}
}
