package remote

import (
	"cmp"
	"errors"
	"maps"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/library"
	"github.com/pitlane/pitlane/engine/internal/recording"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// A host calls recording, and then recordMore until that gives more than null. It plays a recording with preload and
// load, or with replay in place of load to refuse a scene, and hears how that goes in "replay" notices.
func init() {
	maps.Copy(methods, map[string]func(*call) error{
		"recording":  startRecording,
		"recordMore": recordMore,
		"replay":     replay,
	})
}

func startRecording(c *call) (err error) {
	span := struct {
		From, To int `range:"0.."`
	}{-1, -1}
	if err := c.read(may("range", &span)); err != nil {
		return err
	}
	_, shelf := c.files.Files()
	path, _, _ := strings.Cut(shelf.Base(), "?")
	if path = path[strings.LastIndexByte(path, '/')+1:]; !strings.HasSuffix(path, ".json") {
		path = "" // the scene has no file
	}
	c.recordMore, err = recording.HostOf(c.game).Export(span.From, span.To, path)
	return err
}

func recordMore(c *call) (err error) {
	const ticks = 15
	if c.recordMore == nil {
		return errors.New("no recording is being made")
	}
	for range ticks {
		if c.result.Bytes, err = c.recordMore(); c.result.Bytes != nil || err != nil {
			c.recordMore = nil
			break
		}
	}
	return err
}

// preload asks for the files of a scene. For a recording it asks for those of its scene, and gives the URL that their
// names start from; for a scene it gives nothing. A recording with no URL of its own takes the running scene's files.
func preload(c *call) error {
	text, base := c.raw, c.nextBase
	if recording.Is(jsontree.View(text)) {
		r, err := recording.Read(document.TextOf(text))
		if err != nil {
			c.result.Text(base)
			return nil //nolint:nilerr // load refuses it
		}
		_, running := c.files.Files()
		if text = []byte(r.Scene); !c.nextIsOwn {
			base = cmp.Or(running.Base(), base)
		} else if r.Path != "" {
			base = library.Resolve(base, r.Path)
		}
		c.result.Text(base)
	}
	c.files.Preload(text, base)
	return nil
}

func load(c *call) error {
	if recording.Is(jsontree.View(c.raw)) {
		return replay(c)
	}
	return c.answerScene(c.game.Load(c.raw))
}

func replay(c *call) error {
	diagnostics, err := c.game.Replay(c.raw, nil)
	if left, _ := c.game.Replayed(); err == nil && left > 0 {
		c.game.Resume()
	}
	return c.answerScene(diagnostics, err)
}

func (s *Session) tellReplay(status recording.Status) {
	s.notify("replay", func(out *schema.Encoder) {
		out.Key("state").Text(status.State)
		out.Key("from").Int(status.From)
		out.Key("to").Int(status.To)
		out.Key("tick").Int(status.Tick)
		d := status.Divergence
		if out.Key("divergence"); d == nil {
			out.Raw("null")
			return
		}
		out.Object(func() {
			out.Key("tick").Int(d.Tick)
			out.Key("entity").Text(d.Entity)
			out.Key("field").Text(d.Field)
			if d.Expected != "" {
				out.Key("expected").Raw(d.Expected)
			}
			if d.Actual != "" {
				out.Key("actual").Raw(d.Actual)
			}
			out.Key("message").Text(d.Message)
		})
	})
}
