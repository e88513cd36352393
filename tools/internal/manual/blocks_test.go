package manual

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// checkers says where the blocks of each language are run.
var checkers = map[string]string{
	"json":    "json_test.go",
	"jsonc":   "json_test.go",
	"go":      "this file",
	"sh":      "this file, and manual_test.go in ../command and ../../play/desktop",
	"console": "../command/manual_test.go",
	"html":    "web/tests/manual.spec.js",
	"js":      "web/tests/manual.spec.js",
	"css":     "web/tests/manual.spec.js",
	"http":    "web/tests/manual.spec.js",
	"ts":      "web/tests/ship-dist.spec.js",
}

// notRun has the start of each block that nothing runs, and why.
var notRun = map[string]string{
	"scene text → document":                     "a diagram",
	"meshes[0].primitives[0].attributes.NORMAL": "samples of the messages that engine/asset/broken_test.go provokes",
}

func TestEveryBlockIsChecked(t *testing.T) {
	for _, page := range Pages(t) {
		for _, block := range page.Blocks {
			starts := func(start string) bool { return strings.HasPrefix(block.Text, start) }
			if checkers[block.Language] == "" && !slices.ContainsFunc(slices.Collect(maps.Keys(notRun)), starts) {
				t.Errorf("%s: nothing checks a block of %q; use one of %v", block.Place(), block.Language, slices.Sorted(maps.Keys(checkers)))
			}
		}
	}
}

func TestEachGoBlockIsAnExcerptOfAnExampleOrTheStarter(t *testing.T) {
	indentation := regexp.MustCompile(`(?m)^\t+`)
	var compiled strings.Builder
	for _, text := range Files(t, regexp.MustCompile(`example_test\.go$|/example/\w+\.go$|/starter/template/\w+\.go\.tmpl$`)) {
		compiled.WriteString(indentation.ReplaceAllString(text, ""))
	}
	for _, block := range Blocks(t, "go") {
		if !strings.Contains(compiled.String(), "\n"+indentation.ReplaceAllString(block.Text, "")) {
			t.Errorf("%s: no example_test.go has these lines:\n%s", block.Place(), block.Text)
		}
	}
}

func TestShellLinesNameWhatExists(t *testing.T) {
	makefile := Files(t, regexp.MustCompile(`^Makefile$`))["Makefile"]
	inTheTree := regexp.MustCompile(`^(\./|(components|engine|scenes|tools|web)/)`)
	for _, command := range Commands(t) {
		switch program := command.Words[0]; program {
		case "make":
			if !strings.Contains(makefile, "\n"+command.Words[1]+":") {
				t.Errorf("%s: the Makefile has no target %s", command.Place, command.Words[1])
			}
		case "pitlane", "play", "go", "node", "npm", "cd", "grep", "mkdir":
		default:
			t.Errorf("%s: nothing checks a line that runs %s", command.Place, program)
		}
		for _, word := range command.Words {
			if inTheTree.MatchString(word) && !exists(strings.TrimSuffix(word, "...")) {
				t.Errorf("%s: there is no %s", command.Place, word)
			}
		}
	}
}
