// Package studio answers the calls behind game.model, JSON in and JSON out: it keeps open documents by name, and
// publishes them to a [Store]. docs/model-api.md has each call's arguments and result.
package studio

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/model"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/state"
)

const maxDocuments = 4

// The classes of refusal that a studio adds to those of a document.
const (
	missingDocument   args.Class = "missing_document"
	duplicateDocument args.Class = "duplicate_document"
	missingAlias      args.Class = "missing_alias"
	conflict          args.Class = "conflict"
	storage           args.Class = "storage"
)

// Studio holds up to four open documents. It is not safe for concurrent use.
type Studio struct {
	store     Store
	documents map[string]*document
}

type document struct {
	*model.Document
	name      string
	published []publishReceipt // oldest first
}

// New returns a studio with no open document.
func New(store Store) *Studio {
	return &Studio{store: store, documents: map[string]*document{}}
}

// A call reads its arguments other than "document", and returns what to do if they are all good.
type (
	call   func(s *Studio, f *args.Fields) action
	action func(d *document) ([]byte, error)
)

var calls = map[string]call{
	"apply": (*Studio).apply, "inspect": (*Studio).inspect, "history": (*Studio).history, "close": (*Studio).close,
	"check": (*Studio).check, "source": (*Studio).source, "glb": (*Studio).glb, "publish": (*Studio).publish,
	"render": (*Studio).render,
}

// Call runs open, apply, inspect, history, check, render, publish or close, which return a JSON object, or source or
// glb, which return that file. Render draws nothing: it checks its arguments and says what is to be drawn.
// The argument is a JSON object. An error holds a [*model.Error], and has changed nothing.
func (s *Studio) Call(method string, argument []byte) ([]byte, error) {
	read := calls[method]
	if read == nil && method != "open" {
		return nil, refuse(args.Unsupported, "", "there is no call %s", jsontree.Quote(method))
	}
	node, syntax := jsontree.Parse(string(argument))
	if syntax != nil {
		return nil, refuse(args.Invalid, "", "the argument cannot be read: %s", syntax.Message)
	}
	if node.Kind() != jsontree.Object {
		return nil, refuse(args.Invalid, "", `the argument must be an object such as {"document": "car"}, not %s`, node.Describe())
	}
	f := args.Read(node)
	name := f.Need("document").Name()
	if method == "open" {
		return s.open(name, f)
	}
	run := read(s, f)
	err := done(f)
	var reply []byte
	if d := s.documents[name]; err == nil && d == nil {
		err = refuse(missingDocument, "document", "%s is not open; %s", jsontree.Quote(name), s.openNames())
	} else if err == nil {
		reply, err = run(d)
	}
	if refusal, ok := errors.AsType[*model.Error](err); ok {
		refusal.Line, refusal.Column = 0, 0 // the caller wrote no text
		if id := node.Get("request_id").Text(); refusal.Batch == "" && args.NameRule(id) == "" {
			refusal.Batch = strings.Clone(id)
		}
	}
	return reply, err
}

func (s *Studio) open(name string, f *args.Fields) ([]byte, error) {
	var alias, source string
	aliasField, hasAlias := f.Maybe("alias")
	if hasAlias {
		alias = readAlias(aliasField)
	}
	sourceField, hasSource := f.Maybe("source")
	if hasSource {
		source = sourceField.Text()
	}
	if hasAlias && hasSource {
		f.Refuse("source", "give an alias or a source, not both")
	}
	limitsJoints := f.Has("max_joints")
	maxJoints := f.Or("max_joints", "64").Int(1, state.MaxJoints)
	f.Or("preview_scale", "1").Range(0.001, 100)
	if err := done(f); err != nil {
		return nil, err
	}

	d := s.documents[name]
	var origin *publication
	var err error
	switch {
	case d != nil && (hasAlias || hasSource):
		err = refuse(duplicateDocument, "document", "%s is open already; close it, or choose another name", jsontree.Quote(name))
	case d != nil:
	case len(s.documents) == maxDocuments:
		err = refuse(args.OverBudget, "document", "at most %d documents can be open; %s", maxDocuments, s.openNames())
	case hasAlias:
		d = &document{name: name}
		d.Document, origin, err = s.reopen(alias)
	case hasSource:
		d = &document{name: name}
		d.Document, err = model.Read([]byte(source))
	default:
		d = &document{name: name, Document: model.New()}
	}
	if err == nil && limitsJoints {
		err = d.LimitJoints(maxJoints)
	}
	if err != nil {
		return nil, err
	}
	overview, err := d.Inspect(model.Query{})
	if err != nil {
		return nil, err
	}
	s.documents[name] = d
	return d.reply(func(w state.Writer) {
		if origin != nil {
			w.Key("publication").Object(func() { origin.write(w) })
		}
		writeMembers(w, overview)
	}), nil
}

func (s *Studio) close(f *args.Fields) action {
	expected := readHead(f.Need("expected"))
	return func(d *document) ([]byte, error) {
		if err := d.Expect(expected); err != nil {
			return nil, err
		}
		delete(s.documents, d.name)
		return object(func(w state.Writer) { w.Key("closed").Text(d.name) }), nil
	}
}

func (s *Studio) openNames() string {
	if len(s.documents) == 0 {
		return "open it first"
	}
	names := slices.Sorted(maps.Keys(s.documents))
	for i, name := range names {
		names[i] = jsontree.Quote(name)
	}
	return "open now: " + strings.Join(names, ", ")
}

func readHead(v args.Value) model.Head {
	f := v.Object()
	head := model.Head{Generation: f.Need("generation").ID()}
	content := f.Need("content")
	if head.Content = content.Text(); len(head.Content) != 64 || strings.Trim(head.Content, "0123456789abcdef") != "" {
		content.Want("64 lowercase hex digits")
	}
	return head
}

func refuse(class args.Class, field, format string, values ...any) *model.Error {
	return &model.Error{Class: string(class), Operation: -1, Field: field, Rule: fmt.Sprintf(format, values...)}
}

// done ends the reading of a call's arguments.
func done(f *args.Fields) error {
	err := f.Done()
	if fault, ok := errors.AsType[*args.Error](err); ok {
		return refuse(fault.Class, fault.Field, "%s", fault.Rule)
	}
	return err
}
