package remote

import (
	"maps"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/journal"
)

func init() {
	maps.Copy(methods, map[string]func(*call) error{
		"keepHistory": keepHistory,
		"timeline":    timeline,
		"seek":        seek,
		"loop":        loop,
		"trace":       trace,
		"paths":       paths,
		"work":        work,
	})
}

func (c *call) rewinder() journal.Rewinder { return journal.RewinderOf(c.game) }

func keepHistory(c *call) error {
	var on bool
	err := c.read(need("on", &on))
	if err == nil {
		c.rewinder().KeepHistory(on)
	}
	return err
}

func timeline(c *call) error {
	t, out := c.rewinder().Timeline(), c.result
	out.Object(func() {
		out.Key("keeping").Bool(t.Keeping)
		out.Key("paused").Bool(t.Paused)
		out.Key("rewound").Bool(t.Rewound)
		out.Key("first").Int(t.First)
		out.Key("last").Int(t.Last)
		out.Key("tick").Int(t.Tick)
		out.Key("bytes").Int(t.Bytes)
		out.Key("limit").Int(t.Limit)
		if out.Key("loop"); t.Loop.To > t.Loop.From {
			out.Pointer(&t.Loop)
		} else {
			out.Raw("null")
		}
		if out.Key("working"); t.Working < 1 {
			out.Float(t.Working)
		} else {
			out.Raw("null")
		}
		out.Key("marks")
		out.Pointer(&t.Marks)
	})
	return nil
}

func seek(c *call) error {
	var tick int
	if err := c.read(need("tick", &tick)); err != nil {
		return err
	}
	arrived, err := c.rewinder().Seek(tick)
	return answer(c, arrived, err)
}

func loop(c *call) error {
	var span ecs.Optional[struct {
		From, To int `required:"true"`
	}]
	if err := c.read(may("range", &span)); err != nil {
		return err
	} else if !span.Set {
		c.rewinder().EndLoop()
		return nil
	}
	return c.rewinder().Loop(span.Value.From, span.Value.To)
}

func trace(c *call) error {
	var id string
	err := c.read(may("id", &id))
	if err == nil {
		c.rewinder().Trace(id)
	}
	return err
}

func paths(c *call) error {
	p, out := c.rewinder().Paths(), c.result
	if p.ID == "" {
		return nil
	}
	out.Object(func() {
		out.Key("id").Text(p.ID)
		out.Key("from").Int(p.From)
		out.Key("to").Int(p.To)
		out.Key("before")
		out.Pointer(&p.Before)
		out.Key("after")
		out.Pointer(&p.After)
	})
	return nil
}

// work is for a host that waits for a seek or for the paths, and may be drawing no frames.
func work(c *call) error {
	seeking, working, err := c.rewinder().Work()
	c.result.Object(func() {
		c.result.Key("seeking").Bool(seeking)
		c.result.Key("working").Bool(working)
	})
	return err
}
