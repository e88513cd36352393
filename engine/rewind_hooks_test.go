package engine

import (
	"reflect"

	"github.com/pitlane/pitlane/engine/render"
)

// SetHistoryLimit lets a test reach the limit with a small scene.
func SetHistoryLimit(g *Game, bytes int) { g.limit = bytes }

// Kept is what a recording is made from.
var Kept = (*Game).kept

// SegmentsOf counts the pieces of a list's lines, which only renderers can see.
func SegmentsOf(list *render.List) int {
	return reflect.ValueOf(list).Elem().FieldByName("store").Elem().FieldByName("Segments").Len()
}
