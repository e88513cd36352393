package remote

import (
	"maps"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

func init() {
	maps.Copy(methods, map[string]func(*call) error{
		"diagnostics": func(c *call) error { return answer(c, c.game.Diagnostics(), nil) },
		"merge":       merge,
		"exportScene": exportScene,
	})
}

func merge(c *call) error {
	var base, theirs string
	var options struct{ Prefer ecs.JSON }
	if err := c.read(need("base", &base), need("theirs", &theirs), may("options", &options)); err != nil {
		return err
	}
	var prefer []string
	sides, _ := jsontree.Parse(string(options.Prefer))
	if sides.Given() && sides.Kind() != jsontree.Array {
		prefer = append(prefer, sides.Text())
	}
	for _, side := range sides.Items() {
		prefer = append(prefer, side.Text())
	}
	return c.announcing("reload", "", nil, func() error {
		clashes, err := c.game.Internal(key).Merge([]byte(base), []byte(theirs), prefer...)
		c.result.Pointer(&struct{ Clashes []document.Clash }{clashes})
		return err
	})
}

func exportScene(c *call) error {
	text, err := c.game.ExportScene()
	return answer(c, text, err)
}
