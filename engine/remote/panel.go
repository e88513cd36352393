package remote

import (
	"maps"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/access"
)

func init() {
	maps.Copy(methods, map[string]func(*call) error{
		"inspect":   inspect,
		"patchAll":  patchAll,
		"profile":   profile,
		"markSaved": markSaved,
	})
}

type scopeArgument struct {
	Component string
	IDs       ecs.Optional[[]string] `name:"ids"`
}

func (a scopeArgument) scope() access.Scope {
	if !a.IDs.Set {
		return access.Scope{Component: a.Component}
	}
	return access.Scope{Component: a.Component, IDs: append([]string{}, a.IDs.Value...)} // an empty list is not "all"
}

func inspect(c *call) error {
	var where scopeArgument
	var options access.InspectOptions
	if err := c.read(may("scope", &where), may("options", &options)); err != nil {
		return err
	}
	return c.answerJSON(c.game.Internal(key).Inspect(where.scope(), options))
}

func patchAll(c *call) error {
	var where scopeArgument
	var props []byte
	if err := c.read(need("scope", &where), need("props", &props)); err != nil {
		return err
	}
	count, err := c.game.Internal(key).PatchAll(where.scope(), props)
	return answer(c, count, err)
}

func profile(c *call) error {
	var on bool
	if err := c.read(need("on", &on)); err != nil {
		return err
	}
	return c.answerJSON(c.game.Internal(key).Profile(on), nil)
}

func markSaved(c *call) error {
	var text ecs.Optional[string]
	if err := c.read(may("text", &text)); err != nil {
		return err
	}
	if !text.Set {
		return c.game.Internal(key).MarkSaved(nil)
	}
	return c.game.Internal(key).MarkSaved(append([]byte{}, text.Value...))
}
