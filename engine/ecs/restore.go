package ecs

import (
	"errors"
	"strings"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/access"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/internal/textf"
)

// Restore makes a world from a [host.Snapshot]. No hook runs and no event is emitted: the world is simply there.
// A field that the snapshot lacks gets its default. One without a checksum must keep every number in its range.
func (c *catalog) Restore(observer access.Observer, snapshot []byte) (*World, error) {
	root, syntax := jsontree.Parse(jsontree.FromUTF16(string(snapshot), len(snapshot)))
	if syntax != nil {
		return nil, textf.Errorf("the snapshot is not JSON: %w", syntax)
	}
	switch version, _ := root.Get("version").Float(); {
	case version > snapshotVersion:
		return nil, textf.Errorf("the snapshot is of version %v, and this Pitlane reads up to %d; use a newer one", version, snapshotVersion)
	case version != snapshotVersion:
		return nil, errors.New(`this is no snapshot: it has no valid "version"`)
	}
	sealed, err := checkSeal(root)
	if err != nil {
		return nil, err
	}
	h := host{c.NewWorld(observer)}
	r := restorer{host: h, decoder: schema.Decoder{Mode: schema.Exact, Trusted: sealed, Names: h.names()}}
	for _, section := range [...]struct {
		name string
		kind jsontree.Kind
		read func(jsontree.Node) error
	}{
		{"clock", jsontree.Object, r.clock},
		{"entities", jsontree.Array, r.entities},
		{"pools", jsontree.Array, r.pools},
		{"tags", jsontree.Object, r.tags},
		{"components", jsontree.Object, r.components},
		{"resources", jsontree.Object, r.resources},
	} {
		err := errors.New("it is missing or of the wrong type")
		if node := root.Get(section.name); node.Kind() == section.kind {
			err = section.read(node)
		}
		if err != nil {
			return nil, textf.Errorf("the snapshot's %q cannot be read: %w", section.name, err)
		}
	}
	return h.World, nil
}

// An entity's tags are searched one by one. Play may have added to the 256 that a scene can give it.
const maxSavedTags = 1024

var errTooManyTags = errors.New("an entity is over the limit of 1024 tags")

type restorer struct {
	host    host
	decoder schema.Decoder
	tagsOf  map[Entity][]string
}

func (r *restorer) decode(name string, node jsontree.Node, pointer any) error {
	if node.Kind() != jsontree.Object {
		return textf.Errorf("%s must be an object, not %s", name, node.Describe())
	}
	r.decoder.Into(name, node, pointer)
	return r.decoder.Err()
}

func (r *restorer) clock(node jsontree.Node) error {
	var saved savedClock
	err := r.decode("clock", node, &saved)
	r.host.tick, r.host.spawned = saved.Tick, saved.Spawned
	r.host.random = uint64(saved.RandomHigh)<<32 | uint64(saved.RandomLow)
	return err
}

func (r *restorer) entities(list jsontree.Node) error {
	h := r.host
	if list.Len() > MaxEntities {
		return errTooManyEntities
	}
	for _, node := range list.Items() { // all first, since one may name a later one
		if _, err := h.create(strings.Clone(node.Get("id").Text())); err != nil {
			return err
		}
	}
	r.tagsOf = map[Entity][]string{}
	for i, node := range list.Items() {
		saved, b := Defaults[savedEntity](), &h.bodies[i]
		if err := r.decode(h.records[i].id, node, saved); err != nil {
			return err
		}
		b.flags, b.pose = flagActive, geom.Transform{Position: saved.Position, Rotation: saved.Rotation, Scale: saved.Scale}
		if saved.Placed {
			h.Place(b.handle, b.pose)
		}
		h.SetVisible(b.handle, !saved.Hidden)
		h.Stow(b.handle, saved.StowedIn)
		h.SetFacesMinusZ(b.handle, saved.FacesMinusZ)
		if len(saved.Tags) > 0 {
			r.tagsOf[b.handle] = saved.Tags
		}
	}
	return nil
}

