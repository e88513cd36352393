package solid

import (
	"slices"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// A skin is the boundary of a result, rounded to the grid and open to editing.
type skin struct {
	*arrangement
	inputs [2]*shell
	tiles  []tile
	around [][]int32 // the living tiles at each point
	intact [2][]bool // for each input face: all of it is in the result, uncut
}

// A tile is a triangle of a skin.
type tile struct {
	piece
	// panel is the piece whose plane and attributes the tile follows. Within a panel, edges are free to move.
	panel piece
	gone  bool
}

func newSkin(a *arrangement, inputs [2]*shell, pieces []piece) *skin {
	s := &skin{arrangement: a, inputs: inputs, tiles: make([]tile, len(pieces)), around: make([][]int32, len(a.points))}
	var uncut [2][]int // triangles of each face, counted down for those that are reversed
	for input, shell := range inputs {
		uncut[input], s.intact[input] = make([]int, len(shell.mesh.Faces)), make([]bool, len(shell.mesh.Faces))
	}
	for i, p := range pieces {
		s.tiles[i] = tile{piece: p, panel: p}
		s.attach(int32(i))
		input, face := s.origin(p)
		switch own := a.sheets[p.sheet].corners; p.corners {
		case own:
			uncut[input][face]++
		case [3]int32{own[2], own[1], own[0]}:
			uncut[input][face]--
		}
	}
	for input, shell := range inputs {
		for i, face := range shell.mesh.Faces {
			s.intact[input][i] = max(uncut[input][i], -uncut[input][i]) == len(face.Corners)-2
		}
	}
	return s
}

// origin returns the input and the face that a piece was cut from.
func (s *skin) origin(p piece) (input, face int) {
	from := &s.sheets[p.sheet]
	return from.input, s.inputs[from.input].triangles[from.source].Face
}

func (s *skin) untouched(i int32) bool {
	input, face := s.origin(s.tiles[i].piece)
	return s.intact[input][face]
}

func (s *skin) cell(p int32) cell { return s.points[p].cell }

func (s *skin) facet(corners [3]int32) facet {
	return newFacet(s.cell(corners[0]), s.cell(corners[1]), s.cell(corners[2]))
}

func (s *skin) length(e edge) float64 { return s.cell(e[0]).sub(s.cell(e[1])).vec().Len() }

func (s *skin) attach(i int32) {
	s.tiles[i].gone = false
	for _, p := range s.tiles[i].corners {
		s.around[p] = append(s.around[p], i)
	}
}

func (s *skin) remove(i int32) {
	input, face := s.origin(s.tiles[i].piece)
	s.tiles[i].gone, s.intact[input][face] = true, false
	for _, p := range s.tiles[i].corners {
		s.work.spend(editCost + len(s.around[p])/8)
		s.around[p] = slices.DeleteFunc(s.around[p], func(j int32) bool { return j == i })
	}
}

// onward returns the two corners that follow p round a tile.
func (s *skin) onward(i, p int32) edge {
	c := s.tiles[i].corners
	k := slices.Index(c[:], p)
	return edge{c[(k+1)%3], c[(k+2)%3]}
}

// leftOf returns the tile that has the edge, or −1.
func (s *skin) leftOf(e edge) int32 {
	near := s.around[e[0]]
	if len(s.around[e[1]]) < len(near) {
		near = s.around[e[1]]
	}
	s.work.spend(1 + len(near)/4)
	for _, i := range near {
		if edges := edgesOf(s.tiles[i].corners); slices.Contains(edges[:], e) {
			return i
		}
	}
	return -1
}

// fans returns the tiles at a point, sorted into the fans that close round it, or nil if an edge there does not have
// just one tile on each side.
func (s *skin) fans(p int32) (fans [][]int32) {
	for _, i := range s.around[p] {
		if rest := s.onward(i, p); s.leftOf(edge{p, rest[0]}) != i || s.leftOf(edge{rest[1], p}) != i || s.leftOf(edge{p, rest[1]}) < 0 {
			return nil
		}
	}
	for left := slices.Clone(s.around[p]); len(left) > 0 && s.work.spend(len(left)); {
		var fan []int32
		for i := left[0]; len(fan) == 0 || i != fan[0]; i = s.leftOf(edge{p, s.onward(i, p)[1]}) {
			fan = append(fan, i)
		}
		fans, left = append(fans, fan), slices.DeleteFunc(left, func(i int32) bool { return slices.Contains(fan, i) })
	}
	return fans
}

// manifold reports whether the tiles at every point form one closed fan. With unpinch, it gives each of several fans
// a point of its own, drawn back a little, instead of failing.
func (s *skin) manifold(unpinch bool) bool {
	for p := range int32(len(s.around)) {
		if len(s.around[p]) == 0 {
			continue
		}
		fans := s.fans(p)
		if len(fans) == 0 || len(fans) > 1 && !unpinch || s.work.spent() {
			return false
		}
		for i := 0; len(fans) > 1 && i < len(fans); i++ {
			s.drawBack(p, fans[i])
		}
	}
	return true
}

func (s *skin) drawBack(p int32, fan []int32) {
	var pull geom.Vec3
	step := float64(growCells)
	for _, i := range fan {
		along := s.cell(s.onward(i, p)[0]).sub(s.cell(p)).vec()
		pull, step = pull.Add(along.Normalize()), min(step, along.Len()/2)
	}
	q := int32(len(s.points))
	s.points, s.around = append(s.points, wholePoint(s.cell(p).add(nearestCell(pull.Scale(step/float64(len(fan))))))), append(s.around, nil)
	for _, i := range fan {
		s.remove(i)
		corners := s.tiles[i].corners[:]
		corners[slices.Index(corners, p)] = q
		s.attach(i)
	}
}

// collapsible reports whether the skin stays a manifold when the ends of an edge are merged.
func (s *skin) collapsible(e edge) bool {
	common := 0
	for _, i := range s.around[e[0]] {
		if p := s.onward(i, e[0])[0]; p != e[1] && s.leftOf(edge{p, e[1]}) >= 0 {
			common++
		}
	}
	return common == 2 && len(s.around[e[0]])+len(s.around[e[1]]) > 6 // a tetrahedron would go flat
}

// collapse moves the first end of an edge onto the second.
func (s *skin) collapse(e edge) {
	for _, i := range slices.Clone(s.around[e[0]]) {
		s.remove(i)
		if c := s.tiles[i].corners[:]; !slices.Contains(c, e[1]) {
			c[slices.Index(c, e[0])] = e[1]
			s.attach(i)
		}
	}
}

// flipped returns the tile across an edge of tile i, and the two triangles that the other diagonal would make.
// It is not ok if that diagonal is an edge already.
func (s *skin) flipped(i int32, e edge) (j int32, halves [2][3]int32, ok bool) {
	j = s.leftOf(e.reversed())
	left, right := apex(s.tiles[i].corners, e), apex(s.tiles[j].corners, e)
	return j, [2][3]int32{{right, left, e[0]}, {left, right, e[1]}}, left != right && s.leftOf(edge{left, right}) < 0
}

// flip replaces two tiles by halves that both follow the second.
func (s *skin) flip(i, j int32, halves [2][3]int32) {
	s.remove(i)
	s.remove(j)
	s.tiles[i] = s.tiles[j]
	s.tiles[i].corners, s.tiles[j].corners = halves[0], halves[1]
	s.attach(i)
	s.attach(j)
}

// dropFilms removes the separate parts that have next to no thickness.
func (s *skin) dropFilms() {
	parts := mesh.NewGroups(len(s.points))
	for _, t := range s.tiles {
		if !t.gone {
			parts.Join(int(t.corners[0]), int(t.corners[1]))
			parts.Join(int(t.corners[0]), int(t.corners[2]))
		}
	}
	volumes, areas := make([]float64, len(s.points)), make([]float64, len(s.points))
	for _, t := range s.tiles {
		if !t.gone {
			f, part := s.facet(t.corners), parts.Find(int(t.corners[0]))
			volumes[part] -= f.side(s.cell(int32(part))).float()
			areas[part] += f.vector().Len()
		}
	}
	for i, t := range s.tiles {
		// Six times the volume over twice the area is 1.5 times a film's thickness.
		if part := parts.Find(int(t.corners[0])); !t.gone && max(volumes[part], -volumes[part]) <= sliverCells*areas[part] {
			s.remove(int32(i))
		}
	}
}
