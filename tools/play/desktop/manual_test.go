package desktop

import (
	"io"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/tools/internal/manual"
)

func TestTheExamplesInTheHelpAndTheManualParse(t *testing.T) {
	commands := manual.Commands(t)
	for _, flag := range []string{"-h", "--help"} {
		var help strings.Builder
		status := execute(nil, []string{flag}, &help, io.Discard)
		_, examples, _ := strings.Cut(help.String(), "\nExamples:\n")
		if status != 0 || !strings.HasPrefix(examples, "  play ") {
			t.Errorf("play %s: status %d, and %q", flag, status, help.String())
		}
		for _, words := range manual.Split(examples) {
			commands = append(commands, manual.Command{Place: flag, Words: words})
		}
	}
	for _, command := range commands {
		if command.Words[0] != "play" {
			continue
		}
		if _, err := parseOptions(command.Words[1:], io.Discard); err != nil {
			t.Errorf("%s: %v", command.Place, err)
		}
	}
}
