package manual

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/files"
	"github.com/pitlane/pitlane/engine/model"
	"github.com/pitlane/pitlane/tools/internal/script"
)

// jsonKinds tell what a block is by how it starts, and give a fragment its surroundings. The first that fits counts.
var jsonKinds = []struct {
	start, around string
	check         func(text string) error
}{
	{`\{"tick"`, `%s`, deliver},
	{`\[`, `%s`, build},
	{`\{"op": "cylinder"`, `[%s]`, build},
	{`\{"op"`, `[{"op": "material", "material": 2, "color": [0, 0, 0]}, {"op": "cube", "object": "tire", "size": [1, 1, 1]}, %s]`, build},
	{`\{\s*"name": "\w+",\s*"hint"`, `{"Game": {"components": {"SpaceGolfDirector": {"levels": [%s]}}}}`, play},
	{`\{`, `%s`, play},
	{`"\w+":\s*\{\s*"(components|tags)"`, `{%s}`, play},
	{`"`, `{"Entity": {"components": {%s}}}`, play},
}

func TestEachJSONBlockRunsWithNoWarning(t *testing.T) {
	for _, block := range Blocks(t, "json", "jsonc") {
		err := errors.New("it is of no known kind")
		for _, kind := range jsonKinds {
			if regexp.MustCompile("^" + kind.start).MatchString(block.Text) {
				err = kind.check(fmt.Sprintf(kind.around, block.Text))
				break
			}
		}
		if err != nil {
			t.Errorf("%s: %v", block.Place(), err)
		}
	}
}

// standIns are shipped files in place of those that a reader would bring.
var standIns = map[string]string{
	"models/truck.glb": "models/saloon.model.json", "walker.glb": "models/lantern.model.json", "theme.mp3": "sounds/blip.wav",
}

func play(scene string) error {
	game := engine.New(components.Registry())
	defer game.Close()
	shipped := files.In(os.DirFS(filepath.Join(Root, "scenes")), ".")
	game.ReadFile = func(name string) ([]byte, error) { return shipped(cmp.Or(standIns[name], name)) }
	var warnings []string
	game.OnWarning = func(message string) { warnings = append(warnings, message) }
	diagnostics, err := game.Load([]byte(scene))
	for _, diagnostic := range diagnostics {
		warnings = append(warnings, diagnostic.Message)
	}
	if err == nil {
		err = game.Step(10)
	}
	if err == nil && len(warnings) > 0 {
		err = errors.New(strings.Join(warnings, "; "))
	}
	return err
}

func build(operations string) error {
	document, err := model.Read([]byte(operations))
	if err != nil {
		return err
	}
	if warnings := document.Check().Warnings; len(warnings) > 0 {
		return errors.New(warnings[0].Message)
	}
	_, err = document.DraftGLB()
	return err
}

func deliver(lines string) error {
	events, err := script.Read("-", strings.NewReader(lines))
	game := engine.New(components.Registry())
	defer game.Close()
	if err == nil {
		_, err = game.Load([]byte("{}"))
	}
	for _, event := range events {
		err = errors.Join(err, game.Emit(event.Name, event.Data))
	}
	return err
}
