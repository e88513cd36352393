package physics

import (
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/textf"
)

// CheckRestored is called when a snapshot is restored. Tags bound each value alone, and this sees that they fit together.
func (s *space) CheckRestored() error {
	count, err := s.checkBodies()
	if err != nil {
		return err
	}
	for i, p := range s.pairs {
		if min(p.a, p.b, p.patch) < 0 || int(p.a) >= count || int(p.b) >= count || p.a == p.b || int(p.patch) > len(s.patches) {
			return textf.Errorf("pairs.%d does not name two bodies and their patch", i)
		}
	}
	for i, p := range s.patches {
		if min(p.first, p.count) < 0 || int(p.first)+int(p.count) > len(s.points) {
			return textf.Errorf("patches.%d names points that are not there", i)
		}
	}
	return nil
}

// checkBodies returns the number of slots.
func (s *space) checkBodies() (count int, err error) {
	var unlisted []bool // by slot: vacant, and not yet found in s.free
	vacancies, owners := 0, map[ecs.Entity]bool{}
	for i, page := range s.pages {
		if len(page) > pageSize || len(page) < pageSize && i < len(s.pages)-1 {
			return 0, textf.Errorf("pages.%d must have %d bodies, not %d", i, pageSize, len(page))
		}
		for j := range page {
			b := &page[j]
			if unlisted = append(unlisted, b.use == vacant); b.use == vacant {
				vacancies++
			} else if b.use == attached && b.entity != 0 {
				if owners[b.entity] {
					return 0, textf.Errorf("pages.%d.%d is a second body of its entity", i, j)
				}
				owners[b.entity] = true
			}
		}
	}
	for i, slot := range s.free {
		if slot < 0 || int(slot) >= len(unlisted) || !unlisted[slot] {
			return 0, textf.Errorf("free.%d is not a vacant slot, or is there twice", i)
		}
		unlisted[slot] = false
	}
	if len(s.free) != vacancies {
		return 0, textf.Errorf("free lists %d of the %d vacant slots", len(s.free), vacancies)
	}
	return len(unlisted), nil
}
