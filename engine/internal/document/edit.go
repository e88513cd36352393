package document

import (
	"errors"
	"slices"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/internal/textf"
	"github.com/pitlane/pitlane/engine/scene"
)

// operation declares one kind of op.
type operation struct {
	name     string
	texts    []string // fields that must be text
	value    string   // a field of any type, or ""
	optional bool     // the value may be left out
	apply    func(*batch, jsontree.Node) error
}

var operations = []operation{
	{name: "set", texts: []string{"id", "component", "prop"}, value: "value", apply: (*batch).set},
	{name: "unset", texts: []string{"id", "component", "prop"}, apply: (*batch).unset},
	{name: "addComponent", texts: []string{"id", "component"}, value: "props", optional: true, apply: (*batch).addComponent},
	{name: "removeComponent", texts: []string{"id", "component"}, apply: (*batch).removeComponent},
	{name: "setTags", texts: []string{"id"}, value: "tags", apply: (*batch).setTags},
	{name: "add", texts: []string{"id"}, value: "entity", apply: (*batch).add},
	{name: "remove", texts: []string{"id"}, apply: (*batch).remove},
	{name: "rename", texts: []string{"id", "to"}, apply: (*batch).rename},
	{name: "duplicate", texts: []string{"id", "to"}, apply: (*batch).duplicate},
	{name: "setting", texts: []string{"name"}, value: "value", apply: (*batch).setting},
	{name: "text", texts: []string{"text"}, apply: (*batch).setText},
}

// mostReread bounds the time that one edit takes, which is otherwise its ops times the size of their entity.
const mostReread = 4 * scene.MaxBytes

// batch is an edit in progress.
type batch struct {
	*Document
	index     int // of the op being applied
	reread    int // bytes of the text that its ops have parsed again
	forced    []forced
	referrers referrers      // nil until a rename needs it
	poolOps   map[string]int // by id, the last op that may have changed how an entity bears on pools
	lastPool  int            // the last of those ops
}

type forced struct {
	at   *segment
	kind *Kind
	path string
}

// Edit applies a list of ops, all or none, as one undo step. An edit with the same non-empty gesture
// as the last step joins that step. The error for a refused "text" op wraps a *[scene.Error].
func (d *Document) Edit(ops jsontree.Node, gesture string) (Change, error) {
	if ops.Kind() != jsontree.Array {
		return Change{}, errors.New("the ops must be a list, not " + ops.Describe())
	}
	b := batch{Document: d}
	var targets []Target
	change, err := d.transact(strings.Clone(gesture), func() error {
		err := b.applyAll(ops)
		if err != nil {
			return textf.Errorf("ops[%d]%s: %w", b.index, opLabel(ops.At(b.index)), err)
		}
		targets = b.targets()
		return nil
	})
	change.Forced = targets
	return change, err
}

func opLabel(op jsontree.Node) string {
	if name := op.Get("op").Text(); name != "" {
		return " (" + jsontree.Shorten(name) + ")"
	}
	return ""
}

func (b *batch) applyAll(ops jsontree.Node) error {
	for i, op := range ops.Items() {
		b.index = i
		if err := b.apply(op); err != nil {
			return err
		}
		if b.size > scene.MaxBytes {
			return errors.New(overSize)
		}
		if b.reread > mostReread {
			return errors.New("the ops are over the limit of 256 MiB of text to work through, since each reads its whole entity; send fewer at a time")
		}
		if b.Len() > MaxEntities {
			return errors.New(overCount)
		}
	}
	if b.size > surelyFewValues {
		if _, err := jsontree.Parse(b.Text()); err != nil {
			return err
		}
	}
	return b.checkPools()
}

func (b *batch) apply(op jsontree.Node) error {
	if op.Kind() != jsontree.Object {
		return errors.New("an op must be an object, not " + op.Describe())
	}
	var d decoder
	if d.unique(op); d.Failed {
		return d.Err()
	}
	name := op.Get("op").Text()
	var names []string
	for _, o := range operations {
		if o.name != name {
			names = append(names, o.name)
		} else if err := o.check(op); err != nil {
			return err
		} else {
			return o.apply(b, op)
		}
	}
	suggestion := schema.DidYouMean(name, names)
	if suggestion == "" {
		suggestion = "the ops are " + strings.Join(names, ", ")
	}
	return errors.New(`"op" must name an op, not ` + op.Get("op").Describe() + "; " + suggestion)
}

func (o operation) check(op jsontree.Node) error {
	for key := range op.Members() {
		if name := key.Text(); name != "op" && (name != o.value || name == "") && !slices.Contains(o.texts, name) {
			fields := strings.TrimSuffix(strings.Join(o.texts, ", ")+", "+o.value, ", ")
			return errors.New("this op has no field " + quote(name) + "; its fields are " + fields)
		}
	}
	for _, name := range o.texts {
		if node := op.Get(name); node.Kind() != jsontree.String {
			return errors.New(quote(name) + " must be text, not " + node.Describe())
		}
	}
	if o.value != "" && !o.optional && op.Get(o.value).Kind() == jsontree.Missing {
		return errors.New("this op needs " + quote(o.value))
	}
	return nil
}

// checkPools runs once, after the last op, so that a batch stays linear and may pass through a clash.
func (b *batch) checkPools() error {
	if b.poolOps == nil {
		return nil
	}
	for _, fault := range b.poolFaults() {
		if fault.warning {
			continue
		}
		own, hasOwn := b.poolOps[fault.id]
		other, hasOther := b.poolOps[fault.blueprint]
		if b.index = b.lastPool; hasOwn || hasOther {
			b.index = max(own, other)
		}
		return errors.New(fault.message + "; " + fault.suggestion)
	}
	return nil
}

func (b *batch) bearsOnPools(id string) {
	if b.poolOps == nil {
		b.poolOps = map[string]int{}
	}
	b.poolOps[id], b.lastPool = b.index, b.index
}

// targets lists, once each, the props that were named and are still there.
func (b *batch) targets() (targets []Target) {
	seen := map[forced]bool{}
	for _, f := range b.forced {
		if f.at.entity == nil || seen[f] {
			continue
		}
		if _, has := f.at.entity.Component(f.kind); has {
			seen[f], targets = true, append(targets, Target{f.at.entity.ID, f.kind, f.path})
		}
	}
	return targets
}
