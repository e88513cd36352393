package jsontree

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tailscale/hujson"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// Defaults, which the command line overrides.
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "2000")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

func pick[T any](t *rapid.T, options ...T) T { return rapid.SampledFrom(options).Draw(t, "") }

func randomText(t *rapid.T, depth int) string {
	gap := func() string { return pick(t, "", "", " ", "\n  ", "\r\n\t", " /* c */", " // c\n") }
	brackets := pick(t, "{}", "{}", "[]", "")
	if depth == 0 || brackets == "" {
		return pick(t, "1", "1.0", "-2.5e-3", "true", "false", "null", `""`, `"//"`, `"車\n\u00e9\ud83d\ude97\ud800\/"`)
	}
	var parts []string
	for _, key := range rapid.Permutation([]string{"a", "b", `\u0063`, "d"}).Draw(t, "")[:pick(t, 0, 1, 2, 3)] {
		part := gap()
		if brackets == "{}" {
			part += `"` + key + `"` + gap() + ":" + gap()
		}
		parts = append(parts, part+randomText(t, depth-1)+gap())
	}
	if parts != nil && pick(t, false, true) {
		parts = append(parts, "")
	}
	return brackets[:1] + strings.Join(parts, ",") + gap() + brackets[1:]
}

func mustParse(t tester, text string) Node {
	t.Helper()
	node, err := Parse(text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return node
}

// plainValue reads a node through its accessors, into what encoding/json would give.
func plainValue(n Node) any {
	switch n.Kind() {
	case Object:
		members := map[string]any{}
		for key, value := range n.Members() {
			members[key.Text()] = plainValue(value)
		}
		return members
	case Array:
		items := []any{}
		for _, item := range n.Items() {
			items = append(items, plainValue(item))
		}
		return items
	case Number:
		x, _ := n.Float()
		return x
	case String:
		return n.Text()
	case Bool:
		return n.Bool()
	default:
		return nil
	}
}

func checkMeans(t tester, text string, want any) {
	t.Helper()
	standard, err := hujson.Standardize([]byte(text))
	var got any
	if err == nil {
		err = json.Unmarshal(standard, &got)
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("%s\nmeans %v (%v), want %v", text, got, err, want)
	}
}

func checkAgainstOracle(t tester, text string) {
	t.Helper()
	node, err := Parse(text)
	if err != nil && (err.Offset < 0 || err.Offset+err.Length > len(text)) {
		t.Fatalf("%+v lies outside %q", *err, text)
	}
	// The oracle knows no BOM or depth limit, takes invalid UTF-8, and ends a comment only at \n.
	if !utf8.ValidString(text) || strings.Count(text, "[")+strings.Count(text, "{") > MaxDepth ||
		strings.ContainsAny(strings.ReplaceAll(text, "\r\n", ""), "\r\uFEFF\u2028\u2029") {
		return
	}
	standard, oracleErr := hujson.Standardize([]byte(text + "\n"))
	if (err == nil) != (oracleErr == nil) {
		t.Fatalf("%q: got %v, the oracle %v", text, err, oracleErr)
	}
	if err == nil && json.Unmarshal(standard, new(any)) == nil { // not for 1e999
		for _, form := range []string{text + "\n", node.Compact(), Inline(node), DetectStyle(text).Format(node, "")} {
			checkMeans(t, form, plainValue(node))
		}
	}
}

func TestParseAgreesWithTheOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := randomText(t, 3)
		checkAgainstOracle(t, text)
		at := rapid.IntRange(0, len(text)-1).Draw(t, "at")
		checkAgainstOracle(t, text[:at]+pick(t, "", ",", "0", `"`, `\`, "/", "}", "]", "e", "\x00")+text[at+pick(t, 0, 1):])
	})
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`{"a":[1,-0.5e+3,"\ud83d\ude97",],/* c */} // c`, "\uFEFF[]", "[1e999]", "[01]", `"\u+123"`, "/*", "{\x00", strings.Repeat("[", 65)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { checkAgainstOracle(t, text) })
}

func TestUpdateReachesAnyValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := randomText(t, 3)
		old, value, style := mustParse(t, text), mustParse(t, randomText(t, 3)), DetectStyle(text)
		checkMeans(t, Apply(text, style.Update(old, value)), plainValue(value))
		if splices := style.Update(old, mustParse(t, old.Compact())); splices != nil {
			t.Fatalf("the same value gives %v", splices)
		}
	})
}

func TestInsertAddsOneMember(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := randomText(t, 2)
		root, value := mustParse(t, text), mustParse(t, randomText(t, 2))
		for _, next := range root.Members() {
			want := plainValue(root).(map[string]any)
			want["new"] = plainValue(value)
			checkMeans(t, Apply(text, []Splice{DetectStyle(text).Insert(root, next, Member{"new", value})}), want)
		}
	})
}

func TestSyntaxErrorsNameTheFix(t *testing.T) {
	for text, want := range map[string]string{
		`{“a”: 1}`:              `1: replace curly quotes with straight ones: "`,
		`{'a': 1}`:              "1: use double quotes",
		`{a: 1}`:                "1: put text in double quotes",
		`{"a": 1,5}`:            "8: write decimals with a point, not a comma",
		`{"a": True}`:           "6: write it in lower case: true",
		`{"a": 2m}`:             "6: write it like 0.5, -12 or 1e-3, without a unit",
		`{"a": "c:\x"}`:         `9: write \\ for a backslash, or / in a path`,
		`[1,,2]`:                "3: remove this comma",
		`[1] /* c`:              "4: close it with */",
		`{"a": [1`:              "8: close every { and [; the file may be cut off",
		"<html>":                "0: this looks like HTML, not JSON",
		"[\"\xe9\"]":            "2: save the file as UTF-8",
		strings.Repeat("[", 65): "64: flatten this value",
	} {
		if _, err := Parse(text); err == nil || fmt.Sprint(err.Offset, ": ", err.Suggestion) != want {
			t.Errorf("%s: got %#v, want %s", text, err, want)
		}
	}
	mustParse(t, strings.Repeat("[", MaxDepth)+strings.Repeat("]", MaxDepth))
}

func TestRepeatedKeys(t *testing.T) {
	text := `{"x":[{"a":1,"\u0061":2}]`
	for i := range 40 {
		text += fmt.Sprintf(`,"k%d":{"a":1}`, i)
	}
	var found []string
	mustParse(t, text+`,"k1":0,"k39":0}`).RepeatedKeys(func(key Node) { found = append(found, key.Text()) })
	if got := fmt.Sprint(found); got != "[k1 k39 a]" {
		t.Errorf("got %s", got)
	}
}

func TestWriterRoundTrips(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, x := rapid.String().Draw(t, "text"), rapid.Float64().Draw(t, "x")
		var w Writer
		w.Object(func() {
			w.Key(text).Array(func() {
				w.Text(text)
				w.Float(x)
				w.Float(math.NaN())
			})
		})
		checkMeans(t, string(w.Bytes), map[string]any{text: []any{text, x, nil}})
	})
}
