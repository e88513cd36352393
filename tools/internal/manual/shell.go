package manual

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Command is one program and its arguments, in a block of shell.
type Command struct {
	Place string
	Words []string
}

var (
	commentOrRedirection = regexp.MustCompile(`(^|\s)#.*|\s>\s*\S+`)
	separator            = regexp.MustCompile(` && | \| |\n`)
)

// Split gives the words of each command in some lines of shell. No quoted word may hold a space.
func Split(lines string) (commands [][]string) {
	for _, command := range separator.Split(commentOrRedirection.ReplaceAllString(lines, "\n"), -1) {
		if words := strings.Fields(strings.ReplaceAll(command, "'", "")); len(words) > 0 {
			commands = append(commands, words)
		}
	}
	return commands
}

// spellings are the ways to start Pitlane's own programs from source.
var spellings = map[string]string{
	"./tools/pitlane": "pitlane", ".": "pitlane", "./tools/serve": "pitlane serve", "./tools/play": "play", "./play": "play",
}

// Commands returns the commands of the sh blocks, with "pitlane" or "play" in place of a "go run" that starts one.
func Commands(t testing.TB) (commands []Command) {
	t.Helper()
	for _, block := range Blocks(t, "sh") {
		for _, words := range Split(block.Text) {
			if len(words) > 2 && words[0] == "go" && words[1] == "run" && spellings[words[2]] != "" {
				words = slices.Concat(strings.Fields(spellings[words[2]]), words[3:])
			}
			commands = append(commands, Command{block.Place(), words})
		}
	}
	return commands
}
