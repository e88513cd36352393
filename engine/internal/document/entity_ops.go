package document

import (
	"errors"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

func (b *batch) addComponent(op jsontree.Node) error {
	d, err := b.draftOf(op)
	if err != nil {
		return err
	}
	name, props := op.Get("component").Text(), op.Get("props")
	if d.components().Get(name).Kind() != jsontree.Missing {
		return errors.New("the entity " + quote(d.id()) + " already has " + quote(name))
	}
	if !props.Given() {
		props, _ = jsontree.Parse("{}")
	}
	block := strings.Contains(d.text, "\n")
	return b.store(d, d.style.Append(d.components(), block, jsontree.Member{Key: name, Value: props})...)
}

func (b *batch) removeComponent(op jsontree.Node) error {
	d, err := b.draftOf(op)
	if err != nil {
		return err
	}
	name := op.Get("component").Text()
	if d.components().Get(name).Kind() == jsontree.Missing {
		return b.lacks(d, name)
	}
	return b.store(d, jsontree.Delete(d.components(), func(key string) bool { return key == name })...)
}

// lacks is the refusal for a component that an entity does not have.
func (b *batch) lacks(d *draft, component string) error {
	if b.catalog.Find(component) == nil {
		return errors.New("unknown component " + quote(component) + "; " + b.catalog.suggest(component))
	}
	return errors.New("the entity " + quote(d.id()) + " has no " + component)
}

func (b *batch) setTags(op jsontree.Node) error {
	d, err := b.draftOf(op)
	if err != nil {
		return err
	}
	switch old, tags := d.value.Get("tags"), op.Get("tags"); {
	case !tags.Given() || tags.Kind() == jsontree.Array && tags.Len() == 0:
		if old.Len() == 0 {
			return nil
		}
		return b.store(d, jsontree.Delete(d.value, func(key string) bool { return key == "tags" })...)
	case old.Kind() != jsontree.Missing:
		return b.store(d, d.style.Update(old, tags)...)
	default:
		return b.store(d, d.style.Insert(d.value, d.components(), jsontree.Member{Key: "tags", Value: tags}))
	}
}

func (b *batch) checkNewID(id string) error {
	switch {
	case id == "" || id == schemaKey:
		return errors.New("an entity cannot be called " + quote(id))
	case b.byID[id] != nil:
		return errors.New("the scene already has an entity " + quote(id))
	}
	return nil
}

func (b *batch) add(op jsontree.Node) error {
	id, entity := op.Get("id").Text(), op.Get("entity")
	if err := b.checkNewID(id); err != nil {
		return err
	}
	s, ownLines := b.insertAfter(b.last)
	style, text := b.styleOf(s), ""
	if ownLines {
		text = style.Format(entity, style.Margin)
	} else {
		text = jsontree.Inline(entity)
	}
	m, err := b.parseMember(jsontree.Quote(id) + ": " + text)
	if err != nil {
		return err
	}
	return b.store(&draft{member: m, at: s, style: style})
}

func (b *batch) remove(op jsontree.Node) error {
	d, err := b.draftOf(op)
	if err != nil {
		return err
	}
	if d.at.entity.declaredPool().kind != nil {
		b.bearsOnPools(d.id()) // an ignored pool of the same name may now count
	}
	b.cut(d.at)
	return nil
}

func (b *batch) duplicate(op jsontree.Node) error {
	d, err := b.draftOf(op)
	if err != nil {
		return err
	}
	to := op.Get("to").Text()
	if err := b.checkNewID(to); err != nil {
		return err
	}
	source := d.at
	d.at, _ = b.insertAfter(source)
	copied := d.at.content
	copied.member, copied.warned = source.member, source.warned // so that store expects its warnings
	b.put(d.at, copied)
	return b.store(d, d.value.Key().Replace(jsontree.Quote(to)))
}

func (b *batch) rename(op jsontree.Node) error {
	d, err := b.draftOf(op)
	from, to := op.Get("id").Text(), op.Get("to").Text()
	if err != nil || from == to {
		return err
	}
	if err := b.checkNewID(to); err != nil {
		return err
	}
	pools := d.at.entity.declaredPools()
	if err := b.store(d, d.value.Key().Replace(jsontree.Quote(to))); err != nil {
		return err
	}
	if pools[0].namedByID() || pools[1].namedByID() {
		if err := b.follow(reference{"pool", from}, to); err != nil {
			return err
		}
	}
	return b.follow(reference{"entity", from}, to)
}

func (b *batch) setText(op jsontree.Node) error {
	b.referrers = nil
	_, err := b.replaceText(op.Get("text").Text())
	return err
}
