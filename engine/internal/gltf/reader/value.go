package reader

import (
	"math"
	"strconv"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/textf"
)

type node = jsontree.Node

const (
	largest  = 1e30          // leaves room to spare in a float32
	required = math.MinInt32 // as a fallback: there is none
)

func itoa(n int) string { return strconv.Itoa(n) }

func refuse(format string, values ...any) { panic(refusal(textf.Sprintf(format, values...))) }

// fail refuses the file because of the member key of at or, with no key, because of at itself.
func (f *file) fail(at node, key, format string, values ...any) {
	place := f.place(at)
	if key != "" {
		place += "." + key
	}
	if place == "" {
		place = ".the file"
	}
	refuse("%s: %s", place[1:], textf.Sprintf(format, values...))
}

// place finds the path of a value, such as ".meshes[2].primitives[0]". Keeping paths would slow every good file.
func (f *file) place(target node) (path string) {
	for at := f.root; target.Given() && at != target; {
		holder, start := at, target.Start()
		for key, value := range holder.Members() {
			if value.End() > start {
				path, at = path+"."+key.Text(), value
				break
			}
		}
		for i, item := range holder.Items() {
			if item.End() > start {
				path, at = path+"["+itoa(i)+"]", item
				break
			}
		}
		if at == holder {
			break
		}
	}
	return path
}

// spend adds to a total, and refuses the file if that passes its limit.
func (f *file) spend(total *int, amount, limit int, at node, what string) {
	if *total += amount; *total > limit {
		f.fail(at, "", "the model is over the limit of %d %s", limit, what)
	}
}

// get returns a member of an object. Whatever is absent has no members.
func (f *file) get(object node, key string) node {
	if object.Given() && object.Kind() != jsontree.Object {
		f.fail(object, "", "expected an object, found %s", object.Describe())
	}
	count := 0
	for name, value := range object.Members() {
		if len(name.Raw()) <= maxSpelling && name.Text() == key {
			return value
		}
		f.spend(&count, 1, maxMembers, object, "members in an object")
	}
	return node{}
}

func (f *file) extension(object node, name string) node {
	return f.get(f.get(object, "extensions"), name)
}

// list returns the items of a member, which may be absent.
func (f *file) list(object node, key string) []node {
	value := f.get(object, key)
	if value.Given() && value.Kind() != jsontree.Array {
		f.fail(object, key, "expected a list, found %s", value.Describe())
	}
	count := 0
	f.spend(&count, value.Len(), maxEntries, value, "entries in a list")
	items := make([]node, count)
	for i, item := range value.Items() {
		items[i] = item
	}
	return items
}

// number returns a member that lies in lo..hi or, with no key, the value itself.
func (f *file) number(at node, key string, fallback, lo, hi float64) float64 {
	value := at
	if key != "" {
		value = f.get(at, key)
	}
	if !value.Given() && fallback != required {
		return fallback
	}
	if value.Kind() == jsontree.Number {
		f.spend(new(int), len(value.Raw()), maxSpelling, value, "digits in a number")
	}
	number, ok := value.Float()
	if !ok || number < lo || number > hi {
		f.fail(at, key, "expected a number from %g to %g, found %s", lo, hi, value.Describe())
	}
	return number
}

// factor returns a member that belongs in 0..1. Exporters overshoot, so it is clamped rather than refused.
func (f *file) factor(object node, key string, fallback float64) float64 {
	return geom.Clamp(f.number(object, key, fallback, -largest, largest), 0, 1)
}

// whole is number for counts, offsets and indices.
func (f *file) whole(at node, key string, fallback int) int {
	number := f.number(at, key, float64(fallback), 0, math.MaxUint32)
	if number != math.Floor(number) {
		f.fail(at, key, "expected a whole number, found %g", number)
	}
	return int(number)
}

// numbers overwrites values, which are the defaults, with a member that is a list of as many numbers.
func (f *file) numbers(object node, key string, values ...float64) []float64 {
	if value := f.get(object, key); value.Given() {
		items := f.list(object, key)
		if len(items) != len(values) {
			f.fail(object, key, "expected %d numbers, found %s", len(values), value.Describe())
		}
		for i, item := range items {
			values[i] = f.number(item, "", required, -largest, largest)
		}
	}
	return values
}

func vec(v []float64) geom.Vec3 { return geom.Vec3{X: v[0], Y: v[1], Z: v[2]} }

func color(v []float64, scale float64) geom.Color {
	return geom.Color{R: max(v[0], 0), G: max(v[1], 0), B: max(v[2], 0)}.Scale(scale)
}

// table is a list that others refer to by index, with what has been made of each entry so far.
type table struct {
	name    string
	entries []node
	made    []any
}

func (f *file) index(t *table, object node, name string) {
	t.name, t.entries = name, f.list(object, name)
	t.made = make([]any, len(t.entries))
}

// refer returns the entry of t that a member or, with no key, the value itself gives the index of.
func (f *file) refer(t *table, at node, key string) (entry node, index int) {
	index = f.whole(at, key, required)
	if index >= len(t.entries) {
		f.fail(at, key, "index %d is out of range: %s has %d entries", index, t.name, len(t.entries))
	}
	if entry = t.entries[index]; entry.Kind() != jsontree.Object {
		f.fail(at, key, "%s[%d] is not an object", t.name, index)
	}
	return entry, index
}

// once is refer for an entry that is read by build the first time, and shared after that.
func (f *file) once(t *table, at node, key string, build func(f *file, entry node) any) any {
	entry, index := f.refer(t, at, key)
	if t.made[index] == nil {
		t.made[index] = build(f, entry)
	}
	return t.made[index]
}
