package solid

import (
	"fmt"

	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// Work is counted in steps, not timed, so that the same input is refused everywhere. A step is about one
// floating-point test of three points.
const (
	maxWork   = 300_000_000
	pairCost  = 8   // testing two triangles
	editCost  = 8   // changing a triangle
	exactCost = 50  // a decision in big integers
	pointCost = 150 // making and keeping a point

	// maxPoints bounds a boolean's memory: the vertices of both inputs, and as many crossings as a mesh could hold.
	maxPoints = 3 * mesh.MaxVertices
)

// A budget is the steps that are left. Loops give up once it is spent, and their caller discards what they made.
type budget int64

// spend reports whether the steps could be afforded.
func (b *budget) spend(steps int) bool {
	*b -= budget(steps)
	return *b >= 0
}

func (b *budget) spent() bool { return *b < 0 }

func overBudget(task string) error {
	return &args.Error{Class: args.OverBudget, Rule: fmt.Sprintf(
		"%s is over the work limit of %d steps: use fewer faces where the surfaces meet", task, maxWork)}
}
