package remote_test

import (
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/remote"
)

// jukebox counts the ticks in which it has its record, and from tick 3 wants another.
type jukebox struct {
	Records []string `asset:"sound"`
	Later   string
	Playing string
	Ticks   int
}

func jukeboxGame() *engine.Game {
	r := engine.NewRegistry()
	engine.Define(r, engine.Component[jukebox]{Name: "Jukebox", Update: func(w *ecs.World) {
		for _, j := range ecs.Each[jukebox](w) {
			src := j.Records[0]
			if w.Tick() >= 3 && j.Later != "" {
				src = j.Later
			}
			if data, _ := engine.BytesOf(w, src); data != nil {
				j.Playing, j.Ticks = string(data), j.Ticks+1
			}
		}
	}})
	return engine.New(r)
}

func (s session) expectFetches(urls ...string) {
	s.t.Helper()
	var got []string
	for _, rest := range strings.Split(string(s.Drain()), `"fetch","data":{"url":"`)[1:] {
		got = append(got, rest[:strings.IndexByte(rest, '"')])
	}
	if strings.Join(got, " ") != strings.Join(urls, " ") {
		s.t.Errorf("it asked for %q, want %q", got, urls)
	}
}

func (s session) preload(url, scene string, fetches ...string) {
	s.t.Helper()
	s.expect("locate", `['`+url+`']`, `null`)
	s.expect("preload", scene, `null`)
	s.expectFetches(fetches...)
}

func TestFetchedFilesGiveTheHashOfFilesOnADisk(t *testing.T) {
	const scene = `{"A":{"components":{"Jukebox":{"records":["a.ogg","./a.ogg"],"later":"b.ogg"}}}}`
	native := jukeboxGame()
	native.ReadFile = func(name string) ([]byte, error) { return []byte(name), nil }
	if _, err := native.Load([]byte(scene)); err != nil || native.Step(10) != nil {
		t.Fatal(err)
	}

	s := session{remote.New(jukeboxGame()), t}
	s.preload("http://host/s.json", scene, "http://host/a.ogg")
	s.expect("preloading", ``, `true`)
	s.expect("supply", "['http://host/a.ogg']\na.ogg", `null`)
	s.expect("preloading", ``, `false`)
	s.expect("load", scene, `'diagnostics':[]`)
	s.expect("step", `[10]`, `'result':7`)
	s.expectFetches("http://host/b.ogg")
	s.expect("supply", "['http://host/b.ogg']\nb.ogg", `null`)
	s.expect("step", `[7]`, `'result':null`)
	s.expect("get", `['A']`, `'playing':'b.ogg','ticks':9`)
	s.expect("hash", ``, native.Hash())
}

func TestFilesLastAsLongAsTheyAreNeeded(t *testing.T) {
	naming := func(records string) string { return `{'A':{'components':{'Jukebox':{'records':[` + records + `]}}}}` }
	s := session{remote.New(jukeboxGame()), t}
	s.preload("http://host/s.json", naming(`'a','b'`), "http://host/a", "http://host/b")
	s.expect("supply", "['http://host/a']\nA", `null`)
	s.expect("supply", "['http://host/b','it is gone']", `null`)
	s.expect("load", naming(`'a','b'`), `did not load: it is gone`)
	s.expect("restart", ``, `null`)
	s.expectFetches()

	s.preload("http://host/sub/s.json", naming(`'../a'`))
	s.expect("load", naming(`'../a'`), `'diagnostics':[]`)
	s.expect("supply", "['http://host/b']\nlate", `null`)
	s.expect("files", ``, `{'urls':['http://host/a'],'refused':[]}`)
	s.Drain()

	s.expect("relocate", `['http://host/x/y/s.json']`, `null`)
	s.expectFetches("http://host/x/a")
	s.expect("supply", "['http://host/x/a','it is gone']", `null`)
	s.expect("files", ``, `'refused':[{'src':'../a','cause':'it is gone'}]`)
	s.expect("step", ``, `null`)
	s.expect("get", `['A']`, `'playing':'A'`)
	s.expect("set", `['A','Jukebox','records',['c']]`, `'result'`)
	s.expect("files", ``, `'refused':[]`)
}
