package reader

import (
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

const blendedWork = "morphed vertices"

// morph is a morph target with the weight that it has at rest.
type morph struct {
	weight             float64
	positions, normals *accessor
}

// addVertices appends positions and normals at rest: morphed by the default weights, then placed by the skin or else
// by the node. It reports whether that mirrors them. Without normals it appends zeros.
func (f *file) addVertices(mesh *render.Mesh, in instance, p *primitive, normals *accessor, vertices []uint32) (mirrored bool) {
	owner, count := f.nodes.entries[in.index], p.positions.count
	morphs := f.morphs(owner, p, len(vertices))
	var joints []matrix
	var influences []*accessor // joints and weights in turn
	if f.get(owner, "skin").Given() {
		joints = f.once(&f.skins, owner, "skin", readSkin).([]matrix)
		for _, set := range [...]string{"0", "1"} {
			which, weights := f.attribute(p.attributes, "JOINTS_"+set, 4, 4, count), f.attribute(p.attributes, "WEIGHTS_"+set, 4, 4, count)
			if which != nil && weights != nil {
				influences = append(influences, which, weights)
			}
		}
	}
	world := f.worlds[in.index]
	turn, mirrored := world.forNormals()
	for _, vertex := range vertices {
		i := int(vertex)
		position, normal := f.vector(p.positions, i), f.vector(normals, i)
		for _, m := range morphs {
			position = position.AddScaled(f.vector(m.positions, i), m.weight)
			if normals != nil {
				normal = normal.AddScaled(f.vector(m.normals, i), m.weight)
			}
		}
		if influences != nil {
			world = f.blend(joints, influences, i)
			turn, mirrored = world.forNormals()
		}
		mesh.Positions = append(mesh.Positions, narrow(f.near(world.point(position), owner).Sub(in.group.Origin)))
		mesh.Normals = append(mesh.Normals, unit(turn.direction(normal)))
	}
	return mirrored
}

// vector returns an element of three components, or zero without an accessor.
func (f *file) vector(a *accessor, i int) geom.Vec3 {
	var v [3]float64
	if a != nil {
		f.element(a, i, v[:])
	}
	return vec(v[:])
}

// morphs returns the targets of a primitive that have a weight, which is the node's or else the mesh's.
func (f *file) morphs(owner node, p *primitive, vertices int) (morphs []morph) {
	targets := f.list(p.entry, "targets")
	if len(targets) == 0 {
		return nil
	}
	weights := f.list(owner, "weights")
	if len(weights) == 0 {
		mesh, _ := f.refer(&f.meshes, owner, "mesh")
		weights = f.list(mesh, "weights")
	}
	f.spend(&f.spent.blended, len(targets)+len(weights), maxBlended, owner, blendedWork)
	for i, target := range targets[:min(len(targets), len(weights))] {
		if weight := f.number(weights[i], "", required, -largest, largest); weight != 0 {
			f.spend(&f.spent.blended, vertices, maxBlended, owner, blendedWork)
			count := p.positions.count
			morphs = append(morphs, morph{weight, f.attribute(target, "POSITION", 3, 3, count), f.attribute(target, "NORMAL", 3, 3, count)})
		}
	}
	return morphs
}

// readSkin returns, for each joint, the transform from the mesh to model space.
func readSkin(f *file, entry node) any {
	references := f.list(entry, "joints")
	f.spend(&f.spent.joints, len(references), maxEntries, entry, "joints")
	binds := f.attribute(entry, "inverseBindMatrices", 16, 16, len(references))
	joints := make([]matrix, len(references))
	for i, reference := range references {
		_, joint := f.refer(&f.nodes, reference, "")
		bind := identity
		if binds != nil {
			bind = fromColumns(f.element(binds, i, make([]float64, 16)))
		}
		joints[i] = f.worlds[joint].after(&bind)
	}
	return joints
}

// blend returns the weighted mean of the joints that move a vertex.
func (f *file) blend(joints []matrix, influences []*accessor, vertex int) (mean matrix) {
	total := 0.0
	for ; len(influences) > 0; influences = influences[2:] {
		var which, weights [4]float64
		f.element(influences[0], vertex, which[:])
		for k, weight := range f.element(influences[1], vertex, weights[:]) {
			if weight <= 0 {
				continue
			}
			if which[k] < 0 || which[k] >= float64(len(joints)) {
				f.fail(influences[0].entry, "", "element %d names joint %g, but the skin has %d", vertex, which[k], len(joints))
			}
			total += weight
			for c := range mean {
				mean[c] = mean[c].AddScaled(joints[int(which[k])][c], weight)
			}
		}
	}
	if total == 0 {
		return identity
	}
	for c := range mean {
		mean[c] = mean[c].Scale(1 / total)
	}
	return mean
}
