package schema

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

type crate struct {
	Weapon string `default:"gun" options:"gun,rocket"`
	Rounds int8   `default:"5"`
}

type van struct {
	HitRadius float64 `default:"2.5" range:"0..10" alias:"radius"`
	Exit      geom.Vec3
	Paint     struct {
		Color geom.Color `default:"[1,0,0]"`
	}
	Stock  []crate        `default:"[{'rounds':30}]"`
	Prices map[string]int `default:"{'gun':1}"`
	timer  float64
}

const vanDefaults = `{"hitRadius":2.5,"exit":[0,0,0],"paint":{"color":[1,0,0]},"stock":[{"weapon":"gun","rounds":30}],"prices":{"gun":1}}`

func decodeVan(t *testing.T, mode Mode, text string) (*van, *Decoder) {
	t.Helper()
	node, err := jsontree.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	v, d := For[van]().New().Interface().(*van), &Decoder{Mode: mode}
	d.Into("Van", node, v)
	return v, d
}

func TestDecodeOverDefaults(t *testing.T) {
	for text, change := range map[string][2]string{
		`null`:                          {},
		`{"hitRadius":null}`:            {},
		`{"radius":3}`:                  {"2.5", "3"},
		`{"radius":3,"hitRadius":null}`: {"2.5", "3"},
		`{"hitRadius":null,"radius":3}`: {"2.5", "3"},
		`{"exit":{"y":2}}`:              {"[0,0,0]", "[0,2,0]"},
		`{"paint":{"color":[0,2,0]}}`:   {"[1,0,0]", "[0,2,0]"},
		`{"stock":[{}]}`:                {"30", "5"},
		`{"prices":{"a":2}}`:            {`{"gun":1}`, `{"a":2,"gun":1}`},
	} {
		v, d := decodeVan(t, Authored, text)
		if got, want := string(Encode(v)), strings.Replace(vanDefaults, change[0], change[1], 1); got != want || d.Err() != nil {
			t.Errorf("%s: got %s (%v), want %s", text, got, d.Err(), want)
		}
	}
}

func TestProblems(t *testing.T) {
	for _, c := range []struct {
		mode       Mode
		text, want string
		fails      bool
	}{
		{Authored, `{"hitRadius":"2,5"}`, `Van.hitRadius must be a number, not the text "2,5"; remove the quotes, and write decimals with a point`, true},
		{Authored, `{"hitRadius":1e999}`, `Van.hitRadius must be a finite number, not 1e999; use a smaller one`, true},
		{Authored, `{"stock":[{"rounds":1.5}]}`, `Van.stock.0.rounds must be a whole number, not 1.5; round it`, true},
		{Authored, `{"stock":[{"rounds":200}]}`, `Van.stock.0.rounds must be a whole number that fits in 8 bits, not 200; use a smaller one`, true},
		{Authored, `{"paint":{"color":[-1,0,0]}}`, `Van.paint.color.r must be at least 0, not -1; the nearest allowed value is 0`, true},
		{Authored, `{"exit":{"X":1}}`, `Van.exit has no part "X"; its parts are x, y, z`, true},
		{Authored, `{"HitRadius":1}`, `Van has no prop "HitRadius"; did you mean "hitRadius"?`, false},
		{Authored, `{"timer":1}`, `Van has no prop "timer"; its props are hitRadius, exit, paint, stock, prices`, false},
		{Authored, `{"radius":1,"hitRadius":2}`, `"radius" is another spelling of "hitRadius", which is given too and wins; remove one of them`, false},
		{Payload, `{"extra":1}`, "<nil>", false},
		{Payload, `{"hitRadus":1}`, `Van has no field "hitRadus"; did you mean "hitRadius"?`, true},
		{Exact, `{"gone":1,"hitRadius":10}`, "<nil>", false},
		{Exact, `{"hitRadius":11}`, "Van.hitRadius must be from 0 to 10, not 11; the nearest allowed value is 10", true},
	} {
		if _, d := decodeVan(t, c.mode, c.text); fmt.Sprint(d.Err()) != c.want || d.Failed != c.fails {
			t.Errorf("%s: got %v (failed: %v), want %s", c.text, d.Err(), d.Failed, c.want)
		}
	}
}

