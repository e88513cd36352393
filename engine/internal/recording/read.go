// Package recording reads, writes and verifies recordings. docs/recordings.md describes the format.
//
// A checkpoint holds no hash of the world, which any new field would change. It lists the fields that changed since the
// last one, by name, and a replay must change those to the same values and no others that the recording knows of.
package recording

import (
	"math/bits"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/journal"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/textf"
	"github.com/pitlane/pitlane/engine/scene"
)

const (
	format  = "pitlane-recording"
	version = 1

	// MaxTicks is the length of the longest recording.
	MaxTicks = 1_000_000
	lastTick = 1 << 52
	// A few bytes of text can ask for far more of memory, or for a download.
	maxFiles, maxFields, longestName = 1 << 16, 1 << 16, 256

	overSize = "the recording is over the size limit of 64 MiB"
	remake   = "the file is damaged; export it again"
)

// Recording is a recording whose every part has been checked.
type Recording struct {
	From, To int
	// Path is the URL of the scene's file, relative to the recording. It may be empty.
	Path  string
	Scene string
	// Start is a snapshot, or nil if the run starts by loading the scene.
	Start []byte
	// Loaded is the kind and the name of each file that the snapshot's world could count on, named by a prop or not.
	Loaded [][2]string
	// Arrivals are the inputs that are a file's first arrival.
	Arrivals []journal.Entry

	text        string
	start       jsontree.Node
	inputs      []jsontree.Node
	fields      []field
	numbers     map[string]int // of the fields, by their names
	checkpoints []jsontree.Node
}

// Is tells a recording, even a damaged one, from a scene or any other JSON.
func Is(text string) bool {
	if text = jsontree.FromUTF16(text, scene.MaxBytes); !mentions(text, `"`+format+`"`) {
		return false
	}
	root, syntax := jsontree.Parse(text)
	return syntax != nil || root.Get("format").Text() == format
}

// mentions is [strings.Contains] for every scene that is loaded. In wasm that hashes each byte, while this mostly
// looks at one in len(phrase): any occurrence must cover one of them. The phrase has at most 32 bytes.
func mentions(text, phrase string) bool {
	var places [256]uint32 // for each byte, a bit for each place in the phrase that holds it
	for i := range len(phrase) {
		places[phrase[i]] |= 1 << i
	}
	for at := len(phrase) - 1; at < len(text); at += len(phrase) {
		for set := places[text[at]]; set != 0; set &= set - 1 {
			if start := at - bits.TrailingZeros32(set); text[start] == phrase[0] && strings.HasPrefix(text[start:], phrase) {
				return true
			}
		}
	}
	return false
}

// Read checks a recording. Its error is a *[scene.Error], with the place of the first fault.
func Read(text string) (*Recording, error) {
	if text = jsontree.FromUTF16(text, scene.MaxBytes); len(text) > scene.MaxBytes {
		return nil, &scene.Error{Diagnostics: []scene.Diagnostic{{Severity: "error", Message: overSize}}}
	}
	root, syntax := jsontree.Parse(text)
	if syntax != nil {
		fix := syntax.Suggestion
		if fix == "" || strings.HasSuffix(fix, "cut off") {
			fix = "the file is damaged or cut off"
		}
		return nil, refusal(text, syntax.Offset, "the recording cannot be read: "+syntax.Message, fix)
	}
	r := reader{Recording: &Recording{text: text, numbers: map[string]int{}}, root: root}
	r.read()
	return r.Recording, r.err
}

// BadStart places the reason that the snapshot cannot be restored.
func (r *Recording) BadStart(cause error) error {
	return refusal(r.text, r.start.Start(), "the recording cannot start: "+cause.Error(), "")
}

// InScene rewrites remarks on a recording's scene, whose lines are not those of the recording's file.
func InScene(remarks []scene.Diagnostic) (placed []scene.Diagnostic) {
	for _, d := range remarks {
		if d.Line > 0 {
			d.Message = textf.Sprintf("at %d:%d of the recording's scene, %s", d.Line, d.Column, d.Message)
		}
		placed = append(placed, scene.Diagnostic{Severity: d.Severity, Message: d.Message, Suggestion: d.Suggestion})
	}
	return placed
}

func refusal(text string, offset int, message, suggestion string) error {
	at := jsontree.StartOf(text)
	at.MoveTo(text, offset)
	return &scene.Error{Diagnostics: []scene.Diagnostic{
		{Severity: "error", Line: at.Line, Column: at.Column, Message: message, Suggestion: suggestion},
	}}
}

type reader struct {
	*Recording
	root jsontree.Node
	err  error
}

func (r *reader) fail(node jsontree.Node, message, suggestion string) {
	if node.Kind() == jsontree.Missing {
		node = r.root
	}
	if r.err == nil {
		r.err = refusal(r.text, node.Start(), message, suggestion)
	}
}

func (r *reader) need(ok bool, node jsontree.Node, name, want string) {
	if !ok && r.err == nil {
		r.fail(node, "the recording's "+name+" must be "+want+", not "+node.Describe(), remake)
	}
}

