package recording

import (
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/stable"
	"github.com/pitlane/pitlane/engine/internal/textf"
)

// A checkpoint is [tick, row…], with a row of [id, packed, values?] for each entity that has changed since the last.
// packed has six digits for each changed field: two of its number, and four of its value's digest.
const (
	digits       = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
	numberDigits = 2
	digestDigits = 4
	cellDigits   = numberDigits + digestDigits
	mostNumbered = 1 << (6 * numberDigits)
	// valueBytes is what a checkpoint may spend on writing values in full, where a digest would do.
	valueBytes = 256
)

func appendDigits(text []byte, number, count int) []byte {
	for count--; count >= 0; count-- {
		text = append(text, digits[number>>(6*count)&63])
	}
	return text
}

// digest is the low 24 bits of FNV-1a, with the high 8 folded in.
func digest(value string) string {
	hash := fnv.New32a()
	hash.Write([]byte(value))
	sum := hash.Sum32()
	return string(appendDigits(nil, int((sum^sum>>24)&0xffffff), digestDigits))
}

// guess finds the value behind a digest if it is a plain one, as flags and counts are.
func guess(wanted string) string {
	plain := []string{"true", "false", "null", `""`, "[]", "-1"}
	for n := range 1001 {
		plain = append(plain, strconv.Itoa(n))
	}
	if at := slices.IndexFunc(plain, func(value string) bool { return digest(value) == wanted }); at >= 0 {
		return plain[at]
	}
	return ""
}

func writeCheckpoint(tick int, changes []change, numbers map[field]int) string {
	inFull, left := make([]bool, len(changes)), valueBytes
	for _, positions := range [...]bool{true, false} {
		for i, c := range changes {
			cost := len(c.String()) + len(c.after)
			if (c.field == field{path: "position"}) == positions && cost <= left || numbers[c.field] >= mostNumbered {
				inFull[i], left = true, left-cost
			}
		}
	}
	var w jsontree.Writer
	w.Array(func() {
		w.Int(tick)
		for i := 0; i < len(changes); {
			id, packed, values := changes[i].entity, []byte(nil), jsontree.Writer{}
			for ; i < len(changes) && changes[i].entity == id; i++ {
				if c := changes[i]; inFull[i] {
					values.Key(c.String()).Raw(c.after)
				} else {
					packed = append(appendDigits(packed, numbers[c.field], numberDigits), digest(c.after)...)
				}
			}
			w.Array(func() {
				w.Text(id)
				if w.Text(string(packed)); values.Bytes != nil {
					w.Raw("{" + string(values.Bytes) + "}")
				}
			})
		}
	})
	return string(w.Bytes)
}

// cell is what a checkpoint says of one field of one entity. It has a value or a digest.
type cell struct {
	entity        string
	number        int
	value, digest string
}

// eachCell reads a checkpoint. If that is damaged, it returns the place.
func (r *Recording) eachCell(checkpoint jsontree.Node, visit func(cell)) (damaged jsontree.Node) {
	for i, row := range checkpoint.Items() {
		if i == 0 {
			continue
		}
		id, packed := row.At(0).Text(), row.At(1).Text()
		if !fits(row, "sso") && !fits(row, "ss") || len(packed)%cellDigits != 0 || strings.Trim(packed, digits) != "" {
			return row
		}
		for key, value := range row.At(2).Members() {
			var w jsontree.Writer
			canonical(&w, value)
			number, known := r.numbers[key.Text()]
			if !known {
				return key
			}
			visit(cell{entity: id, number: number, value: string(w.Bytes)})
		}
		for ; packed != ""; packed = packed[cellDigits:] {
			number := strings.IndexByte(digits, packed[0])<<6 | strings.IndexByte(digits, packed[1])
			if number >= len(r.fields) {
				return row
			}
			visit(cell{entity: id, number: number, digest: packed[numberDigits:cellDigits]})
		}
	}
	return damaged
}

