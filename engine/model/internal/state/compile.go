package state

import (
	"github.com/pitlane/pitlane/engine/model/internal/export"
	"github.com/pitlane/pitlane/engine/model/internal/surface"
)

// Export compiles the model whatever its wheels are like. A draft has no wheel bindings, sockets or skeleton.
func (s *State) Export(draft bool) ([]byte, error) {
	m := export.Model{Joints: s.Joints(), Materials: map[uint32]*surface.Material{}, Draft: draft}
	for _, o := range s.Objects.Sorted() {
		object := export.Object{Name: o.Name, Parent: o.Parent, Transform: o.Transform, Mesh: s.Shown(o).Mesh}
		if wheel := s.Wheels.Get(o.Name); wheel != nil {
			object.Wheel = new(wheel.Wheel)
			object.Wheel.Anchor = s.Anchor(wheel)
		}
		m.Objects = append(m.Objects, object)
	}
	for _, light := range s.Lights.Sorted() {
		m.Lights = append(m.Lights, light.Light)
	}
	for _, socket := range s.Sockets.Sorted() {
		m.Sockets = append(m.Sockets, socket.Socket)
	}
	for material := range s.Materials.all() {
		m.Materials[material.ID] = material.Material
	}
	return export.GLB(m)
}