// within reports whether all is well so far, with a count that keeps to its limit.
func (r *reader) within(count, most int, node jsontree.Node, what string) bool {
	if count > most {
		r.fail(node, textf.Sprintf("the recording is over the limit of %d %s", most, what), "")
	}
	return r.err == nil
}

func (r *reader) member(object jsontree.Node, name string, kind jsontree.Kind) jsontree.Node {
	node := object.Get(name)
	r.need(node.Kind() == kind, node, `"`+name+`"`, [...]string{"a text", "a list", "an object"}[kind-jsontree.String])
	return node
}

func (r *reader) whole(node jsontree.Node, name string, least, most int) int {
	x, _ := node.Float()
	if node.Kind() != jsontree.Number || x < float64(least) || x > float64(most) || x != float64(int(x)) {
		r.need(false, node, name, textf.Sprintf("a whole number from %d to %d", least, most))
		return least
	}
	return int(x)
}

func (r *reader) read() {
	root := r.root
	if root.Get("format").Text() != format {
		r.fail(root, `this is no recording: it lacks "format": "`+format+`"`, "")
	}
	if found, _ := root.Get("version").Float(); found > version {
		r.fail(root.Get("version"), textf.Sprintf("the recording is of version %v, and this Pitlane reads up to %d", found, version), "use a newer one")
	}
	r.whole(root.Get("version"), `"version"`, 1, version)
	r.From = r.whole(root.Get("from"), `"from"`, 0, lastTick)
	r.To = r.whole(root.Get("to"), `"to"`, r.From, r.From+MaxTicks)
	source := r.member(root, "scene", jsontree.Object)
	r.Path, r.Scene = source.Get("path").Text(), r.member(source, "text", jsontree.String).Text()
	if r.From > 0 || root.Get("start").Given() {
		if start := r.member(root, "start", jsontree.Object); r.err == nil {
			r.start, r.Start = start, []byte(start.Raw())
			r.whole(start.Get("clock").Get("tick"), "starting tick", r.From, r.From)
		}
	}
	for _, file := range root.Get("files").Items() {
		r.need(fits(file, "ss"), file, "file", "a kind and a name")
		if !r.within(len(r.Loaded)+1, maxFiles, file, "files") {
			return
		}
		r.Loaded = append(r.Loaded, [2]string{file.At(0).Text(), file.At(1).Text()})
	}
	r.readInputs(r.member(root, "inputs", jsontree.Array))
	r.readFields(r.member(root, "fields", jsontree.Array))
	r.readCheckpoints(r.member(root, "checkpoints", jsontree.Array))
}

func (r *reader) readInputs(list jsontree.Node) {
	tick, size := r.From+1, len(r.Scene)
	for _, row := range list.Items() {
		tick = r.whole(row.At(0), "next input's tick", tick, r.To+1)
		in, ok := readInput(row)
		if ok && in.Kind == journal.Text {
			ok = in.head >= 0 && in.tail >= 0 && in.head <= size && in.tail <= size-in.head
			size = in.head + len(in.Data) + in.tail
		}
		if !ok {
			r.fail(row, "the recording cannot have the input "+jsontree.Shorten(row.Raw()), remake)
		}
		r.inputs, r.Arrivals = append(r.inputs, row), append(r.Arrivals, FirstArrivals([]journal.Entry{in.Entry})...)
		if !r.within(len(r.Arrivals), maxFiles, row, "files") {
			return
		}
	}
}

func (r *reader) readFields(list jsontree.Node) {
	for _, names := range list.Items() {
		r.need(names.Kind() == jsontree.Array, names, "fields", "lists of names")
		var f field
		for i, name := range names.Items() {
			r.need(name.Kind() == jsontree.String, name, "field", "a name")
			if !r.within(len(r.fields)+1, maxFields, name, "fields") || !r.within(len(name.Text()), longestName, name, "bytes in a field's name") {
				return
			}
			if i == 0 {
				f.part = name.Text()
			} else {
				f.path = name.Text()
			}
			r.numbers[f.String()], r.fields = len(r.fields), append(r.fields, f)
		}
	}
}

func (r *reader) readCheckpoints(list jsontree.Node) {
	tick := r.From
	for _, checkpoint := range list.Items() {
		tick = r.whole(checkpoint.At(0), "next checkpoint's tick", tick+1, r.To)
		if damaged := r.eachCell(checkpoint, func(cell) {}); damaged.Kind() != jsontree.Missing {
			r.fail(damaged, textf.Sprintf("the recording's checkpoint of tick %d cannot have %s", tick, jsontree.Shorten(damaged.Raw())), remake)
		}
		if r.checkpoints = append(r.checkpoints, checkpoint); r.err != nil {
			return
		}
	}
	if tick != r.To {
		r.fail(list, textf.Sprintf("the recording's checkpoints end at tick %d, and its run at %d", tick, r.To), remake)
	}
}

// fits reports whether a list has the shape that letters spell: b for a boolean, n a number, s a string, l a list,
// o an object and * anything.
func fits(list jsontree.Node, letters string) bool {
	for i, item := range list.Items() {
		if i >= len(letters) || letters[i] != '*' && letters[i] != "??bnslo"[item.Kind()] {
			return false
		}
	}
	return list.Kind() == jsontree.Array && list.Len() == len(letters)
}
