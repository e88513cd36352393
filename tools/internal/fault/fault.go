// Package fault words a game's failure for a terminal.
package fault

import (
	"errors"
	"fmt"

	"github.com/pitlane/pitlane/engine/ecs"
)

// Locate adds to a component's panic a line that says where in the Go code it was. Any other error stays as it is.
func Locate(err error) error {
	if fault, ok := errors.AsType[*ecs.Fault](err); ok && fault.Place != "" {
		return fmt.Errorf("%w\n\tat %s", err, fault.Place)
	}
	return err
}
