package remote

import (
	"bytes"
	"errors"
	"maps"

	"github.com/pitlane/pitlane/engine/internal/library"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// The host fetches a game's files. Each "fetch" notice has a "url", which it answers with supply, once or again
// whenever the file changes. Before load it calls locate and preload, and waits for as long as preloading is true.
func init() {
	maps.Copy(methods, map[string]func(*call) error{
		"locate":     func(c *call) error { return c.read(need("url", &c.nextBase), may("isOwn", &c.nextIsOwn)) },
		"preload":    preload,
		"preloading": func(c *call) error { return answer(c, c.files.Preloading(), nil) },
		"relocate":   relocate,
		"supply":     supply,
		"files":      listFiles,
	})
}

func (s *Session) fetch(url string) ([]byte, error) {
	s.notify("fetch", func(out *schema.Encoder) { out.Key("url").Text(url) })
	return nil, library.ErrLater
}

func relocate(c *call) error {
	var url string
	if err := c.read(need("url", &url)); err != nil {
		return err
	}
	return c.files.Rebase(url)
}

// supply takes a line of JSON, [url] or [url, failure], and then the file's bytes.
func supply(c *call) error {
	var url, cause string
	var data []byte
	c.raw, data, _ = bytes.Cut(c.raw, []byte{'\n'})
	if err := c.read(need("url", &url), may("failure", &cause)); err != nil {
		return err
	}
	if cause != "" {
		return c.game.Supply(url, nil, errors.New(cause))
	}
	return c.game.Supply(url, data, nil)
}

// listFiles gives the "urls" in use, and why each new version that was "refused" is not.
func listFiles(c *call) error {
	all, _ := c.files.Files()
	c.result.Object(func() {
		c.result.Key("urls").Texts(all.URLs())
		c.result.Key("refused").Array(func() {
			for _, entry := range c.files.Refused() {
				c.result.Object(func() {
					c.result.Key("src").Text(entry.Src)
					c.result.Key("cause").Text(entry.Refused.Error())
				})
			}
		})
	})
	return nil
}

// stepUntilWaiting runs ticks, and stops after one that asks for a file, so that the file can arrive where it would
// if it were read at once. The result is how many are left, if any are.
func (c *call) stepUntilWaiting(ticks int) error {
	for _, shelf := c.files.Files(); ; {
		now, before := min(ticks, 1), c.game.Tick()
		err := c.game.Step(now)
		if err == nil && now > 0 && c.game.Tick() == before && shelf.Waiting() { // a replay holds its tick for a file
			c.result.Int(ticks)
			return nil
		} else if err != nil || ticks == now {
			return err
		}
		if ticks--; shelf.Waiting() {
			c.result.Int(ticks)
			return nil
		}
	}
}
