package engine

import (
	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/textf"
)

// Merge reloads the document with what changed from base to theirs, and keeps its own changes since base.
// It returns what both changed. If there is any such clash and prefer is empty, nothing changes. Otherwise prefer
// names the side that wins, "ours" or "theirs": one for all of them, or one for each in order.
func (g tooling) Merge(base, theirs []byte, prefer ...string) ([]document.Clash, error) {
	if g.busy {
		return nil, errBusy
	}
	for _, side := range prefer {
		if side != "ours" && side != "theirs" {
			return nil, textf.Errorf(`a merge can prefer "ours" or "theirs", not %q`, side)
		}
	}
	text, clashes, err := g.document.Merged(document.TextOf(base), document.TextOf(theirs), func(clash int) bool {
		return len(prefer) > 0 && prefer[min(clash, len(prefer)-1)] == "theirs"
	})
	switch {
	case err != nil || len(clashes) > 0 && len(prefer) == 0:
		return clashes, err
	case len(prefer) > 1 && len(prefer) != len(clashes):
		return clashes, textf.Errorf("the merge has %d clashes, but %d sides were chosen", len(clashes), len(prefer))
	case text != g.Source():
		_, err = g.Reload([]byte(text))
	}
	return clashes, err
}
