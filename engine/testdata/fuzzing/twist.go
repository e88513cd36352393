package fuzzing

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

// Sizes between the small and the absurd are left out: they are allowed, and only slow.
var (
	oddNumbers = strings.Fields("0 0 -0 1 -1 2 3 7 64 0.5 -0.5 1e-9 1e-160 1e-300 5e-324 1e6 -1e6 1e9 -1e9 2147483647 4294967295 " +
		"9007199254740993 9223372036854775807 1e18 3e38 1e160 1e308 -1e308")
	oddValues = strings.Fields(`null {} [] [{}] [[]] [null] "" "0" "-1" "18446744073709551615" "+Inf" "車\u0000" "{a:9}{" "-" true 0 -1`)
)

// spot is a value in a text. Its place, such as "Mesh.position[]", is shared by the values that could stand there.
type spot struct {
	node        jsontree.Node
	holder      jsontree.Node
	place, name string // name is what its members' places start with
}

func visit(at spot, each func(spot)) {
	if op := at.node.Get("op").Text(); op != "" {
		at.name = op
	}
	each(at)
	for key, value := range at.node.Members() {
		visit(spot{value, at.node, at.name + "." + key.Text(), key.Text()}, each)
	}
	var previous jsontree.Node
	for i, item := range at.node.Items() {
		inner := spot{item, at.node, at.place + "[]", at.name + "[]"}
		if i > 1 && previous.Kind() == jsontree.String && item.Kind() == jsontree.Object { // ["patch", id, component, props]
			inner.place, inner.name = previous.Text(), previous.Text()
		}
		visit(inner, each)
		previous = item
	}
}

// stock is what has been seen: the values at each place, and the members of each name.
type stock struct {
	values, members map[string][]string
	known           map[[2]string]bool
}

func newStock() *stock {
	return &stock{map[string][]string{}, map[string][]string{}, map[[2]string]bool{}}
}

func (s *stock) learn(text string) {
	const longest = 1000
	keep := func(in map[string][]string, key, text string) {
		if len(text) <= longest && !s.known[[2]string{key, text}] {
			s.known[[2]string{key, text}], in[key] = true, append(in[key], text)
		}
	}
	root, _ := jsontree.Parse(text)
	visit(spot{node: root}, func(at spot) {
		if at.node.Given() {
			keep(s.values, at.place, at.node.Raw())
		}
		for key, value := range at.node.Members() {
			keep(s.members, at.name, key.Raw()+":"+value.Raw())
		}
	})
}

// twist makes one change to a text, unless that is not JSON.
func (s *stock) twist(text string, choice uint64) string {
	root, syntax := jsontree.Parse(text)
	if syntax != nil {
		return text
	}
	// Each place is as likely as any other, so that a long list does not take all the attention.
	var places, words []string
	spots := map[string][]spot{}
	visit(spot{node: root}, func(at spot) {
		if spots[at.place] = append(spots[at.place], at); len(spots[at.place]) == 1 {
			places = append(places, at.place)
		}
		if at.node.Kind() == jsontree.String && len(at.node.Raw()) < 40 {
			words = append(words, at.node.Raw())
		} else if at.node.Kind() == jsontree.Object && at.holder.Kind() == jsontree.Object {
			words = append(words, at.node.Key().Raw())
		}
	})
	t := twister{s, rand.New(rand.NewPCG(choice, 1)), words}
	alike := spots[places[t.IntN(len(places))]]
	at := alike[t.IntN(len(alike))]
	if at.holder.Given() && t.IntN(10) == 0 {
		return without(text, at)
	}
	return text[:at.node.Start()] + t.replacement(at) + text[at.node.End():]
}

func without(text string, at spot) string {
	start := at.node.Start()
	if at.holder.Kind() == jsontree.Object {
		start = at.node.Key().Start()
	}
	return text[:start] + strings.TrimPrefix(strings.TrimSpace(text[at.node.End():]), ",") // a trailing comma is allowed
}

type twister struct {
	*stock
	*rand.Rand
	words []string // the text's own, which may be ids
}

func (t twister) anyOf(choices []string) string {
	if len(choices) == 0 {
		choices = oddValues
	}
	return choices[t.IntN(len(choices))]
}

func (t twister) replacement(at spot) string {
	switch roll := t.IntN(20); {
	case roll == 0:
		return t.anyOf(oddValues)
	case roll < 4:
		return t.anyOf(t.values[at.place])
	}
	switch at.node.Kind() {
	case jsontree.Bool:
		return strconv.FormatBool(!at.node.Bool())
	case jsontree.Number:
		if x, _ := at.node.Float(); t.IntN(3) == 0 {
			return strconv.FormatFloat([]float64{x + 1, x - 1, -x, x * 2, x / 2, x * 1.0000001}[t.IntN(6)], 'g', -1, 64)
		}
		return t.anyOf(oddNumbers)
	case jsontree.Array:
		return t.list(at)
	case jsontree.Object:
		return t.object(at)
	case jsontree.String:
		if inner := at.node.Text(); strings.HasPrefix(inner, `{"`) {
			return jsontree.Quote(t.twist(inner, t.Uint64()))
		}
	default:
	}
	return t.anyOf([][]string{t.words, t.values[at.place]}[t.IntN(2)])
}

func (t twister) list(at spot) string {
	var items []string
	for _, item := range at.node.Items() {
		items = append(items, item.Raw())
	}
	isTuple := len(items) <= 4 && at.node.At(0).Kind() == jsontree.Number
	switch roll := t.IntN(5); {
	case isTuple && roll > 0:
		items = slices.Repeat([]string{t.anyOf(oddNumbers)}, len(items))
	case roll < 2 || items == nil:
		items = slices.Insert(items, t.IntN(len(items)+1), t.anyOf(t.values[at.place+"[]"]))
	case roll == 2:
		items = slices.Insert(items, t.IntN(len(items)+1), t.anyOf(items))
	case roll == 3:
		items = items[:t.IntN(len(items))]
	default:
		t.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	}
	return "[" + strings.Join(items, ",") + "]"
}

// object gains a member that such objects have had, often with an odd value.
func (t twister) object(at spot) string {
	borrowed, syntax := jsontree.Parse("{" + t.anyOf(t.members[at.name]) + "}")
	if syntax != nil {
		return "{}"
	}
	var members []string
	for key, value := range at.node.Members() {
		if borrowed.Get(key.Text()).Kind() == jsontree.Missing {
			members = append(members, key.Raw()+":"+value.Raw())
		}
	}
	for key, value := range borrowed.Members() {
		text := value.Raw()
		if t.IntN(4) > 0 {
			text = t.replacement(spot{node: value, place: at.name + "." + key.Text(), name: key.Text()})
		}
		members = append(members, key.Raw()+":"+text)
	}
	return "{" + strings.Join(members, ",") + "}"
}
