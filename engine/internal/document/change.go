package document

import (
	"reflect"
	"slices"
)

// Change is how a document differs from what it was.
type Change struct {
	// Entities has one pair for each entity that differs: first the removed ones, then the changed
	// and renamed ones, then the added ones in written order.
	Entities  []Pair
	Text      bool // some byte changed
	Settings  bool
	Reordered bool     // the entities that stay are in another order
	Forced    []Target // what set and unset ops named, even if its text did not change
}

// Pair is an entity before and after. Old is nil if it was added and New if it was removed;
// different ids mean that it was renamed.
type Pair struct {
	Old, New *Entity
}

// Target is a prop of an entity, which has ID once the whole edit is applied.
type Target struct {
	ID   string
	Kind *Kind
	// Path is in its declared spelling, and ends at one of Kind.Type.Props or at an object around some:
	// an op that names position.x has the path position.
	Path string
}

// changeSince compares the document with the version in a step.
func (d *Document) changeSince(s *step) Change {
	change := Change{Settings: d.settings != s.frame.settings && !reflect.DeepEqual(d.settings, s.frame.settings)}
	relinked := s.relinked()
	if change.Text = d.textDiffers(s, relinked); relinked {
		change.Entities, change.Reordered = d.compareRings(s)
		return change
	}
	for _, at := range s.touched {
		if old := s.segments[at].entity; old != at.entity {
			change.Entities = append(change.Entities, Pair{old, at.entity})
		}
	}
	return change
}

// relinked reports whether a step's version has other segments, or has them in another order.
func (s *step) relinked() bool {
	return slices.ContainsFunc(s.touched, func(at *segment) bool { return s.segments[at].next != at.next })
}

func (d *Document) textDiffers(s *step, relinked bool) bool {
	if d.size != s.frame.size {
		return true
	}
	differing := 0
	if d.head != s.frame.head || d.tail != s.frame.tail {
		differing++
	}
	sameSizes := len(d.head) == len(s.frame.head)
	for _, at := range s.touched {
		if was := s.segments[at]; !was.sameText(&at.content) {
			differing++
			sameSizes = sameSizes && len(was.lead) == len(at.lead) && len(was.trail) == len(at.trail)
		}
	}
	if !relinked && sameSizes {
		return differing > 0
	}
	// The same bytes may now be cut into other segments.
	now := d.Text()
	d.exchange(s)
	before := d.Text()
	d.exchange(s)
	d.text = now
	return now != before
}

// compareRings pairs up the entities of two versions that differ in which segments they have.
func (d *Document) compareRings(s *step) (pairs []Pair, reordered bool) {
	// An id that left one segment and came to a new one is still one entity.
	heirs, inherited := map[*segment]*segment{}, map[*segment]bool{}
	var changed, added []Pair
	for _, at := range s.touched {
		old, now := s.segments[at].entity, at.entity
		if old == nil {
			continue
		}
		if heir := d.byID[old.ID]; now == nil && heir != nil && s.version(heir).entity == nil {
			heirs[at], inherited[heir], now = heir, true, heir.entity
		}
		if now == nil {
			pairs = append(pairs, Pair{Old: old})
		} else if now != old {
			changed = append(changed, Pair{old, now})
		}
	}
	before := d.ring
	nextSurvivor := func() *segment {
		for {
			if before = s.version(before).next; before.entity != nil {
				return before
			}
			if heir := heirs[before]; heir != nil {
				return heir
			}
		}
	}
	for at := range d.segments() {
		switch {
		case at.entity == nil:
		case s.version(at).entity == nil && !inherited[at]:
			added = append(added, Pair{New: at.entity})
		case nextSurvivor() != at:
			reordered = true
		}
	}
	return append(append(pairs, changed...), added...), reordered
}