func (r *restorer) pools(list jsontree.Node) error {
	for _, pair := range list.Items() {
		var saved savedPool
		if slots := pair.At(0).Get("parked").Len() + pair.At(0).Get("live").Len(); slots > r.host.Len() {
			return textf.Errorf("a pool lists %d slots, but there are %d entities", slots, r.host.Len())
		}
		if err := r.decode("a pool", pair.At(0), &saved); err != nil {
			return err
		}
		if len(saved.Tags) > maxSavedTags {
			return errTooManyTags
		}
		prefab := Prefab{Tags: saved.Tags}
		for name, node := range pair.At(1).Members() {
			_, value, err := r.component(name.Text(), node)
			if err != nil {
				return err
			}
			prefab.Components = append(prefab.Components, value)
		}
		repeated := r.host.pools[saved.Name] != nil
		pair.At(1).OwnRepeatedKeys(func(jsontree.Node) { repeated = true })
		if repeated {
			return textf.Errorf("pool %q or one of its components is there twice", saved.Name)
		}
		if err := r.slots(r.host.newPool(saved.Name, len(saved.Parked)+len(saved.Live), prefab), &saved); err != nil {
			return err
		}
	}
	return nil
}

func (r *restorer) slots(p *pool, saved *savedPool) error {
	h := r.host
	for i, slot := range append(saved.Parked, saved.Live...) {
		e := h.Find(slotID(p.name, int(slot)))
		if slot < 0 || int(slot) >= len(p.slots) || e == 0 || h.record(e).pool != nil {
			return textf.Errorf("slot %d of pool %q is unknown or there twice", slot, p.name)
		}
		if h.enlist(p, slot, e); i < len(saved.Parked) {
			p.parked = append(p.parked, slot)
			h.body(e).flags &= changeFlags
		} else {
			p.handOut(slot)
		}
	}
	return nil
}

// tags joins each tag in its own order, then gives each entity its tags in the entity's order.
func (r *restorer) tags(sets jsontree.Node) error {
	h := r.host
	for name, ids := range sets.Members() {
		tag := strings.Clone(name.Text())
		for _, id := range ids.Items() {
			e := h.Find(id.Text())
			if !h.Active(e) || !h.tag(e, tag) {
				return textf.Errorf("tag %q is on %s, which is unknown, parked or there twice", tag, id.Describe())
			}
			if len(h.record(e).tags) > maxSavedTags {
				return errTooManyTags
			}
		}
	}
	for e := range h.Entities() {
		record, order := h.record(e), r.tagsOf[e]
		for i, tag := range order {
			at := record.tagAt(tag)
			if at < i {
				return textf.Errorf("tag %q does not list entity %q", tag, record.id)
			}
			record.tags[i], record.tags[at] = record.tags[at], record.tags[i]
		}
	}
	return nil
}

func (r *restorer) components(stores jsontree.Node) error {
	for name, pairs := range stores.Members() {
		if pairs.Kind() != jsontree.Array {
			return textf.Errorf("%s must be a list, not %s", name.Text(), pairs.Describe())
		}
		for _, pair := range pairs.Items() {
			store, value, err := r.component(name.Text(), pair.At(1))
			if err != nil {
				return err
			}
			e := r.host.Find(pair.At(0).Text())
			if !r.host.Active(e) || store.value(e) != nil {
				return textf.Errorf("%s is on %s, which is unknown, parked or there twice", name.Text(), pair.At(0).Describe())
			}
			store.insert(e, value)
		}
	}
	return nil
}

func (r *restorer) component(name string, node jsontree.Node) (*column, any, error) {
	k := r.host.catalog.kindNamed[name]
	if k == nil {
		return nil, nil, textf.Errorf("this game has no component %q", name)
	}
	value := k.schema.New().Interface()
	return r.host.stores[k.index], value, r.decode(name, node, value)
}

func (r *restorer) resources(saved jsontree.Node) error {
	for _, kind := range r.host.catalog.resources {
		if node := saved.Get(kind.name); node.Given() {
			if err := r.decode(kind.name, node, r.host.resource(kind)); err != nil {
				return err
			}
		}
		if linked, is := r.host.resource(kind).(interface{ CheckRestored() error }); is {
			if err := linked.CheckRestored(); err != nil {
				return textf.Errorf("%s.%w", kind.name, err)
			}
		}
	}
	return nil
}
