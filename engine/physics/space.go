package physics

import (
	"slices"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// Settings hold for a whole world.
type Settings struct {
	Gravity geom.Vec3 `default:"[0,-30,0]"`
	// Steps is how many times a tick contacts are looked for and solved.
	Steps  int `default:"1" range:"1..16"`
	Paused bool
}

// ContactEvent is the payload of [ContactBegan] and [ContactEnded].
type ContactEvent struct {
	EntityID string    `ref:"entity" help:"A dynamic body."`
	OtherID  string    `ref:"entity" help:"The other body."`
	Point    geom.Vec3 `unit:"m" help:"Where they met. Zero when a contact ends, as are the fields below."`
	Normal   geom.Vec3 `help:"The direction from the other body toward the first."`
	Impulse  float64   `unit:"N·s" help:"How hard they were pushed apart in that step."`
	Speed    float64   `unit:"m/s" help:"How fast they were closing."`
}

// They are emitted once for the two bodies, after the tick's last step.
var (
	ContactBegan = ecs.NewEvent[ContactEvent]("physics.contact.began", "Two bodies touched.")
	ContactEnded = ecs.NewEvent[ContactEvent]("physics.contact.ended", "Two bodies parted, or one of them left.")
)

// Register gives a registry's worlds room for bodies. The built-in components' registry has had this done.
func Register(r *engine.Registry) { engine.DefineResource[space](r, "physics") }

// SettingsOf returns the world's settings, to read or change.
func SettingsOf(w *ecs.World) *Settings { return &spaceOf(w).settings }

// Gravity returns the acceleration of a falling body.
func Gravity(w *ecs.World) geom.Vec3 { return SettingsOf(w).Gravity }

// space is the state of a world's bodies. A body's slot is its place in pages, which never move.
type space struct {
	settings Settings
	felt     geom.Vec3 `default:"[0,-30,0]"` // the gravity under which bodies fell asleep
	pages    [][]Body
	free     []int32 `range:"0.."`
	pairs    []pair
	patches  []patch
	points   []point
	work     `cache:"true"`
}

const pageSize = 64

// work is rebuilt from the state, and no result depends on when.
type work struct {
	ready, unsorted bool
	revision        int
	bodies          []*Body    // by slot
	rooms           []geom.Box // likewise, packed
	byEntity        []*Body
	movers          []*Body // the attached bodies that are not static
	edited          []*Body // the static bodies that have changed
	restless        []*Body // those whose pairs are to be looked for
	freed           []*Body
	fixed, moving   tree
	found           []int32
	touch           touch
	tall            hull
	briefs          []brief // by slot
	newPairs        []pairKey
	oldPatches      []patch // the last step's, whose room the next one reuses
	oldPoints       []point
	events          []pendingEvent
	solver
}

func spaceOf(w *ecs.World) *space {
	s := ecs.Resource[space](w)
	if !s.ready {
		s.rebuild(w)
	}
	return s
}

// rebuild makes a restored space ready for use.
func (s *space) rebuild(w *ecs.World) {
	s.ready, s.unsorted = true, true
	for i := range s.pages {
		s.pages[i] = slices.Grow(s.pages[i], max(0, pageSize-len(s.pages[i])))
		for j := range s.pages[i] {
			b := &s.pages[i][j]
			b.slot, s.bodies, s.rooms = int32(len(s.bodies)), append(s.bodies, b), append(s.rooms, b.room)
			b.measure()
			b.place(b.position, b.rotation)
			if b.use == attached && b.entity != 0 {
				s.index(b)
				w.Watch(b.entity, b.Motion == Static)
			}
		}
	}
}

func (s *space) index(b *Body) {
	for int(b.entity.Index()) >= len(s.byEntity) {
		s.byEntity = append(s.byEntity, nil)
	}
	s.byEntity[b.entity.Index()] = b
}

func (s *space) find(e ecs.Entity) *Body {
	if i := int(e.Index()); i < len(s.byEntity) {
		if b := s.byEntity[i]; b != nil && b.entity == e && b.use == attached {
			return b
		}
	}
	return nil
}

func (s *space) add(w *ecs.World, e ecs.Entity) *Body {
	if len(s.free) == 0 {
		if n := len(s.pages); n == 0 || len(s.pages[n-1]) >= pageSize {
			s.pages = append(s.pages, make([]Body, 0, pageSize))
		}
		page := &s.pages[len(s.pages)-1]
		*page, s.rooms = append(*page, Body{}), append(s.rooms, nowhere)
		s.free, s.bodies = append(s.free, int32(len(s.bodies))), append(s.bodies, &(*page)[len(*page)-1])
	}
	slot := s.free[len(s.free)-1]
	s.free = s.free[:len(s.free)-1]
	b := s.bodies[slot]
	*b = Body{entity: e, id: w.ID(e), use: attached, slot: slot, pairedRoom: nowhere}
	s.index(b)
	return b
}

func (s *space) treeOf(b *Body) *tree {
	if b.Motion == Static {
		return &s.fixed
	}
	return &s.moving
}

// makeRoom sees that b's room holds all that it may reach in some seconds.
func (s *space) makeRoom(b *Body, seconds float64) {
	p := &b.placed
	travel := b.Velocity.Scale(seconds)
	b.swaying = float64(p.swing * geom.Clamp(b.AngularVelocity.Len()*seconds, 0, 1))
	extent := p.extent.Add(splat(margin + b.swaying))
	low, high := swept(p.center, extent, travel)
	room := &b.room
	if low.X >= room.Min.X && low.Y >= room.Min.Y && low.Z >= room.Min.Z && high.X <= room.Max.X && high.Y <= room.Max.Y && high.Z <= room.Max.Z {
		return
	}
	if b.Motion != Static {
		const spare, stepsAhead = 0.04, 4
		low, high = swept(p.center, extent.Add(splat(spare)), travel.Scale(stepsAhead))
	}
	room.Min, room.Max, s.rooms[b.slot].Min, s.rooms[b.slot].Max = low, high, low, high
	s.treeOf(b).stretch(b.slot, &b.room)
}
