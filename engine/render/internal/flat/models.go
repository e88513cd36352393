package flat

import (
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

// solid is geometry in which vertices at the same place share a point, which is projected once.
type solid struct {
	view.Geometry
	points [][3]float32
	// corners has the point of each index.
	corners []uint32
	// displayColors is Colors as Blinn-Phong takes them.
	displayColors [][4]float32
}

func newSolid(key *batch.Key) *solid {
	s := &solid{Geometry: view.GeometryOf(key)}
	known, pointOf := map[[3]float32]uint32{}, make([]uint32, len(s.Vertices))
	for i := range s.Vertices {
		p := s.Vertices[i].Position
		point, ok := known[p]
		if !ok {
			point = uint32(len(s.points))
			known[p], s.points = point, append(s.points, p)
		}
		pointOf[i] = point
	}
	s.corners = make([]uint32, len(s.Indices))
	for i, index := range s.Indices {
		s.corners[i] = pointOf[index]
	}
	return s
}

// colors returns the vertex colours that a surface takes, or with nil, Blinn-Phong.
func (s *solid) colors(surface *render.Surface) [][4]float32 {
	if surface != nil {
		return s.Colors
	}
	for _, c := range s.Colors[len(s.displayColors):] {
		for i := range 3 {
			c[i] = float32(view.Display(float64(c[i])))
		}
		s.displayColors = append(s.displayColors, c)
	}
	return s.displayColors
}

// model is a mesh, or a shape at the levels of detail that it has been drawn with.
type model struct {
	key    batch.Key // only Shape and Mesh
	round  bool      // the levels differ
	levels [view.Details]*solid
	used   bool
}

func (m *model) at(level int) *solid {
	if m.levels[level] != nil {
		return m.levels[level]
	}
	key := m.key
	key.Shape = view.Simplified(key.Shape, level)
	if level > 0 && key.Shape == view.Simplified(m.key.Shape, level-1) {
		m.levels[level] = m.at(level - 1)
	} else {
		m.levels[level] = newSolid(&key)
	}
	return m.levels[level]
}

type modelKey struct {
	shape geom.Shape
	mesh  *render.Mesh
}

// models keeps a model for as long as a batch draws it.
type models struct {
	inStore []*model // in the order of the store's batches
	batches []*batch.Batch
	known   map[modelKey]*model
}

func (ms *models) track(store *batch.Store) {
	same := len(ms.batches) == len(store.Batches)
	for i := 0; same && i < len(ms.batches); i++ {
		same = ms.batches[i] == store.Batches[i]
	}
	if same {
		return
	}
	if ms.known == nil {
		ms.known = map[modelKey]*model{}
	}
	clear(ms.inStore)
	ms.inStore, ms.batches = ms.inStore[:0], append(ms.batches[:0], store.Batches...)
	for _, b := range store.Batches {
		key := modelKey{b.Shape, view.MeshOf(&b.Key)}
		m := ms.known[key]
		if m == nil {
			m = &model{key: batch.Key{Shape: b.Shape, Mesh: b.Mesh}}
			m.round = view.Round(b.Shape)
			ms.known[key] = m
		}
		m.used, ms.inStore = true, append(ms.inStore, m)
	}
	for key, m := range ms.known {
		if !m.used {
			delete(ms.known, key)
		}
		m.used = false
	}
}
