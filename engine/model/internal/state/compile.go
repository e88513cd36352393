package state

import (
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/export"
	"github.com/pitlane/pitlane/engine/model/internal/surface"
)

// GLB compiles the model, unless its wheels break a rule.
func (s *State) GLB() ([]byte, error) {
	if problems := s.VehicleProblems(); len(problems) > 0 {
		return nil, args.Errorf(args.Invalid, "", "%s", problems[0].Message)
	}
	return s.Export()
}

// Export compiles the model whatever its wheels are like.
func (s *State) Export() ([]byte, error) {
	m := export.Model{Joints: s.Joints(), Materials: map[uint32]*surface.Material{}}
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
