package remote

import (
	"maps"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

func init() {
	maps.Copy(methods, map[string]func(*call) error{
		"outline": func(c *call) error { return c.answerJSON(c.game.Internal(key).Outline(), nil) },
		"stop":    func(c *call) error { return c.game.Internal(key).Stop() },
		"select":  selectEntities,
		"pick":    pick,
		"view":    view,
		"setView": setView,
	})
}

func selectEntities(c *call) error {
	var ids []string
	err := c.read(need("ids", &ids))
	if err == nil {
		c.game.Select(ids)
	}
	return err
}

func pick(c *call) error {
	var x, y float64
	if err := c.read(need("x", &x), need("y", &y)); err != nil {
		return err
	}
	id, err := c.game.Pick(x, y)
	if id == "" {
		return err
	}
	return answer(c, id, err)
}

func view(c *call) error {
	var options struct{ Brief bool }
	if err := c.read(may("options", &options)); err != nil {
		return err
	}
	return c.answerJSON(c.game.Internal(key).View(options.Brief))
}

type freeCamera struct {
	Eye    geom.Vec3 `required:"true"`
	Target geom.Vec3 `required:"true"`
	FOV    float64
}

func setView(c *call) error {
	var camera ecs.Optional[freeCamera]
	if err := c.read(may("camera", &camera)); err != nil {
		return err
	} else if !camera.Set {
		return c.game.SetView(nil)
	}
	return c.game.SetView(&render.Camera{Eye: camera.Value.Eye, Target: camera.Value.Target, FOV: camera.Value.FOV})
}
