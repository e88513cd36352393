package remote_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/remote"
)

type dial struct{ Level float64 }

type session struct {
	*remote.Session
	t *testing.T
}

func open(t *testing.T) session {
	r := engine.NewRegistry()
	engine.Define(r, engine.Component[dial]{
		Name: "Dial",
		Update: func(w *ecs.World) {
			for _, d := range ecs.Each[dial](w) {
				if d.Level > 10 {
					panic("too loud")
				}
			}
		},
		Draw: func(f *engine.Frame) { f.Warn("no needle") },
	})
	s := session{remote.New(engine.New(r)), t}
	s.expect("load", `{'A':{'components':{'Dial':{'level':1}}}}`, `'diagnostics':[]`)
	return s
}

func (s session) holds(got []byte, want string) {
	s.t.Helper()
	if want = strings.ReplaceAll(want, "'", `"`); !json.Valid(got) || !strings.Contains(string(got), want) {
		s.t.Errorf("got %s\nwant JSON with %s", got, want)
	}
}

func (s session) expect(method, args, want string) {
	s.t.Helper()
	s.holds(s.Call(method, []byte(strings.ReplaceAll(args, "'", `"`))), want)
}

func TestMethodsAnswerInJSON(t *testing.T) {
	s := open(t)
	for _, c := range [][3]string{
		{"entities", ``, `{'result':['A']}`},
		{"get", `['B']`, `{'result':null}`},
		{"spawn", `[null, {'tags': ['x'], 'components': {'Dial': {}}}]`, `{'result':'entity-1'}`},
		{"patch", `['entity-1', 'Dial', {'level': 2}]`, `{'result':null}`},
		{"query", `[{'tag': 'x'}]`, `'components':{'Dial':{'level':2}}}]}`},
		{"query", `[{'tags': 'x'}]`, `filter has no field \'tags\'; did you mean \'tag\'?`},
		{"despawn", `['entity-1']`, `{'result':true}`},
		{"step", `[]`, `{'result':null}`},
		{"step", `[2]`, `{'result':null}`},
		{"setTimeScale", `[0.5]`, `{'result':null}`},
		{"pause", `[]`, `{'result':null}`},
		{"stats", `[]`, `{'tick':3,'paused':true,'timeScale':0.5,'entities':1,'pools':{}`},
		{"describe", `[]`, `{'name':'Dial','help':'','priority':0,'props':[{'name':'level','type':'number','default':0}]`},
		{"settings", `[]`, `'input':{'drives':false}`},
		{"undo", `[]`, `{'result':false}`},
	} {
		s.expect(c[0], c[1], c[2])
	}
	if s.Pending() {
		t.Errorf("nothing was subscribed to or edited, but there is %s", s.Drain())
	}
}

func TestWrongArgumentsAreNamed(t *testing.T) {
	s := open(t)
	for _, c := range [][3]string{
		{"fly", `[]`, `there is no method`},
		{"get", `[]`, `get needs its argument \"id\"`},
		{"get", `[3]`, `get: id must be text, not 3`},
		{"step", `[1.5]`, `step: n must be a whole number`},
		{"step", `[1e12]`, `at most 1000000 ticks`},
		{"query", `['Dial']`, `query: filter must be an object`},
		{"set", `['A', 'Dial', 'level']`, `set needs its argument \"value\"`},
		{"set", `['A', 'Dial', 'level', 'high']`, `level must be a number`},
		{"edit", `[{}]`, `'error'`},
		{"emit", `[`, `the arguments of emit cannot be read`},
		{"reload", `{'A': 3}`, `'diagnostics':[{'severity':'error','line':1,'column':7`},
	} {
		s.expect(c[0], c[1], c[2])
	}
}

func TestOverlappingPatternsSendAnEventOnce(t *testing.T) {
	s := open(t)
	s.expect("subscribe", `[['a.b.c', 'a.*', 'a.b.*', 'a.*', 'tick']]`, `null`)
	s.expect("emit", `['a.b.c', {'n': 1}]`, `null`)
	s.expect("emit", `['other']`, `null`)
	s.expect("subscribe", `[['*', 'tick']]`, `null`)
	s.Advance(1.0 / 60)
	s.holds(s.Drain(), `[{'event':'a.b.c','tick':0,'data':{'n':1}},{'event':'tick','tick':1,'data':{'tick':1}}]`)
}

func TestOnlyAChangeOfTextIsAnnounced(t *testing.T) {
	s := open(t)
	const op = `{'op':'set','id':'A','component':'Dial','prop':'level','value':2}`
	s.expect("edit", `[[`+op+`], {'gesture': 'drag'}]`, `{'result':{'diagnostics':[]}}`)
	s.expect("set", `['A', 'Dial', 'level', 2]`, `{'result':{'diagnostics':[]}}`)
	s.holds(s.Drain(), `[{'notice':'change','data':{'cause':'edit','gesture':'drag','edits':[`+op+`]}}]`)
	s.expect("undo", `[]`, `{'result':true}`)
	s.holds(s.Drain(), `'cause':'undo','edits':[{'op':'text','text':'{\'A\'`)
}

func TestAnUnechoedReloadLeavesOutOnlyTheTextThatWasSent(t *testing.T) {
	s := open(t)
	s.expect("reloadUnechoed", `{'B':{'components':{}}}`, `'diagnostics':[]`)
	s.holds(s.Drain(), `[{'notice':'change','data':{'cause':'reload','edits':[{'op':'text'}]}}]`)
	s.expect("reloadUnechoed", "\xff\xfe{\x00}\x00", `'diagnostics':[]`)
	s.holds(s.Drain(), "'edits':[{'op':'text','text':'\uFEFF{}'}]")
	s.expect("reload", `{}`, `'diagnostics':[]`)
	s.holds(s.Drain(), `'edits':[{'op':'text','text':'{}'}]`)
}

func TestFaultsAndWarningsBecomeNotices(t *testing.T) {
	s := open(t)
	s.expect("patch", `['A', 'Dial', {'level': 11}]`, `null`)
	for range 2 {
		s.Advance(0.1)
		s.Draw(1)
	}
	s.holds(s.Drain(), `[{'notice':'error','data':{'message':'the Dial system failed at tick 1: too loud','system':'Dial'}},`+
		`{'notice':'warning','data':{'message':'no needle'}}]`)
}

func TestASnapshotIsRestoredFromAnObjectOrItsText(t *testing.T) {
	s := open(t)
	var reply struct{ Result json.RawMessage }
	if err := json.Unmarshal(s.Call("snapshot", nil), &reply); err != nil {
		t.Fatal(err)
	}
	hash := string(s.Call("hash", nil))
	for _, form := range []any{reply.Result, string(reply.Result)} {
		args, _ := json.Marshal([]any{form})
		s.expect("preloadSaved", string(args), `null`)
		for range 2 { // the world that was made ahead serves once
			s.expect("step", `[5]`, `null`)
			s.expect("restore", string(args), `null`)
			s.expect("hash", `[]`, hash)
		}
	}
}
