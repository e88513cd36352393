package recording

import (
	"unicode/utf8"

	"github.com/pitlane/pitlane/engine/internal/journal"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/library"
)

// input is an entry as a recording has it. A new text of the scene is only the Data between the head and the tail
// that it shares with the text before.
type input struct {
	journal.Entry
	head, tail int
}

// An input is written [tick, verb, arguments…], and is delivered just before that tick's systems run.
// The arguments are spelt by letters: i is the entry's ID, I its IDs, n its Name, j its Data as JSON, t its Data as a
// string, h and e the lengths of a text's head and end, and r whether a file replaced an earlier version.
var verbs = [...]struct {
	kind                   journal.Kind
	name, arguments, shape string
}{
	{journal.Event, "emit", "nj", "nss*"},
	{journal.Spawn, "spawn", "ij", "nsso"},
	{journal.Despawn, "despawn", "i", "nss"},
	{journal.Patch, "patch", "inj", "nssso"},
	{journal.PatchAll, "patchAll", "Inj", "ns*so"},
	{journal.Edit, "edit", "j", "ns*"},
	{journal.Text, "reload", "hte", "nsnsn"},
	{journal.File, "file", "ntr", "nsssb"},
}

// tickOf returns the last tick that has run when an input is delivered.
func tickOf(row jsontree.Node) int {
	next, _ := row.At(0).Float()
	return int(next) - 1
}

func readInput(row jsontree.Node) (in input, ok bool) {
	in.Tick = tickOf(row)
	for _, verb := range verbs {
		if row.At(1).Text() != verb.name || !fits(row, verb.shape) {
			continue
		}
		in.Kind, ok = verb.kind, true
		for i, letter := range verb.arguments {
			node := row.At(i + 2)
			number, _ := node.Float()
			switch letter {
			case 'i':
				in.ID = node.Text()
			case 'I':
				if ok = !node.Given() || node.Kind() == jsontree.Array; node.Given() {
					in.IDs = []string{}
				}
				for _, id := range node.Items() {
					in.IDs = append(in.IDs, id.Text())
				}
			case 'n':
				in.Name = node.Text()
			case 'j':
				in.Data = []byte(node.Raw())
			case 't':
				in.Data = []byte(node.Text())
			case 'r':
				if node.Bool() {
					in.Before = &library.Content{Data: []byte{}}
				}
			case 'h':
				in.head = int(max(-1, min(number, lastTick)))
			case 'e':
				in.tail = int(max(-1, min(number, lastTick)))
			}
		}
	}
	return in, ok
}

func writeInput(in input) string {
	var w jsontree.Writer
	w.Array(func() {
		w.Int(in.Tick + 1)
		for _, verb := range verbs {
			if verb.kind == in.Kind {
				w.Text(verb.name)
				for _, letter := range verb.arguments {
					in.writeArgument(&w, letter)
				}
			}
		}
	})
	return string(w.Bytes)
}

func (in *input) writeArgument(w *jsontree.Writer, letter rune) {
	switch {
	case letter == 'i':
		w.Text(in.ID)
	case letter == 'I' && in.IDs == nil:
		w.Raw("null")
	case letter == 'I':
		w.Texts(in.IDs)
	case letter == 'n':
		w.Text(in.Name)
	case letter == 'j' && len(in.Data) == 0:
		w.Raw("{}")
	case letter == 'j':
		w.Node(parsed(string(in.Data)))
	case letter == 't':
		w.Text(string(in.Data))
	case letter == 'r':
		w.Bool(replaces(in.Entry))
	case letter == 'h':
		w.Int(in.head)
	case letter == 'e':
		w.Int(in.tail)
	}
}

// shared returns how many bytes two texts have in common at each end, in whole characters.
func shared(a, b string) (head, tail int) {
	for head < min(len(a), len(b)) && a[head] == b[head] {
		head++
	}
	for head > 0 && head < len(b) && !utf8.RuneStart(b[head]) {
		head--
	}
	for tail < min(len(a), len(b))-head && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	for tail > 0 && !utf8.RuneStart(b[len(b)-tail]) {
		tail--
	}
	return head, tail
}
