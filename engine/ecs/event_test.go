package ecs_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/hosting"
)

type hit struct {
	EntityID string  `required:"true"`
	Damage   float64 `default:"1"`
}

var (
	wasHit = ecs.NewEvent[hit]("test.hit", "")
	echoed = ecs.NewEvent[struct{}]("test.echo", "")
)

type recorder struct{ log []string }

func (r *recorder) Wants(string) bool { return true }

func (r *recorder) Observe(name string, payload []byte) { r.log = append(r.log, name+string(payload)) }

func TestListenersRunAtOnceInOrderAndDepthFirst(t *testing.T) {
	c, r := catalog(), &recorder{}
	c.AddListener("A", wasHit.Listen(func(w *ecs.World, e hit) {
		r.log = append(r.log, fmt.Sprint("first ", e))
		echoed.Emit(w, struct{}{})
	}))
	c.AddListener("B", wasHit.Listen(func(*ecs.World, hit) { r.log = append(r.log, "second") }))
	same(t, nil, hosting.NewHost(c, r).EmitJSON("test.hit", []byte(`{"entityId": "Car", "extra": 1}`)))
	same(t, []string{`test.hit{"entityId":"Car","damage":1}`, "first {Car 1}", "test.echo{}", "second"}, r.log)
}

func TestABadPayloadIsRefusedBeforeAnyoneHearsIt(t *testing.T) {
	c, r := catalog(), &recorder{}
	c.AddEvent(wasHit)
	h := hosting.NewHost(c, r)
	for payload, want := range map[string]string{
		``:                                 `test.hit needs "entityId"`,
		`{"entityId": 3}`:                  `test.hit.entityId must be text, not 3`,
		`{"entityId": "A", "Damage": 2}`:   `did you mean "damage"?`,
		`{"entityId": "A", "damage": "2"}`: `remove the quotes`,
		`{"entityId"`:                      `the data of test.hit is not JSON`,
	} {
		if err := h.EmitJSON("test.hit", []byte(payload)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", payload, err, want)
		}
	}
	same(t, nil, r.log)
}

func TestAnUndeclaredEventOnlyReachesTheObserver(t *testing.T) {
	r := &recorder{}
	same(t, nil, hosting.NewHost(catalog(), r).EmitJSON("page.won", []byte(`[1, /* two */ 2]`)))
	same(t, []string{"page.won[1,2]"}, r.log)
}

func TestAnEventThatCausesItselfStopsAtTheLimit(t *testing.T) {
	c, calls := catalog(), 0
	c.AddListener("Echo", echoed.Listen(func(w *ecs.World, e struct{}) {
		calls++
		echoed.Emit(w, e)
	}))
	h := hosting.NewHost(c, nil)
	for range 2 { // the second time shows that the depth was reset
		calls = 0
		err := h.Guard("", func() { echoed.Emit(h.World, struct{}{}) })
		same(t, "the Echo system failed at tick 0: events are over the nesting limit of 64 at test.echo, which probably causes itself", err.Error())
		same(t, 64, calls)
	}
}

func TestLifecycleEvents(t *testing.T) {
	r := &recorder{}
	h := hosting.NewHost(catalog(), r)
	e := spawn(t, h, "A")
	h.AddTag(e, "x")
	h.AddTag(e, "x")
	h.RemoveTag(e, "x")
	h.Remove(e)
	same(t, nil, h.AddPool("P", 1, ecs.Prefab{}))
	slot, _ := h.Acquire("P", nil)
	h.Remove(slot)
	h.Remove(h.Find("P-0"))
	same(t, []string{
		`world.entity.created{"entityId":"A"}`,
		`entity.tag.added{"entityId":"A","tag":"x"}`, `entity.tag.removed{"entityId":"A","tag":"x"}`,
		`entity.destroyed{"entityId":"A"}`, `world.entity.removed{"entityId":"A"}`,
		`pool.ready{"pool":"P","size":1}`, `entity.activated{"entityId":"P-0"}`, `entity.deactivated{"entityId":"P-0"}`,
	}, r.log)
}
