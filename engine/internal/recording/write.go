package recording

import (
	"errors"
	"strconv"
	"strings"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/hosting"
	"github.com/pitlane/pitlane/engine/internal/journal"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/library"
	"github.com/pitlane/pitlane/engine/scene"
)

// Checkpoints are a second apart, and further in a world so busy that they would take more than bytesPerSecond.
const (
	bytesPerSecond = 1024
	longestGap     = 10 // seconds
)

// Writer makes a recording of a run as that is simulated.
type Writer struct {
	run         journal.Range
	watcher     watcher
	numbers     map[field]int
	fields      []string
	inputs      []string
	text        string // the scene, as the last input that replaced it left it
	checkpoints []string
	due         int
}

// NewWriter starts on a run, whose world h is at its first tick.
func NewWriter(run journal.Range, c Catalog, h *hosting.Host) *Writer {
	w := &Writer{run: run, watcher: watcher{catalog: c}, numbers: map[field]int{}, text: run.Text}
	w.due = run.Tick + ecs.TicksPerSecond
	w.watcher.look(h)
	return w
}

// Delivered writes one of the run's entries.
func (w *Writer) Delivered(entry journal.Entry) {
	in := input{Entry: entry}
	if entry.Kind == journal.Text {
		text := string(entry.Data)
		in.head, in.tail = shared(w.text, text)
		w.text, in.Data = text, entry.Data[in.head:len(text)-in.tail]
	}
	w.inputs = append(w.inputs, writeInput(in))
}

// Ticked takes a checkpoint if one is due. Call it after each tick, before the inputs that follow that.
func (w *Writer) Ticked(h *hosting.Host) {
	if h.Tick() < min(w.due, w.run.To) {
		return
	}
	changes := w.watcher.changes(h)
	for _, k := range w.watcher.kinds[len(w.fields):] {
		names := []string{k.name}
		w.numbers[field{part: k.name}] = len(w.numbers)
		for _, l := range k.leaves {
			w.numbers[field{k.name, l.path}], names = len(w.numbers), append(names, l.path)
		}
		var list jsontree.Writer
		list.Texts(names)
		w.fields = append(w.fields, string(list.Bytes))
	}
	checkpoint := writeCheckpoint(h.Tick(), changes, w.numbers)
	w.checkpoints = append(w.checkpoints, checkpoint)
	w.due = h.Tick() + ecs.TicksPerSecond*min(1+len(checkpoint)/bytesPerSecond, longestGap)
}

// Finish returns the recording, with a line for each input and checkpoint. path is as in [Recording].
func (w *Writer) Finish(path string, shelf *library.Shelf) ([]byte, error) {
	out := `{"format":"` + format + `","version":` + strconv.Itoa(version) +
		`,"from":` + strconv.Itoa(w.run.Tick) + `,"to":` + strconv.Itoa(w.run.To) +
		",\n" + `"scene":{"path":` + jsontree.Quote(path) + `,"text":` + jsontree.Quote(w.run.Text) + "}"
	if w.run.Snapshot != nil {
		out += ",\n" + `"start":` + string(w.run.Snapshot)
		var files []string
		for _, file := range shelf.Entries() {
			if file.Arrived() {
				files = append(files, "["+jsontree.Quote(file.Kind)+","+jsontree.Quote(file.Src)+"]")
			}
		}
		out += lines("files", files)
	}
	out += lines("inputs", w.inputs) + lines("fields", w.fields) + lines("checkpoints", w.checkpoints) + "}\n"
	if len(out) > scene.MaxBytes {
		return nil, errors.New(overSize + "; record a shorter run")
	}
	return []byte(out), nil
}

func lines(name string, items []string) string {
	return ",\n\"" + name + "\":[\n" + strings.Join(items, ",\n") + "]"
}
