package document

import (
	"errors"
	"slices"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// draft is an entity's member while an op rewrites it.
type draft struct {
	member
	at    *segment
	style jsontree.Style

	holder *Kind // while it is set, the draft's components are those of the inner blueprint that this one holds
}

// draftOf starts rewriting the entity that an op names.
func (b *batch) draftOf(op jsontree.Node) (*draft, error) {
	id := op.Get("id").Text()
	if s := b.byID[id]; s != nil {
		return b.draftAt(s), nil
	}
	ids := make([]string, 0, b.Len())
	for e := range b.Entities() {
		ids = append(ids, e.ID)
	}
	return nil, errors.New(strings.TrimSuffix("the scene has no entity "+quote(id)+"; "+schema.DidYouMean(id, ids), "; "))
}

func (b *batch) draftAt(s *segment) *draft {
	b.reread += len(s.member)
	return &draft{member: b.parsed(s), at: s, style: b.styleOf(s)}
}

func (d *draft) id() string { return d.value.Key().Text() }

func (d *draft) components() jsontree.Node {
	own := d.value.Get("components")
	if d.holder != nil {
		return own.Get(d.holder.Name).Get("components")
	}
	return own
}

// eachComponent visits the entity's components, and then those of its inner blueprint.
func (d *draft) eachComponent(visit func(Component)) {
	for _, c := range d.at.entity.Components {
		visit(c)
	}
	if inner := d.at.entity.Inner; inner != nil {
		last := len(inner.Components) - 1 // the holder again, as the blueprint's pool
		d.holder = inner.Components[last].Kind
		for _, c := range inner.Components[:last] {
			visit(c)
		}
		d.holder = nil
	}
}

func (d *draft) splice(splices ...jsontree.Splice) error {
	if len(splices) == 0 {
		return nil
	}
	m, err := parseEnclosed(jsontree.Apply(d.text, splices), d.start)
	if err != nil {
		return err
	}
	d.member = m
	return nil
}

// store applies splices to a draft and puts it in the document. It refuses errors, and warnings that
// the segment did not have, since a skipped name in an op is a mistake that nobody would hear of.
func (b *batch) store(d *draft, splices ...jsontree.Splice) error {
	if err := d.splice(splices...); err != nil {
		return err
	}
	old := d.at.content
	if d.bare() == old.member {
		return nil
	}
	decoder := decoder{catalog: b.catalog}
	entity := decoder.entity(d.id(), d.value)
	warned := len(decoder.Problems) > 0
	if warned && old.warned {
		decoder.Problems = b.withoutKnown(decoder.Problems, d)
	}
	if err := decoder.Err(); err != nil {
		return err
	}
	if !b.wrapped && entity.ID == "entities" && !isEntity(d.value) {
		return errors.New(`an entity called "entities" with a component called "components" would read as a wrapped scene`)
	}
	if old.entity == nil || old.entity.ID != entity.ID || old.entity.declaredPools() != entity.declaredPools() {
		b.bearsOnPools(entity.ID)
	}
	old.member, old.entity, old.warned = d.bare(), entity.orSame(old.entity), warned || d.value.DecimalComma() != nil
	b.put(d.at, old)
	if b.referrers != nil {
		b.referrers.note(d)
	}
	return nil
}

// withoutKnown drops the warnings about keys that a segment is warned about already.
func (b *batch) withoutKnown(problems []schema.Problem, d *draft) []schema.Problem {
	old, before := b.parsed(d.at), decoder{catalog: b.catalog}
	before.entity("", old.value)
	known := map[string]int{}
	for _, p := range before.Problems {
		known[old.text[p.Offset:p.Offset+p.Length]]++
	}
	return slices.DeleteFunc(problems, func(p schema.Problem) bool {
		key := d.text[p.Offset : p.Offset+p.Length]
		known[key]--
		return p.Warning && (known[key] >= 0 || before.Full())
	})
}
