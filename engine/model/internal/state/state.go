// Package state is the content of a model document at one moment, and the operations that lead from one such moment
// to the next. A finished [State] never changes, and shares all that a batch left alone with the one before it.
package state

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"

	"github.com/pitlane/pitlane/engine/model/internal/export"
	"github.com/pitlane/pitlane/engine/model/internal/surface"
)

// Limits on one state.
const (
	MaxJoints = 128
	MaxBytes  = 128 << 20

	maxObjects    = 2048
	maxMaterials  = 512
	maxLights     = 32
	maxSockets    = 128
	maxSelections = 128
)

// State is a whole model.
type State struct {
	Objects    Table[*Object]
	Materials  Table[*Material]
	Lights     Table[*Light]
	Sockets    Table[*Socket]
	Wheels     Table[*Wheel] // by object
	Skeleton   *Skeleton     // nil without one
	Selections int           // over all objects

	bytes int // of objects and materials
}

// Empty returns the state of a new document, which holds a white material 0.
func Empty() *State {
	d := NewDraft(&State{}, 0)
	d.putMaterial(0, surface.White())
	return &d.State
}

// Content is the SHA-256 of the state, in hex. A kind of thing that the model lacks adds nothing to it.
func (s *State) Content() string {
	var parts []byte
	add := func(kind byte, count int, sum func() Digest) {
		if count > 0 {
			digest := sum()
			parts = append(append(parts, kind), digest[:]...)
		}
	}
	add('o', s.Objects.Len(), s.Objects.digest)
	add('m', s.Materials.Len(), s.Materials.digest)
	add('l', s.Lights.Len(), s.Lights.digest)
	add('s', s.Sockets.Len(), s.Sockets.digest)
	add('w', s.Wheels.Len(), s.Wheels.digest)
	add('j', len(s.Joints()), func() Digest { return s.Skeleton.digest() })
	sum := sha256.Sum256(parts)
	return hex.EncodeToString(sum[:])
}

// Joints returns the skeleton's joints, if there is one.
func (s *State) Joints() []export.Joint {
	if s.Skeleton == nil {
		return nil
	}
	return s.Skeleton.Joints
}

// Material is a material under its number.
type Material struct {
	*surface.Material
	ID uint32

	name       string
	operations []string // found on first use, since it encodes images
	bound      int      // on their size, also found on first use
}

func materialKey(id uint32) string { return strconv.FormatUint(uint64(id), 10) }

func (m *Material) key() string { return m.name }

func (m *Material) digest() Digest {
	sum := m.Digest()
	return sha256.Sum256(append(sum[:], m.name...))
}

func (m *Material) lines() []string {
	if m.operations == nil {
		m.operations = m.Operations(m.ID)
	}
	return m.operations
}

// weight is the material's share of the working memory.
func (m *Material) weight() int {
	if m == nil {
		return 0
	}
	return entryBytes*(1+len(m.LayerRows(m.ID))) + m.Bytes()
}

// SortedMaterials returns the materials in order of number.
func (s *State) SortedMaterials() []*Material {
	return slices.SortedFunc(s.Materials.all(), func(a, b *Material) int { return cmp.Compare(a.ID, b.ID) })
}

func (s *State) material(id uint32) *surface.Material {
	if m := s.Materials.Get(materialKey(id)); m != nil {
		return m.Material
	}
	return nil
}
