package engine_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/scene"
	"github.com/pitlane/pitlane/engine/testdata/inside"
)

const mergeBase = `// Top.
{
  // The first.
  'A': {
    'tags': ['x', 'y'],
    'components': {
      'Box': { 'speed': 1.50, 'at': [0, 0, 0] }, // box
      'Fuse': { 'seconds': 9 }
    }
  },
  'B': { 'components': { 'Box': {} } }
}
`

// baseWith is mergeBase with each text replaced by the one after it.
func baseWith(t *testing.T, pairs ...string) string {
	t.Helper()
	source := mergeBase
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(source, pairs[i]) {
			t.Fatalf("no %s to replace", pairs[i])
		}
		source = strings.Replace(source, pairs[i], pairs[i+1], 1)
	}
	return source
}

func TestMergeKeepsBothSidesByteForByte(t *testing.T) {
	const last = `{ 'Box': {} } }`
	for name, c := range map[string]struct{ ours, theirs, both []string }{
		"props on one line":   {ours: []string{"1.50", "2"}, theirs: []string{"[0, 0, 0]", "[0,1.0,0]"}},
		"the same value":      {[]string{"1.50", "2"}, []string{"1.50", "2.0"}, []string{"1.50", "2.0"}},
		"a new spelling":      {[]string{"1.50", "2"}, []string{"1.50", "1.5"}, []string{"1.50", "2"}},
		"an alias":            {ours: []string{"[0, 0, 0]", "[1, 2, 3]"}, theirs: []string{"'at'", "'position'"}},
		"comments":            {ours: []string{"// box", "// our box", "Top", "Ours"}, theirs: []string{"The first", "Theirs", "9", "8"}},
		"a removed component": {ours: []string{"}, // box\n      'Fuse': { 'seconds': 9 }", "} // box"}, theirs: []string{"1.50", "3"}},
		"a removed entity":    {ours: []string{"1.50", "3"}, theirs: []string{",\n  'B': { 'components': " + last, ""}},
		"tags":                {[]string{"'x', 'y'", "'y', 'o'"}, []string{"'y'", "'y', 't'"}, []string{"'x', 'y'", "'y', 't', 'o'"}},
		"comments in one place": {
			[]string{"  'B'", "  // Ours.\n  'B'"}, []string{"  'B'", "  // Theirs.\n  'B'"}, []string{"  'B'", "  // Theirs.\n  // Ours.\n  'B'"},
		},
		"new entities": {
			[]string{last, last + ",\n  // New.\n  'O': { 'components': {} }"},
			[]string{last, last + ",\n  'T': { 'components': {} } // end"},
			[]string{last, last + ",\n  'T': { 'components': {} }, // end\n  // New.\n  'O': { 'components': {} }"},
		},
		"new nested objects": {
			[]string{"'Box': {}", "'Box': { 'paint': { 'alpha': 0 } }"},
			[]string{"'Box': {}", "'Box': { 'speed': 2, 'paint': {} }"},
			[]string{"'Box': {}", "'Box': { 'speed': 2, 'paint': { 'alpha': 0 } }"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if c.both == nil {
				c.both = append(c.ours, c.theirs...)
			}
			windows := strings.NewReplacer("\n", "\r\n", "  ", "\t", "// Top", "\uFEFF// Top", "// Ours.\n{", "\uFEFF// Ours.\r\n{", "// Ours.\n  ", "// Ours.\r\n\t")
			for _, form := range []*strings.Replacer{strings.NewReplacer(), windows} {
				g := play(t, baseWith(t, c.ours...), 3)
				before := g.Source()
				clashes, err := g.Internal(inside.Key).Merge(text(mergeBase), text(form.Replace(baseWith(t, c.theirs...))))
				ok(t)(err)
				same(t, nil, clashes)
				same(t, string(text(form.Replace(baseWith(t, c.both...)))), g.Source())
				same(t, 3, g.Tick())
				ok(t)(g.Undo())
				same(t, before, g.Source())
			}
		})
	}
}

func TestAClashChangesNothingUntilASideIsChosen(t *testing.T) {
	ours := baseWith(t, "1.50", "2", "'Box': {}", "'Box': { 'speed': 4 }", "9", "8")
	theirs := text(baseWith(t, "1.50", "3", ",\n  'B': { 'components': { 'Box': {} } }", "", "Top", "Disk"))
	g := play(t, ours, 0)
	clashes, err := g.Internal(inside.Key).Merge(text(mergeBase), theirs)
	ok(t)(err)
	same(t, []document.Clash{
		{ID: "A", Component: "Box", Prop: "speed", Ours: "2", Theirs: "3"},
		{ID: "B", Ours: `{ "components": { "Box": { "speed": 4 } } }`},
	}, clashes)
	refused(t, `not "mine"`)(g.Internal(inside.Key).Merge(text(mergeBase), theirs, "mine"))
	refused(t, "2 clashes, but 3")(g.Internal(inside.Key).Merge(text(mergeBase), theirs, "ours", "ours", "ours"))
	refused(t, "base of the merge")(g.Internal(inside.Key).Merge(text("{"), theirs))
	if _, err := g.Internal(inside.Key).Merge(text(mergeBase), text("{")); !errors.As(err, new(*scene.Error)) {
		t.Fatalf("got %v, want the scene's errors", err)
	}
	same(t, string(text(ours)), g.Source())

	ok(t)(g.Internal(inside.Key).Merge(text(mergeBase), theirs, "theirs", "ours"))
	same(t, string(text(baseWith(t, "1.50", "3", "'Box': {}", "'Box': { 'speed': 4 }", "9", "8", "Top", "Disk"))), g.Source())
}

