package command

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/tools/internal/manual"
)

// The desktop window's help is tested in its own package, since this one links no Ebitengine.
func TestEveryCommandHasHelpWithExamples(t *testing.T) {
	names := []string{""}
	for _, c := range slices.Concat(commands, modelCommand.children) {
		names = append(names, c.name)
	}
	for _, name := range names {
		help := pitlane(t, name+" --help", "")
		_, examples, _ := strings.Cut(help.stdout, "\nExamples:\n")
		if help.status != 0 || help.stderr != "" || !strings.Contains(help.stdout, "Usage: pitlane "+name) || !strings.Contains(examples, "pitlane "+name) {
			t.Errorf("%s --help: %+v", name, help)
		}
		for _, line := range []string{name + " -h", "help " + name, "help " + name + " --help", strings.Replace(name+" -h", "model", "model help", 1)} {
			if got := pitlane(t, line, ""); got != help {
				t.Errorf("pitlane %s: %+v", line, got)
			}
		}
		for _, words := range manual.Split(examples) {
			parses(t, name+" --help", words)
		}
	}

	for line, example := range map[string]string{
		"node tools/bench/run.js --help":   "Examples:\n  node tools/bench/run.js",
		"node tools/screenshots/run.js -h": "Examples:\n  node tools/screenshots/run.js",
		"make help":                        "Examples:\n  make ",
	} {
		words := strings.Fields(line)
		cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
		cmd.Dir = manual.Root
		if help, err := cmd.Output(); err != nil || !strings.Contains(string(help), example) {
			t.Errorf("%s: %v\n%s", line, err, help)
		}
	}
}

// ship-dist.spec.js and ship-install.spec.js check the versions of released binaries.
func TestABinaryFromACheckoutClaimsNoVersion(t *testing.T) {
	for _, word := range versionWords {
		if got := pitlane(t, word, ""); got != (result{stdout: "pitlane (devel)\n"}) {
			t.Errorf("pitlane %s: %+v", word, got)
		}
	}
}
