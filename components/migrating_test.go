package components_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
)

func TestTheMigrationPageSaysWhichComponentsLoad(t *testing.T) {
	page := scenetest.Repo(t, "docs/migrating.md")
	for _, table := range []struct {
		heading string
		column  int
		loads   bool
	}{{"| Part | Carried over |", 2, true}, {"| Missing | Nearest in Pitlane |", 1, false}, {"| Missing | Nearest in Pitlane |", 2, true}} {
		_, rows, _ := strings.Cut(page, table.heading+"\n")
		rows, _, _ = strings.Cut(rows, "\n\n")
		var cells strings.Builder
		for row := range strings.Lines(rows) {
			cells.WriteString(strings.Split(row, "|")[table.column])
		}
		names := regexp.MustCompile("`([A-Z]\\w+)`").FindAllStringSubmatch(cells.String(), -1)
		scenetest.Between(t, "components under "+table.heading, float64(len(names)), 10, 100)
		for _, name := range names {
			g := scenetest.PlayWith(t, `{"A":{"components":{"`+name[1]+`":{}}}}`, nil)
			if unknown := strings.Contains(strings.Join(g.Warnings, ""), "unknown component"); unknown == table.loads {
				t.Errorf("the page is wrong about %s: %q", name[1], g.Warnings)
			}
		}
	}
}
