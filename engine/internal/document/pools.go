package document

import (
	"strconv"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/schema"
)

// longestPoolName bounds what the slots' ids take, since each holds the name.
const longestPoolName = 256

// poolFaults finds pools that share a name, ids that a pool needs for its slots, and too many entities.
func (d *Document) poolFaults() (faults []fault) {
	type declared struct {
		blueprint string
		size      int
	}
	pools := map[string]declared{}
	room := MaxEntities
	for e := range d.WithInner() {
		name, size, isBlueprint := e.Pool()
		at := fault{id: e.ID, kind: e.declaredPool().kind, inner: e.IsInner}
		if len(name) > longestPoolName {
			at.message, at.suggestion = "the pool's name is over the limit of 256 bytes", "give it a shorter one"
			return append(faults, at)
		}
		switch first, taken := pools[name]; {
		case !isBlueprint:
			size = 1
		case !taken:
			pools[name] = declared{e.ID, size}
		default:
			if size = 1; len(faults) < schema.MaxProblems {
				faults = append(faults, fault{
					id: e.ID, kind: at.kind, inner: at.inner, warning: true, suggestion: "give it another name",
					message: "the entity " + quote(first.blueprint) + " already declares the pool " + quote(name) + ", so this one is ignored",
				})
			}
		}
		if size = max(size, 1); size > room {
			at.message, at.suggestion = overCount, "use smaller pools or fewer entities"
			return append(faults, at)
		}
		room -= size
	}
	if len(pools) == 0 {
		return faults
	}
	for e := range d.Entities() {
		name, slot, isSlotID := splitSlotID(e.ID)
		if p := pools[name]; isSlotID && slot < p.size && len(faults) < 2*schema.MaxProblems {
			faults = append(faults, fault{
				id: e.ID, blueprint: p.blueprint, suggestion: "rename the entity or the pool",
				message: "the id " + quote(e.ID) + " belongs to a slot of the pool " + quote(name),
			})
		}
	}
	return faults
}

// splitSlotID takes apart an id of the form that slots have: <pool>-<i>.
func splitSlotID(id string) (pool string, slot int, ok bool) {
	dash := strings.LastIndexByte(id, '-')
	if dash < 0 {
		return "", 0, false
	}
	slot, err := strconv.Atoi(id[dash+1:])
	return id[:dash], slot, err == nil && strconv.Itoa(slot) == id[dash+1:]
}
