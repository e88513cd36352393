package mesh

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
)

// Digest is a SHA-256 of everything in the mesh, ids and counter included. It is computed once, so the mesh must
// not change afterwards.
func (m *Mesh) Digest() [32]byte {
	if known := m.digest.Load(); known != nil {
		return *known
	}
	hash := sha256.New()
	var row []byte
	whole := func(values ...uint64) {
		for _, value := range values {
			row = binary.LittleEndian.AppendUint64(row, value)
		}
	}
	reals := func(values ...float64) {
		for _, value := range values {
			if value == 0 {
				value = 0 // negative zero is the same content
			}
			whole(math.Float64bits(value))
		}
	}
	flush := func() {
		hash.Write(row)
		row = row[:0]
	}
	whole(m.Next, uint64(len(m.Vertices)), uint64(len(m.Faces)))
	for _, vertex := range m.Vertices {
		whole(vertex.ID)
		reals(vertex.Position.X, vertex.Position.Y, vertex.Position.Z)
		if vertex.Painted {
			whole(1)
			reals(vertex.Color[:]...)
		} else {
			whole(0)
		}
		flush()
	}
	for _, face := range m.Faces {
		whole(face.ID, uint64(face.Material), uint64(len(face.Corners)))
		for _, corner := range face.Corners {
			whole(corner.ID, m.Vertices[corner.Vertex].ID)
			reals(corner.UV[0], corner.UV[1], corner.Normal.X, corner.Normal.Y, corner.Normal.Z)
		}
		flush()
	}
	flush()
	sum := [32]byte(hash.Sum(nil))
	m.digest.Store(&sum)
	return sum
}