func TestExactKeepsStateAndEveryFloat(t *testing.T) {
	for _, x := range []float64{math.Copysign(0, -1), math.Inf(-1), 0.1, 5e-324} {
		e := Encoder{Exact: true}
		e.Pointer(&van{timer: x})
		v, d := decodeVan(t, Exact, strings.Replace(string(e.Bytes), `"stock":[]`, `"stock":[{}]`, 1))
		if math.Float64bits(v.timer) != math.Float64bits(x) || len(v.Prices) != 0 || d.Err() != nil {
			t.Errorf("%s came back as %+v (%v)", e.Bytes, v, d.Err())
		}
	}
}

func TestCopiesAreIndependent(t *testing.T) {
	vanType := For[van]()
	original, copied := vanType.New().Elem(), reflect.New(vanType.Go).Elem()
	vanType.Copy(copied, original)
	if !vanType.Equal(original, copied) {
		t.Error("a copy differs")
	}
	v := copied.Addr().Interface().(*van)
	v.Stock[0].Rounds, v.Prices["gun"] = 1, 9
	if got := string(Encode(original.Addr().Interface().(*van))); got != vanDefaults || vanType.Equal(original, copied) {
		t.Errorf("changing a copy made the original %s", got)
	}
}

func TestDescribe(t *testing.T) {
	var e Encoder
	e.Props(For[struct {
		VanEntityID string  `ref:"entity" required:"true"`
		VX          float64 `default:"1" range:"0.." slider:"0..5" unit:"m/s" help:"Speed."`
		Tags        []string
	}]())
	const want = `[{"name":"vanEntityId","type":"string","default":"","ref":"entity","required":true},` +
		`{"name":"vx","type":"number","default":1,"help":"Speed.","unit":"m/s","min":0,"slider":[0,5]},` +
		`{"name":"tags","type":"list","items":{"type":"string"},"default":[]}]`
	if string(e.Bytes) != want {
		t.Errorf("got %s", e.Bytes)
	}
}

func TestBadDeclarationsPanicWithTheCause(t *testing.T) {
	type tree struct{ Children []tree }
	for want, compile := range map[string]func() *Type{
		"float32 cannot be saved": For[struct{ X float32 }],
		"contains itself":         For[tree],
		"write a range as": For[struct {
			X int `range:"1-2"`
		}],
		`"when" names "shape", which is not another prop`: For[struct {
			X int `when:"shape=box"`
		}],
		`is written as "shape=box,ball"`: For[struct {
			X int `when:"shape"`
		}],
		`a value of "when" must be`: For[struct {
			X     int    `when:"shape=bax"`
			Shape string `default:"box" options:"box,ball"`
		}],
		"its default must be from 0 to 1": For[struct {
			X int `range:"0..1" default:"2"`
		}],
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %q, want %q", got, want)
				}
			}()
			compile()
		}()
	}
}

func TestExactQuotesNegativeZero(t *testing.T) {
	e := Encoder{Exact: true}
	e.Pointer(&geom.Vec3{Y: math.Copysign(0, -1)})
	if got := string(e.Bytes); got != `[0,"-0",0]` {
		t.Errorf("got %s", got)
	}
}

func TestAPropAppliesWhileItsConditionAndItsObjectsHold(t *testing.T) {
	type lamp struct {
		Beam struct {
			Blinks bool
			Rate   float64 `when:"blinks=true"`
		} `when:"kind=spot,torch"`
		Kind  string
		Power float64
		Hum   float64 `when:"power!=0"`
	}
	for text, want := range map[string]string{
		`{"beam":{"blinks":true}}`:                "kind power",
		`{"kind":"spot","power":2}`:               "beam.blinks kind power hum",
		`{"kind":"torch","beam":{"blinks":true}}`: "beam.blinks beam.rate kind power",
	} {
		node, _ := jsontree.Parse(text)
		value := For[lamp]().New()
		new(Decoder).Into("Lamp", node, value.Interface())
		var applying []string
		for _, prop := range For[lamp]().Props {
			if prop.Applies(value.Elem()) {
				applying = append(applying, prop.Path)
			}
		}
		if got := strings.Join(applying, " "); got != want {
			t.Errorf("%s: %s apply, want %s", text, got, want)
		}
	}
	var e Encoder
	e.Props(For[lamp]())
	for _, want := range []string{`"when":{"prop":"kind","values":["spot","torch"]}`, `"when":{"prop":"power","values":[0],"not":true}`} {
		if !strings.Contains(string(e.Bytes), want) {
			t.Errorf("no %s in %s", want, e.Bytes)
		}
	}
}