func TestChangesThatAreWrongTogetherClashAsAWhole(t *testing.T) {
	g := play(t, `{'P': {'components': {'Crate': {}}}}`, 0)
	theirs := text(`{'P-0': {'components': {}}}`)
	clashes, err := g.Internal(inside.Key).Merge(text("{}"), theirs)
	if err != nil || len(clashes) != 1 || !strings.Contains(clashes[0].Reason, "P-0") {
		t.Fatalf("got %v, %v", clashes, err)
	}
	ok(t)(g.Internal(inside.Key).Merge(text("{}"), theirs, "theirs"))
	same(t, string(theirs), g.Source())
}

func TestMergeFollowsASceneThatOneSideWrapped(t *testing.T) {
	const title, speed = `{'op': 'setting', 'name': 'gameTitle', 'value': 'T'}`, `{'op': 'set', 'id': 'A', 'component': 'Box', 'prop': 'speed', 'value': 7}`
	after := func(ops string) *engine.Game {
		g := play(t, mergeBase, 0)
		ok(t)(g.Edit(text("["+ops+"]"), ""))
		return g
	}
	for _, sides := range [][2]string{{title, speed}, {speed, title}} {
		g := after(sides[0])
		ok(t)(g.Internal(inside.Key).Merge(text(mergeBase), []byte(after(sides[1]).Source())))
		same(t, after(title+","+speed).Source(), g.Source())
	}
}

// Each side edits its own things, so the merge must play as if one document had been given both lists.
func TestMergingSeparateEditsEqualsMakingThemInTurn(t *testing.T) {
	edits := map[string][]string{
		"ours": {
			`'op': 'set', 'id': 'A', 'component': 'Box', 'prop': 'speed', 'value': 5`, `'op': 'unset', 'id': 'A', 'component': 'Box', 'prop': 'speed'`,
			`'op': 'set', 'id': 'B', 'component': 'Box', 'prop': 'paint.alpha', 'value': 0.5`, `'op': 'removeComponent', 'id': 'A', 'component': 'Fuse'`,
			`'op': 'add', 'id': 'O', 'entity': {'components': {'Box': {}}}`, `'op': 'setting', 'name': 'name', 'value': 'o'`, `'op': 'setTags', 'id': 'A', 'tags': []`,
		},
		"theirs": {
			`'op': 'set', 'id': 'A', 'component': 'Box', 'prop': 'at', 'value': [1, 2, 3]`, `'op': 'unset', 'id': 'A', 'component': 'Box', 'prop': 'at'`,
			`'op': 'set', 'id': 'B', 'component': 'Box', 'prop': 'speed', 'value': 2`, `'op': 'addComponent', 'id': 'B', 'component': 'Fuse'`,
			`'op': 'add', 'id': 'T', 'entity': {'components': {}}`, `'op': 'setting', 'name': 'gameTitle', 'value': 't'`, `'op': 'setTags', 'id': 'B', 'tags': ['t']`,
		},
	}
	rapid.Check(t, func(t *rapid.T) {
		base := ""
		for _, r := range strings.NewReplacer("// Top.", "", "// The first.", "", "// box", "", "\n", "").Replace(mergeBase) {
			if base += string(r); strings.ContainsRune("{,", r) {
				base += rapid.SampledFrom([]string{"", "", "\n", " // c\n", "/* c */", "\r\n\t"}).Draw(t, "space")
			}
		}
		games := map[string]*engine.Game{"ours": play(t, base, 0), "theirs": play(t, base, 0)}
		both := play(t, base, 0)
		for _, side := range []string{"ours", "theirs"} {
			for _, op := range rapid.SliceOfDistinct(rapid.SampledFrom(edits[side]), rapid.ID).Draw(t, side) {
				ok(t)(games[side].Edit(text("[{"+op+"}]"), ""))
				ok(t)(both.Edit(text("[{"+op+"}]"), ""))
			}
		}
		merged := games["ours"]
		clashes, err := merged.Internal(inside.Key).Merge(text(base), []byte(games["theirs"].Source()))
		ok(t)(err)
		same(t, nil, clashes)
		same(t, string(both.Settings()), string(merged.Settings()))
		for _, id := range []string{"A", "B", "O", "T"} {
			same(t, string(both.Get(id)), string(merged.Get(id)))
		}
	})
}

func BenchmarkMerge(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		var out strings.Builder
		for i := range count {
			fmt.Fprintf(&out, "\n  \"E%d\": { \"components\": { \"Box\": { \"speed\": 1 } } },", i)
		}
		base := "{" + out.String() + "\n}"
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				g := play(b, strings.Replace(base, ": 1", ": 2", 1), 1)
				b.StartTimer()
				ok(b)(g.Internal(inside.Key).Merge([]byte(base), []byte(strings.Replace(base, `"E9"`, `"F9"`, 1))))
			}
		})
	}
}