// Divergence is the first place where a replay is not the run that was recorded.
type Divergence struct {
	// Tick is that of the checkpoint, or of an input that was refused.
	Tick int
	// Entity is empty for the world's own state.
	Entity, Field string
	// Expected and Actual are JSON. Expected is empty if the recording has only a digest of it.
	Expected, Actual string
	Message          string
}

// difference is a field that is not as it was recorded.
type difference struct {
	change
	digest string // stands for before, which is the expected value, if that is empty
}

func (d difference) name() string {
	return strings.TrimPrefix(d.entity+" "+d.String(), " ")
}

// differences compares the world that w has just looked at, and what changed in it, with a checkpoint.
func (r *Recording) differences(checkpoint jsontree.Node, w *watcher, changes []change) (found []difference) {
	type place struct {
		entity string
		field
	}
	listed, differs := map[place]bool{}, map[place]bool{}
	differ := func(d difference) {
		// The fields of a part that is missing, or that should be, say nothing more.
		if !differs[place{d.entity, field{part: d.part}}] && !differs[place{entity: d.entity}] {
			found, differs[place{d.entity, d.field}] = append(found, d), true
		}
	}
	var lastJSON string
	var lastNode jsontree.Node
	r.eachCell(checkpoint, func(c cell) {
		f, e := r.fields[c.number], w.now.byID[c.entity]
		if listed[place{c.entity, f}] {
			return // each repeat could cost a parse of the whole part
		}
		p, has := e.part(f.part)
		actual := strconv.FormatBool(has)
		switch {
		case e == nil && f != field{}:
			f, c.value = field{}, "true"
		case !has && c.entity == "":
			return // this engine has no such resource
		case !has && f.path != "":
			f.path, c.value = "", "true"
		case f.path != "":
			at := slices.IndexFunc(p.leaves, func(l leaf) bool { return l.path == f.path })
			if at < 0 {
				return // this engine has no such field
			}
			if p.json != lastJSON {
				lastJSON, lastNode = p.json, parsed(p.json)
			}
			actual = p.leaves[at].in(p.kind, lastNode)
		}
		listed[place{c.entity, f}] = true
		if c.value != actual && (c.value != "" || c.digest != digest(actual)) {
			differ(difference{change{c.entity, f, c.value, actual}, c.digest})
		}
	})
	for _, c := range changes {
		if _, known := r.numbers[c.String()]; known && !listed[place{c.entity, c.field}] {
			differ(difference{change: c})
		}
	}
	// Whether an entity is there and where it is say the most, so they come first.
	rank := map[string]int{}
	for i, e := range w.now.entities {
		rank[e.id] = i - len(w.now.entities)
	}
	stable.Sort(found, func(a, b difference) int {
		if a.entity != b.entity {
			return rank[a.entity] - rank[b.entity]
		}
		return min(r.numbers[a.String()], 2) - min(r.numbers[b.String()], 2)
	})
	return found
}

func diverged(tick, agreed int, found []difference) *Divergence {
	const mostNamed, longest = 4, 200
	first := found[0]
	if first.before == "" {
		first.before = guess(first.digest)
	}
	show := func(value string) string {
		if len(value) > longest {
			return jsontree.Shorten(value)
		}
		return value
	}
	message := textf.Sprintf("the run diverges at the checkpoint of tick %d, having agreed at tick %d: %s is %s, ",
		tick, agreed, first.name(), show(first.after))
	if first.before == "" {
		message += "which is not what was recorded"
	} else {
		message += "but was recorded as " + show(first.before)
	}
	for i, other := range found[1:] {
		if i == mostNamed {
			message += textf.Sprintf(" and %d more", len(found)-1-mostNamed)
			break
		} else if i == 0 {
			message += ". Also different: " + other.name()
		} else {
			message += ", " + other.name()
		}
	}
	return &Divergence{tick, first.entity, first.String(), first.before, first.after, message}
}
