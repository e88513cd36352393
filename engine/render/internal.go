package render

import (
	"slices"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/access"
)

// Internal is how package engine keeps its entities in the list. It is no part of the API: its argument cannot be named
// elsewhere.
func (l *List) Internal(access.Key) keeper { return keeper{l} }

// keeper is a list as its owner sees it. Objects are retained: Show adds one, Move poses it, Hide removes it, and one
// that stays still costs nothing. All else is given afresh after BeginFrame.
type keeper struct{ *List }

// Show adds an object at t, or changes its look and moves it there. A known key keeps its previous pose.
// Keys index a table, so keep them small and dense. Neither a nor t is kept.
func (l keeper) Show(key uint32, a *Appearance, t *geom.Transform) {
	l.store.Show(key, l.partsOf(a), t)
}

// Move sets an object's current pose. With jump, it is not drawn on the way there. Scale always changes at once.
// An unknown key is ignored.
func (l keeper) Move(key uint32, t *geom.Transform, jump bool) { l.store.Move(key, t, jump) }

// MoveAll is Move without a jump, for each of moves. In wasm a call for each would cost as much as the move.
func (l keeper) MoveAll(moves []access.Move) { l.store.MoveAll(moves) }

// Hide removes an object. An unknown key is ignored.
func (l keeper) Hide(key uint32) { l.store.Hide(key) }

// Reset removes every object and frees their memory.
func (l keeper) Reset() { l.store.Reset() }

// BeginTick makes current poses the previous ones. Call it before each tick's moves.
func (l keeper) BeginTick() { l.store.BeginTick() }

// Position returns where an object is drawn at the present Blend, or false for an unknown key.
func (l keeper) Position(key uint32) (geom.Vec3, bool) { return l.store.Position(key, l.Blend) }

// Pose returns how an object is drawn at the present Blend, or false for an unknown key.
func (l keeper) Pose(key uint32) (geom.Transform, bool) { return l.store.Pose(key, l.Blend) }

// Coarsened reports whether a shape has been made coarse since the last call, because the shapes were over their limit.
func (l keeper) Coarsened() bool { return l.store.Coarsened() }

// BeginFrame empties the camera, atmosphere, lights, sprites, labels, sounds, lines and added objects, and turns Lit,
// Grid and ShadowAll off.
func (l keeper) BeginFrame() {
	l.Camera, l.Atmosphere = Camera{}, Atmosphere{}
	l.Suns, l.Skies, l.Lamps, l.Sprites = l.Suns[:0], l.Skies[:0], l.Lamps[:0], l.Sprites[:0]
	l.Lit, l.Grid, l.ShadowAll = false, false, false
	l.Labels = l.Labels[:0]
	l.Sounds = l.Sounds[:0]
	l.store.BeginFrame()
}

// KeyAt returns the key of the button that the renderer last drew at a place, or "". x and y run from 0 to 1, from the
// top left.
func (l keeper) KeyAt(x, y float64) string {
	for _, b := range slices.Backward(l.store.Buttons) {
		if b.Left <= x && x < b.Right && b.Top <= y && y < b.Bottom {
			return b.Key
		}
	}
	return ""
}
