package view

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// Grid is the ground grid, relative to [View.Origin]. It goes to the GPU as it is, as three vectors of four.
type Grid struct {
	Phase          [2]float32 // the camera's place within the coarsest cell
	Height, Radius float32
	Weights        [3]float32 // the opacity of lines 1, 10 and 100 cells apart
	Cell           float32
	Ink            [3]float32
	Fill           float32 // the opacity between the lines
}

// PlaceGrid scales the grid to the view. As the camera draws back, the finest lines fade and coarser ones take over.
func PlaceGrid(list *render.List, v *View) Grid {
	const (
		minor, major = 0.10, 0.20 // opacities
		unitCellsTo  = 20         // the camera's distance up to which a cell is one unit
	)
	distance := max(v.Distance, math.Abs(v.Eye.Y-list.GridHeight))
	decade, through := math.Modf(max(geom.Log(distance/unitCellsTo)/math.Ln10, 0))
	cell := geom.Pow(10, decade)
	g := Grid{
		Phase: [2]float32{float32(math.Mod(v.Origin.X, 100*cell)), float32(math.Mod(v.Origin.Z, 100*cell))},
		// A little low, so that a ground at the same height hides it.
		Height:  float32(list.GridHeight - v.Origin.Y - distance/2000),
		Radius:  float32(min(max(12*distance, 100), v.Far)),
		Weights: [3]float32{float32(minor * (1 - through)), float32(major + (minor-major)*through), major},
		Cell:    float32(cell),
	}
	// On a dark background the floor is lifted a little, or a shadow would have nothing to darken.
	c := list.Clear
	if sky := &list.Atmosphere.Skybox; sky.Shown {
		c = sky.Ground
	}
	if 0.3*c.R+0.6*c.G+0.1*c.B < 0.5 {
		g.Ink, g.Fill = [3]float32{0.8, 0.87, 1}, 0.11
	} else {
		g.Ink, g.Fill = [3]float32{0.1, 0.13, 0.2}, 0.05
	}
	return g
}
