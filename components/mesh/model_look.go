package mesh

import (
	"math"
	"slices"
	"strings"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/asset"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// drawModels adds what an entity's look cannot hold: lamps, and the models that keep a place of their own.
func drawModels(f *engine.Frame) {
	w, primitives := f.World, ecs.StoreOf[MeshPrimitive](f.World)
	var model *asset.Model
	var url string
	for e, m := range ecs.Each[Mesh](w) {
		if m.url != url { // neighbours tend to share a file
			url = m.url
			model, _ = engine.ModelOf(w, url)
		}
		lit := model != nil && len(model.Lamps) > 0
		var pose geom.Transform
		if primitives.Get(e) != nil {
			if _, stowed := w.StowedIn(e); stowed || !m.Visible {
				continue
			}
			pose = m.poseBeside(f, e)
			m.drawAt(f, e, &pose)
		} else if lit = lit && w.Visible(e); lit {
			pose = f.Transform(e)
		}
		if lit {
			fit := m.Fit.transform(model)
			for _, lamp := range model.Lamps {
				f.List.Lamps = append(f.List.Lamps, lamp.At(&fit).At(&pose))
			}
		}
	}
}

func (m *Mesh) drawAt(f *engine.Frame, e ecs.Entity, pose *geom.Transform) {
	look := &ecs.Scratch[surfaces](f.World).look
	*look = render.Appearance{Parts: look.Parts[:0]}
	if shadow := ecs.Get[Shadow](f.World, e); shadow != nil {
		shadowLook(f.World, e, shadow, look)
	}
	m.addParts(f.World, look)
	f.Show(e, look, pose)
}

func (m *Mesh) addParts(w *ecs.World, look *render.Appearance) {
	model, err := engine.ModelOf(w, m.url)
	if err != nil {
		addPlaceholder(look, m.Scale)
	}
	if model == nil {
		return
	}
	first, fit := len(look.Parts), m.Fit.transform(model)
	for _, part := range model.Body {
		part.Material.Diffuse = m.Tint
		look.Parts = append(look.Parts, part)
	}
	for i := range model.Wheels {
		wheel, before := &model.Wheels[i], len(look.Parts)
		look.Parts = append(look.Parts, wheel.Parts...)
		carry(look.Parts[before:], wheel.Pose(m.Wheels.Steer, m.Wheels.Travel, m.Wheels.Spin))
	}
	if m.Fit != (Fit{}) {
		carry(look.Parts[first:], fit)
	}
	m.Skin.dress(w, model, look.Parts[first:])
}

// carry moves parts by a transform whose scale is uniform.
func carry(parts []render.Part, by geom.Transform) {
	for i := range parts {
		part := &parts[i]
		if part.Rotation == (geom.Quat{}) {
			part.Rotation = geom.Identity()
		}
		part.Size, part.Rotation = part.Size.Mul(by.Scale), by.Rotation.Mul(part.Rotation)
		part.Offset = by.Rotation.Rotate(part.Offset.Mul(by.Scale)).Add(by.Position)
	}
}

// addPlaceholder adds a chequered cube that stands on the entity's position. It is a metre wide at any scale, since
// that was chosen for the model's own units.
func addPlaceholder(look *render.Appearance, scale float64) {
	side := 0.5 / max(math.Abs(scale), 1e-6)
	for i := range 8 {
		x, y, z := i&1, i>>1&1, i>>2
		part := render.Part{Offset: geom.Vec3{X: float64(x) - 0.5, Y: float64(y) + 0.5, Z: float64(z) - 0.5}.Scale(side)}
		part.Shape, part.Size = geom.BoxShape(side, side, side)
		part.Material = render.Material{Diffuse: geom.Color{R: 0.12, G: 0.1, B: 0.14}, Alpha: 1}
		if x^y^z == 1 { // it glows, so that it shows at night
			part.Material.Diffuse, part.Material.Emissive = geom.Color{R: 0.6, B: 0.55}, geom.Color{R: 0.55, B: 0.5}
		}
		look.Parts = append(look.Parts, part)
	}
}

// transform takes the model's space to the entity's.
func (f *Fit) transform(model *asset.Model) geom.Transform {
	if *f == (Fit{}) {
		return geom.Transform{Rotation: geom.Identity(), Scale: uniform(1)}
	}
	// It is measured before the yaw, which then cannot change its size.
	box := turned(f.measured(model), geom.FromEuler(geom.Vec3{X: f.Pitch}))
	size, scale := box.Size(), math.Inf(1)
	for _, limit := range [...][2]float64{{f.FitHeight, size.Y}, {f.FitLength, max(size.X, size.Z)}} {
		if limit[0] > 0 && limit[1] > 0 {
			scale = min(scale, limit[0]/limit[1])
		}
	}
	if math.IsInf(scale, 1) {
		scale = 1
	}
	fit := geom.Transform{Rotation: geom.FromEuler(geom.Vec3{X: f.Pitch, Y: f.Yaw}), Scale: uniform(scale)}
	if base := box.Center(); f.SeatOnGround {
		base.Y = box.Min.Y
		fit.Position = geom.FromYaw(f.Yaw).Rotate(base.Scale(-scale))
	}
	fit.Position.Y += f.YOffset
	return fit
}

func (f *Fit) measured(model *asset.Model) geom.Box {
	box, found := model.Bounds, false
	for _, node := range model.Nodes {
		if f.MeshNameFilter != "" && strings.Contains(node.Name, f.MeshNameFilter) {
			if !found {
				box, found = node.Bounds, true
			}
			box = box.Union(node.Bounds)
		}
	}
	return box
}

// turned returns the box around a box that has been turned.
func turned(box geom.Box, by geom.Quat) geom.Box {
	center, half := by.Rotate(box.Center()), box.Size().Scale(0.5)
	var reach geom.Vec3
	for _, edge := range [...]geom.Vec3{{X: half.X}, {Y: half.Y}, {Z: half.Z}} {
		edge = by.Rotate(edge)
		reach = reach.Add(geom.Vec3{X: math.Abs(edge.X), Y: math.Abs(edge.Y), Z: math.Abs(edge.Z)})
	}
	return geom.Box{Min: center.Sub(reach), Max: center.Add(reach)}
}

// dress gives parts the skin's images, as far as those have loaded.
func (s *Skin) dress(w *ecs.World, model *asset.Model, parts []render.Part) {
	albedo, emissive := textureOf(w, s.AlbedoTexture), textureOf(w, s.EmissiveTexture)
	if albedo == nil && emissive == nil {
		return
	}
	for i := range parts {
		own := parts[i].Surface
		if own == nil || s.ExtrasFlag != "" && !slices.Contains(model.Flags[own], s.ExtrasFlag) {
			continue
		}
		worn := *own
		if albedo != nil {
			worn.BaseColorMap.Texture = albedo
		}
		if emissive != nil {
			if worn.EmissiveMap.Texture = emissive; worn.Emissive == (geom.Color{}) {
				worn.Emissive = white // black would multiply the image away
			}
		}
		parts[i].Surface = shared(w, &worn)
	}
}
