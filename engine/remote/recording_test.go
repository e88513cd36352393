package remote_test

import (
	"encoding/json"
	"testing"

	"github.com/pitlane/pitlane/engine/remote"
)

func (s session) recording(args string) string {
	s.t.Helper()
	s.expect("recording", args, `{'result':null}`)
	for {
		var reply struct{ Result, Error json.RawMessage }
		if err := json.Unmarshal(s.Call("recordMore", nil), &reply); err != nil || reply.Error != nil {
			s.t.Fatalf("%v %s", err, reply.Error)
		} else if string(reply.Result) != "null" {
			return string(reply.Result)
		}
	}
}

func TestALateFileArrivesInAReplayWhenItDidInTheRun(t *testing.T) {
	const scene = `{"A":{"components":{"Jukebox":{"records":["a.ogg"],"later":"b.ogg"}}}}`
	played := jukeboxGame()
	s := session{remote.New(played), t}
	s.preload("http://host/s.json?v=2", scene, "http://host/a.ogg")
	s.expect("supply", "['http://host/a.ogg']\na.ogg", `null`)
	s.expect("load", scene, `'diagnostics':[]`)
	s.expect("recording", `[]`, `call keepHistory(true)`)
	s.expect("keepHistory", `[true]`, `null`)
	_ = played.Step(40)
	s.expect("supply", "['http://host/b.ogg']\nb.ogg", `null`)
	_ = played.Step(30)
	s.expect("spawn", `['B', {'components':{'Jukebox':{'records':['c.ogg']}}}]`, `'B'`)
	s.expect("supply", "['http://host/c.ogg']\nc.ogg", `null`)
	_ = played.Step(30)
	whole := s.recording(`[]`)

	for _, recording := range []string{whole, s.recording(`[{'from':20}]`), s.recording(`[{'from':50}]`)} {
		onDisk := jukeboxGame()
		onDisk.ReadFile = func(name string) ([]byte, error) { return []byte(name), nil }
		_, err := onDisk.Replay([]byte(recording), nil)
		left, _ := onDisk.Replayed()
		if err != nil || onDisk.Step(left) != nil {
			t.Fatal(err)
		}
		if _, diverged := onDisk.Replayed(); diverged != nil || onDisk.Hash() != played.Hash() {
			t.Errorf("the replay of %d ticks differs: %v", left, diverged)
		}
	}

	s = session{remote.New(jukeboxGame()), t}
	s.expect("locate", `['http://other/x/r.recording.json', true]`, `null`)
	s.expect("preload", whole, `'http://other/x/s.json'`)
	s.expect("supply", "['http://other/x/a.ogg']\na.ogg", `null`)
	s.expect("load", whole, `'diagnostics':[]`)
	s.expect("step", `[100]`, `'result':97`)
	s.expect("supply", "['http://other/x/b.ogg']\nb.ogg", `null`)
	s.expect("step", `[97]`, `'result':30`)
	s.expect("supply", "['http://other/x/c.ogg']\nc.ogg", `null`)
	s.expect("step", `[30]`, `'result':null`)
	s.expect("hash", ``, played.Hash())
	s.holds(s.Drain(), `{'notice':'replay','data':{'state':'ended','from':0,'to':100,'tick':100,'divergence':null}}`)
}

func TestRewindingLeavesAReplay(t *testing.T) {
	s := open(t)
	s.expect("replay", `{}`, `this is no recording`)
	s.expect("keepHistory", `[true]`, `null`)
	s.expect("step", `[20]`, `null`)
	s.expect("patch", `['A', 'Dial', {'level': 2}]`, `null`)
	s.expect("step", `[20]`, `null`)
	s.expect("replay", s.recording(`[]`), `'diagnostics':[]`)
	s.expect("step", `[30]`, `null`)
	s.expect("seek", `[10]`, `'result'`)
	s.holds(s.Drain(), `'state':'left'`)
	s.expect("step", `[15]`, `null`)
	s.expect("get", `['A']`, `'level':2`)
}
