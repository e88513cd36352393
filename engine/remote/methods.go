package remote

import (
	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/internal/textf"
	"github.com/pitlane/pitlane/engine/scene"
)

var methods = map[string]func(*call) error{
	"load":     load,
	"reload":   reload,
	"restart":  func(c *call) error { return c.game.Restart() },
	"source":   func(c *call) error { return answer(c, c.game.Source(), nil) },
	"settings": func(c *call) error { return c.answerJSON(c.game.Settings(), nil) },
	"describe": func(c *call) error { return c.answerJSON(c.game.Registry().Describe(), nil) },

	"reloadUnechoed": func(c *call) error { c.keepsText = true; return reload(c) },

	"subscribe": subscribe,
	"emit":      emit,

	"entities": func(c *call) error { return answer(c, c.game.Entities(), nil) },
	"get":      get,
	"query":    query,
	"stats":    func(c *call) error { return answer(c, c.game.Stats(), nil) },
	"hash":     func(c *call) error { return answer(c, c.game.Hash(), nil) },

	"set":  set,
	"edit": edit,
	"undo": func(c *call) error { return travel(c, c.game.Undo) },
	"redo": func(c *call) error { return travel(c, c.game.Redo) },

	"spawn":   spawn,
	"despawn": despawn,
	"patch":   patch,

	"pause":        func(c *call) error { c.game.Pause(); return nil },
	"resume":       func(c *call) error { c.game.Resume(); return nil },
	"step":         step,
	"setTimeScale": setTimeScale,

	"reduceMotion": reduceMotion,

	"snapshot": func(c *call) error { return c.answerJSON(c.game.Snapshot(), nil) },
	"restore":  func(c *call) error { return withSnapshot(c, c.game.Restore) },

	"preloadSaved": func(c *call) error { return withSnapshot(c, c.files.PreloadSaved) },
}

func (c *call) answerScene(diagnostics []scene.Diagnostic, err error) error {
	settings := c.game.Settings()
	c.result.Object(func() {
		c.result.Raw(string(settings[1 : len(settings)-1]))
		c.result.Key("diagnostics")
		c.result.Pointer(&diagnostics)
	})
	return err
}

// announcing runs a change to the document, and gives a change notice if the text differs after it.
// Without edits, the notice carries the whole text.
func (c *call) announcing(cause, gesture string, edits []byte, change func() error) error {
	before := c.game.Stats().Revision
	err := change()
	if c.game.Stats().Revision == before {
		return err
	}
	c.notify("change", func(out *schema.Encoder) {
		out.Key("cause").Text(cause)
		if gesture != "" {
			out.Key("gesture").Text(gesture)
		}
		if edits != nil {
			out.Key("edits").Raw(string(edits))
			return
		}
		out.Key("edits").Array(func() {
			out.Object(func() {
				out.Key("op").Text("text")
				if source := c.game.Source(); !c.keepsText || !jsontree.Same(source, jsontree.View(c.raw)) {
					out.Key("text").Text(source)
				}
			})
		})
	})
	return err
}

func reload(c *call) error {
	return c.announcing("reload", "", nil, func() error { return c.answerScene(c.game.Reload(c.raw)) })
}

func travel(c *call, step func() (bool, error)) error {
	return c.announcing(c.name, "", nil, func() error {
		moved, err := step()
		return answer(c, moved, err)
	})
}

func set(c *call) error {
	var id, component, prop string
	var value []byte
	if err := c.read(need("id", &id), need("component", &component), need("prop", &prop), need("value", &value)); err != nil {
		return err
	}
	return c.edit(document.SetOps(id, component, prop, string(value)), "")
}

func edit(c *call) error {
	var ops []byte
	var options struct{ Gesture string }
	if err := c.read(need("ops", &ops), may("options", &options)); err != nil {
		return err
	}
	return c.edit(ops, options.Gesture)
}

func (c *call) edit(ops []byte, gesture string) error {
	return c.announcing("edit", gesture, ops, func() error {
		notes, err := c.game.Edit(ops, gesture)
		return answer(c, struct{ Diagnostics []scene.Diagnostic }{notes}, err)
	})
}

func subscribe(c *call) error {
	var patterns []string
	err := c.read(need("patterns", &patterns))
	if err == nil {
		c.subscribe(patterns)
	}
	return err
}

func emit(c *call) error {
	var name string
	var data []byte
	if err := c.read(need("name", &name), may("data", &data)); err != nil {
		return err
	}
	return c.game.Emit(name, data)
}

func get(c *call) error {
	var id string
	err := c.read(need("id", &id))
	return c.answerJSON(c.game.Get(id), err)
}

func query(c *call) error {
	var filter struct{ Tag, Component string }
	if err := c.read(may("filter", &filter)); err != nil {
		return err
	}
	return c.answerJSON(c.game.Query(filter.Tag, filter.Component))
}

func spawn(c *call) error {
	var id string
	var entity []byte
	if err := c.read(may("id", &id), need("entity", &entity)); err != nil {
		return err
	}
	id, err := c.game.Spawn(id, entity)
	return answer(c, id, err)
}

func despawn(c *call) error {
	var id string
	if err := c.read(need("id", &id)); err != nil {
		return err
	}
	removed, err := c.game.Despawn(id)
	return answer(c, removed, err)
}

func patch(c *call) error {
	var id, component string
	var props []byte
	if err := c.read(need("id", &id), need("component", &component), need("props", &props)); err != nil {
		return err
	}
	return c.game.Patch(id, component, props)
}

func step(c *call) error {
	const mostTicks = 1_000_000 // a page can do nothing else meanwhile
	ticks := 1
	if err := c.read(may("n", &ticks)); err != nil {
		return err
	}
	if ticks > mostTicks {
		return textf.Errorf("step takes at most %d ticks at a time, not %d", mostTicks, ticks)
	}
	return c.stepUntilWaiting(ticks)
}

func setTimeScale(c *call) error {
	var scale float64
	if err := c.read(need("scale", &scale)); err != nil {
		return err
	}
	return c.game.SetTimeScale(scale)
}

func reduceMotion(c *call) error {
	var reduced bool
	err := c.read(need("reduced", &reduced))
	c.game.SetReducedMotion(reduced)
	return err
}

func withSnapshot(c *call, use func([]byte) error) error {
	var snapshot []byte
	if err := c.read(need("snapshot", &snapshot)); err != nil {
		return err
	}
	if snapshot[0] == '"' { // as it comes out of storage
		node, _ := jsontree.Parse(jsontree.View(snapshot))
		snapshot = []byte(node.Text())
	}
	return use(snapshot)
}
