package model

import (
	"cmp"

	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/state"
	"github.com/pitlane/pitlane/engine/model/internal/survey"
)

const defaultJoints = 64

// Document is an editable model with its history. Make one with [New] or [Read]. It is not safe for concurrent use.
type Document struct {
	head      Head
	history   history
	requests  requests
	maxJoints int

	places  map[string]place // where each object was made in the text that Read took
	notices []Finding        // what Read had to say about that text
}

// Head names one moment of a document. In JSON the generation is a decimal string.
type Head struct {
	// Generation counts batches, undos, redos and checkpoints, so a head never comes round again.
	Generation uint64
	// Content is a SHA-256 of the model alone, in lowercase hex. It compares within one release.
	Content string
}

func (h Head) write(w state.Writer) {
	w.Key("generation").ID(h.Generation)
	w.Key("content").Text(h.Content)
}

// New returns a document at generation 0 that holds only a white material 0.
func New() *Document {
	d := &Document{history: historyFrom(state.Empty()), requests: requests{used: map[string]bool{}}, maxJoints: defaultJoints}
	d.head.Content = d.state().Content()
	return d
}

func (d *Document) state() *state.State { return d.history.moments[d.history.cursor].state }

func (d *Document) advance() { d.head = Head{d.head.Generation + 1, d.state().Content()} }

// Head returns the current head.
func (d *Document) Head() Head { return d.head }

// Expect returns a stale_head error unless head is the current one.
func (d *Document) Expect(head Head) error {
	if head == d.head {
		return nil
	}
	err := refusal(args.StaleHead, "expected", "the document is at generation %d (content %.8s), not %d (%.8s)",
		d.head.Generation, d.head.Content, head.Generation, head.Content)
	err.Expected, err.Actual = head, d.head
	return err
}

// LimitJoints sets the most joints that a new skeleton may have, from 1 to 128. It starts at 64 and is not saved.
func (d *Document) LimitJoints(most int) error {
	if most < 1 || most > state.MaxJoints {
		return refusal(args.Invalid, "max_joints", "must be from 1 to %d, not %d", state.MaxJoints, most)
	}
	d.maxJoints = most
	return nil
}

// GLB compiles the model. The same model always gives the same bytes.
func (d *Document) GLB() ([]byte, error) {
	if broken := d.findings(d.state().VehicleProblems()); len(broken) > 0 {
		err := refusal(args.Invalid, "", "%s", broken[0].Message)
		err.Line, err.Column = broken[0].Line, broken[0].Column
		return nil, err
	}
	glb, err := d.state().Export(false)
	return glb, public(err, "", "")
}

// DraftGLB compiles an unfinished model for a look at it: the geometry, materials and lights. Its wheels are plain
// objects, so they need not keep the rules of [Document.GLB].
func (d *Document) DraftGLB() ([]byte, error) {
	glb, err := d.state().Export(true)
	return glb, public(err, "", "")
}

// Query picks what [Document.Inspect] reports. The zero Query is the overview, and a Limit of 0 means 32.
type Query struct {
	Domain, Object string
	Offset, Limit  int
}

// Inspect returns a JSON object that starts with head and domain. It leaves room for a document's name within 12 KiB.
func (d *Document) Inspect(query Query) ([]byte, error) {
	const defaultRows = 32
	var err error
	reply := state.Row(func(w state.Writer) {
		w.Key("head").Object(func() { d.head.write(w) })
		err = survey.Inspect(w, d.state(), survey.Request{
			Domain: cmp.Or(query.Domain, "overview"), Object: query.Object, Offset: query.Offset, Limit: cmp.Or(query.Limit, defaultRows),
			Cursor: d.history.cursor, Total: d.history.steps(),
		})
	})
	if err != nil {
		return nil, public(err, "", "")
	}
	return []byte(reply), nil
}
