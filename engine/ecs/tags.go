package ecs

import (
	"iter"
	"slices"
)

type tagSet struct {
	roster
	name   string
	queued bool // in World.untidyTags
}

// membership lives with the entity, so that memory does not grow as tags times entities.
type membership struct {
	set *tagSet
	row int32
}

func (r *record) tagAt(tag string) int {
	return slices.IndexFunc(r.tags, func(m membership) bool { return m.set.name == tag })
}

// HasTag reports whether e has tag.
func (w *World) HasTag(e Entity, tag string) bool {
	r := w.record(e)
	return r != nil && r.tagAt(tag) >= 0
}

// Tags returns a copy of e's tags. A parked entity has those of its blueprint.
func (w *World) Tags(e Entity) []string {
	r := w.record(e)
	if r == nil {
		return nil
	}
	if r.parked() {
		return slices.Clone(r.pool.blueprint.tags)
	}
	tags := make([]string, len(r.tags))
	for i, m := range r.tags {
		tags[i] = m.set.name
	}
	return tags
}

// Tagged yields the active entities that have tag, in the order they got it.
func (w *World) Tagged(tag string) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		set := w.tags[tag]
		for row := 0; set != nil && row < len(set.rows); row++ {
			if e := set.rows[row]; w.Active(e) && !yield(e) {
				return
			}
		}
	}
}

// AddTag gives e a tag.
func (w *World) AddTag(e Entity, tag string) {
	if r := w.record(e); r != nil && !r.parked() && w.tag(e, tag) {
		TagAdded.Emit(w, TagEvent{r.id, tag})
	}
}

// RemoveTag takes a tag from e.
func (w *World) RemoveTag(e Entity, tag string) {
	if w.HasTag(e, tag) {
		r := w.record(e)
		at := r.tagAt(tag)
		w.untag(r.tags[at])
		r.tags = slices.Delete(r.tags, at, at+1)
		TagRemoved.Emit(w, TagEvent{r.id, tag})
	}
}

func (w *World) tag(e Entity, tag string) (added bool) {
	set := w.tags[tag]
	if set == nil {
		set = &tagSet{name: tag}
		w.tags[tag] = set
	} else if w.HasTag(e, tag) {
		return false
	}
	r := w.record(e)
	r.tags = append(r.tags, membership{set, set.join(e)})
	return true
}

func (w *World) untag(m membership) {
	if m.set.leave(m.row); m.set.untidy() && !m.set.queued {
		m.set.queued, w.untidyTags = true, append(w.untidyTags, m.set)
	}
}

func (w *World) tidyTags() {
	for _, set := range w.untidyTags {
		set.queued = false
		set.tidy(func(e Entity, _, to int32) {
			r := w.record(e)
			r.tags[r.tagAt(set.name)].row = to
		})
	}
	w.untidyTags = w.untidyTags[:0]
}
