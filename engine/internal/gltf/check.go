package gltf

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

// check finds what would make the file unreadable. The ranges of factors and angles are left to the caller.
func (a *Asset) check() error {
	if len(a.Nodes) == 0 {
		return errors.New("the asset has no nodes")
	}
	for i, node := range a.Nodes {
		if err := node.check(i); err != nil {
			return fmt.Errorf("node %q: %w", node.Name, err)
		}
	}
	for _, material := range a.Materials {
		if err := material.check(); err != nil {
			return err
		}
	}
	for i, skin := range a.Skins {
		switch {
		case len(skin.Joints) == 0 || len(skin.Joints) != len(skin.InverseBinds):
			return fmt.Errorf("skin %d needs joints, and an inverse bind matrix for each", i)
		case slices.Min(skin.Joints) < 0 || slices.Max(skin.Joints) >= len(a.Nodes):
			return fmt.Errorf("skin %d names a node that does not exist", i)
		case !allFinite(skin.InverseBinds):
			return fmt.Errorf("skin %d has a matrix that does not fit a 32-bit float", i)
		}
	}
	return nil
}

func (n *Node) check(index int) error {
	if n.Parent < -1 || n.Parent >= index {
		return errors.New("its parent must be an earlier node, or -1")
	}
	p, r, s := n.Transform.Position, n.Transform.Rotation, n.Transform.Scale
	if !finite(p.X, p.Y, p.Z, r.X, r.Y, r.Z, r.W, s.X, s.Y, s.Z) {
		return errors.New("its transform does not fit a 32-bit float")
	}
	if n.Mesh != nil {
		if len(n.Mesh.Primitives) == 0 {
			return errors.New("its mesh has no primitives")
		}
		for _, primitive := range n.Mesh.Primitives {
			if err := primitive.check(); err != nil {
				return err
			}
		}
	}
	return checkExtras(n.Extras)
}

func (p *Primitive) check() error {
	for _, count := range []int{len(p.Normals), len(p.Tangents), len(p.UVs), len(p.Colors)} {
		if count != 0 && count != len(p.Positions) {
			return fmt.Errorf("an attribute has %d values for %d positions", count, len(p.Positions))
		}
	}
	switch {
	case len(p.Indices) == 0 || len(p.Indices)%3 != 0:
		return errors.New("a primitive needs triangles, of three indices each")
	case int64(slices.Max(p.Indices)) >= int64(len(p.Positions)):
		return errors.New("an index is past the last position")
	case !allFinite(p.Positions):
		return errors.New("a position does not fit a 32-bit float")
	case !allFinite(p.UVs):
		return errors.New("a UV does not fit a 32-bit float")
	case !allFinite(p.Normals) || !allFinite(p.Tangents) || !allFinite(p.Colors):
		return errors.New("a normal, tangent or colour is not finite")
	}
	return p.Material.check()
}

func (m *Material) check() error {
	if m == nil {
		return nil
	}
	if m.Alpha > Blend {
		return fmt.Errorf("material %q: unknown alpha mode %d", m.Name, m.Alpha)
	}
	if err := checkExtras(m.Extras); err != nil {
		return fmt.Errorf("material %q: %w", m.Name, err)
	}
	return nil
}

func checkExtras(extras string) error {
	if extras == "" {
		return nil
	}
	if _, err := jsontree.Parse(extras); err != nil {
		return fmt.Errorf("its extras are not JSON: %w", err)
	}
	return nil
}

func finite(values ...float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return !(math.Abs(v) <= math.MaxFloat32) })
}

func allFinite[V vector](vectors []V) bool {
	for _, v := range vectors {
		for i := range len(v) {
			if !(math.Abs(float64(v[i])) <= math.MaxFloat32) {
				return false
			}
		}
	}
	return true
}
