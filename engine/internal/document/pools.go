package document

import (
	"strconv"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// longestPoolName bounds what the slots' ids take, since each holds the name.
const longestPoolName = 256

// poolFault is a mistake that shows only when entities are taken together.
type poolFault struct {
	id, component       string // where it shows; component may be empty
	blueprint           string // the other entity involved, if there is one
	warning             bool
	message, suggestion string
}

// poolFaults finds pools that share a name, ids that a pool needs for its slots, and too many entities.
func (d *Document) poolFaults() (faults []poolFault) {
	type declared struct {
		blueprint string
		size      int
	}
	pools := map[string]declared{}
	room := MaxEntities
	for e := range d.WithInner() {
		name, size, isBlueprint := e.Pool()
		fault := poolFault{id: e.ID}
		if isBlueprint {
			fault.component = e.declaredPool().kind.Name
		}
		if len(name) > longestPoolName {
			fault.message, fault.suggestion = "the pool's name is over the limit of 256 bytes", "give it a shorter one"
			return append(faults, fault)
		}
		switch first, taken := pools[name]; {
		case !isBlueprint:
			size = 1
		case !taken:
			pools[name] = declared{e.ID, size}
		default:
			if size = 1; len(faults) < schema.MaxProblems {
				faults = append(faults, poolFault{
					id: e.ID, component: fault.component, warning: true, suggestion: "give it another name",
					message: "the entity " + quote(first.blueprint) + " already declares the pool " + quote(name) + ", so this one is ignored",
				})
			}
		}
		if size = max(size, 1); size > room {
			fault.message, fault.suggestion = overCount, "use smaller pools or fewer entities"
			return append(faults, fault)
		}
		room -= size
	}
	if len(pools) == 0 {
		return faults
	}
	for e := range d.Entities() {
		name, slot, isSlotID := splitSlotID(e.ID)
		if p := pools[name]; isSlotID && slot < p.size && len(faults) < 2*schema.MaxProblems {
			faults = append(faults, poolFault{
				id: e.ID, blueprint: p.blueprint, suggestion: "rename the entity or the pool",
				message: "the id " + quote(e.ID) + " belongs to a slot of the pool " + quote(name),
			})
		}
	}
	return faults
}

// poolFault records a fault at the key of its component, or else of its entity.
func (d *decoder) poolFault(fault poolFault, entity jsontree.Node) {
	place := entity.Key()
	if props := entity.Get("components").Get(fault.component); fault.component != "" && props.Kind() != jsontree.Missing {
		place = props.Key()
	}
	if fault.warning {
		d.Warn(place, fault.message, fault.suggestion)
	} else {
		d.Fail(place, fault.message, fault.suggestion)
	}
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
