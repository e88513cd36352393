package model_test

import (
	"testing"

	"github.com/pitlane/pitlane/engine/model/internal/state"
)

func TestTheReferenceHasEveryOperation(t *testing.T) {
	reference := file(t, "../../../docs/model-operations.md")
	for _, name := range state.Names() {
		contains(t, reference, "`"+name+"`")
	}
}
