package model_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/model/internal/state"
)

func TestTheReferenceHasEveryOperation(t *testing.T) {
	reference := file(t, "../../../docs/model-operations.md")
	for _, name := range state.Names() {
		contains(t, reference, "`"+name+"`")
	}
}

func TestEachOperationThatTheManualCallsMissingIsRefusedAsUnsupported(t *testing.T) {
	_, table, _ := strings.Cut(file(t, "../../../docs/migrating.md"), "| Family | Names |")
	table, _, _ = strings.Cut(table, "\n\n")
	names := regexp.MustCompile("`(\\w+)`").FindAllStringSubmatch(table, -1)
	equal(t, len(names) > 0, true)
	d := build(t, cube)
	for _, name := range names {
		refused(t, d, "unsupported", name[1], `{"op":"`+name[1]+`","object":"box"}`)
	}
}
