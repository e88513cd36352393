package reader

import (
	"math"
	"slices"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/render"
)

// farthest bounds positions, so that their squares fit a float32.
const farthest = 1e12

// Connections are the corners of a vehicle.
var Connections = [...]string{"wheel_front_left", "wheel_front_right", "wheel_rear_left", "wheel_rear_right"}

// Wheel is a node with a vehicle_wheel binding, and its descendants. The group's origin is the anchor.
type Wheel struct {
	Group
	Radius, Width float64
	Visual        *Visual
	binding       node
}

// Visual holds the limits on what a wheel shows.
type Visual struct{ SteerGain, SteerMax, Compression, Droop float64 }

// instance is a node that shows a mesh, and the group that the mesh goes into.
type instance struct {
	index int
	group *Group
}

// walk places every node, collects the lamps and wheels of the scene, and returns its meshes.
func (f *file) walk() (instances []instance) {
	const none = -1
	count := len(f.nodes.entries)
	parents := make([]int, count)
	for i := range parents {
		parents[i] = none
	}
	children := make([][]node, count)
	for i, entry := range f.nodes.entries {
		children[i] = f.list(entry, "children")
		for _, reference := range children[i] {
			_, child := f.refer(&f.nodes, reference, "")
			if parents[child] != none {
				f.fail(reference, "", "nodes[%d] is already a child of nodes[%d]; nodes form a tree, with no cycle", child, parents[child])
			}
			parents[child] = i
		}
	}
	order := make([]int, 0, count) // parents before their children
	for i, parent := range parents {
		if parent == none {
			order = append(order, i)
		}
	}
	groups := f.roots(order)
	f.worlds = make([]matrix, count)
	for next := 0; next < len(order); next++ {
		i := order[next]
		entry := f.nodes.entries[i]
		f.worlds[i] = f.local(entry)
		if parent := parents[i]; parent != none {
			f.worlds[i] = f.worlds[parent].after(&f.worlds[i])
			if groups[parent] != nil {
				groups[i] = groups[parent]
			}
		}
		for _, reference := range children[i] {
			order = append(order, f.whole(reference, "", required))
		}
		if parents[i] = none; groups[i] == nil {
			continue
		}
		groups[i] = f.bind(entry, &f.worlds[i], groups[i])
		f.addLamp(entry, &f.worlds[i])
		if f.get(entry, "mesh").Given() {
			instances = append(instances, instance{i, groups[i]})
		}
	}
	for i, parent := range parents {
		if parent != none { // no root leads to it
			f.fail(f.nodes.entries[i], "", "its parents form a cycle")
		}
	}
	return instances
}

// roots returns a group for each node: the body for the roots of the scene, and nil for the rest.
func (f *file) roots(parentless []int) []*Group {
	groups := make([]*Group, len(f.nodes.entries))
	var scenes table
	if f.index(&scenes, f.root, "scenes"); len(scenes.entries) == 0 {
		for _, i := range parentless {
			groups[i] = &f.scene.Body
		}
		return groups
	}
	scene := scenes.entries[0]
	if f.get(f.root, "scene").Given() {
		scene, _ = f.refer(&scenes, f.root, "scene")
	}
	for _, reference := range f.list(scene, "nodes") {
		_, i := f.refer(&f.nodes, reference, "")
		groups[i] = &f.scene.Body
	}
	return groups
}

// near refuses a point that transforms have thrown out of range.
func (f *file) near(p geom.Vec3, owner node) geom.Vec3 {
	if !(p.LenSq() <= farthest*farthest) {
		f.fail(owner, "", "it reaches farther than %g m from the origin", float64(farthest))
	}
	return p
}

// bind returns the group of a node: a new wheel if the node has a binding, or else the group of its parent.
func (f *file) bind(entry node, world *matrix, inherited *Group) *Group {
	extras := f.get(entry, "extras")
	if extras.Get("kind").Text() != "vehicle_wheel" {
		return inherited
	}
	connection := f.get(extras, "connection")
	corner := slices.Index(Connections[:], connection.Text())
	switch {
	case corner < 0:
		f.fail(extras, "connection", "expected wheel_front_left, wheel_front_right, wheel_rear_left or wheel_rear_right, found %s", connection.Describe())
	case f.scene.Wheels[corner] != nil:
		f.fail(extras, "connection", "%s is bound twice", Connections[corner])
	case inherited != &f.scene.Body:
		f.fail(extras, "", "this wheel is under another, and a wheel cannot hold one")
	}
	const shortest, longest = 1e-9, 10_000
	wheel := &Wheel{binding: extras}
	wheel.Radius = f.number(extras, "radius", required, shortest, longest)
	wheel.Width = f.number(extras, "width", required, shortest, longest)
	pivot := world.point(vec(f.numbers(extras, "pivot", 0, 0, 0)))
	wheel.Origin = f.near(vec(f.numbers(extras, "anchor", pivot.X, pivot.Y, pivot.Z)), extras)
	if visual := f.get(extras, "visual"); visual.Given() {
		wheel.Visual = &Visual{
			f.number(visual, "steer_gain", required, 0, 1), f.number(visual, "steer_max", required, 0, 1.2),
			f.number(visual, "compression", required, 0, 5), f.number(visual, "droop", required, 0, 5),
		}
	}
	f.scene.Wheels[corner] = wheel
	return &wheel.Group
}

// checkWheels refuses a vehicle that lacks a wheel, or has them in the wrong corners.
func (f *file) checkWheels() {
	wheels := f.scene.Wheels
	if wheels == [4]*Wheel{} {
		return
	}
	for corner, wheel := range wheels {
		if wheel == nil {
			f.fail(f.root, "nodes", "a model has no wheels or all four, and this one lacks %s", Connections[corner])
		} else if len(wheel.Parts) == 0 {
			f.fail(wheel.binding, "", "%s has no triangles", Connections[corner])
		}
	}
	for corner, wheel := range wheels {
		beside, inLine := wheels[corner^1].Origin, wheels[corner^2].Origin
		if corner&1 == 0 && wheel.Origin.X <= beside.X || corner&2 == 0 && wheel.Origin.Z <= inLine.Z {
			f.fail(wheel.binding, "anchor", "%s is in the wrong corner: the nose is +Z and the driver's left is +X", Connections[corner])
		}
		wheel.binding = node{}
	}
}

// addLamp adds a node's point or spot light. Suns are the business of the scene that shows the model.
func (f *file) addLamp(entry node, world *matrix) {
	use := f.extension(entry, "KHR_lights_punctual")
	if !use.Given() {
		return
	}
	light, _ := f.refer(&f.lights, use, "light")
	lamp := render.Lamp{
		Position:  f.near(world[3], entry),
		Color:     color(f.numbers(light, "color", 1, 1, 1), 1),
		Intensity: f.number(light, "intensity", 1, 0, largest),
		Range:     f.number(light, "range", 0, 0, largest),
	}
	switch kind := f.get(light, "type").Text(); kind {
	case "directional":
		return
	case "point":
	case "spot":
		cone := f.get(light, "spot")
		lamp.Direction = f.near(world[2], entry).Scale(-1).Normalize()
		lamp.Outer = min(f.number(cone, "outerConeAngle", math.Pi/4, 0, math.Pi), math.Pi/2)
		lamp.Inner = min(f.number(cone, "innerConeAngle", 0, 0, math.Pi), lamp.Outer)
	default:
		f.fail(light, "type", "expected point, spot or directional, found %q", jsontree.Shorten(kind))
	}
	f.spend(&f.spent.lamps, 1, maxLamps, entry, "lights")
	f.scene.Lamps = append(f.scene.Lamps, lamp)
}
