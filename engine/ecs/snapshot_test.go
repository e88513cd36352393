package ecs_test

import (
	"math"
	"os"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/hosting"
)

// busyWorld has something in every part of a snapshot.
func busyWorld(t *testing.T) *hosting.Host {
	h := pooled(t, catalog(), 2)
	take(h)
	van := spawn(t, h, "Van", &lens{Zoom: 2})
	car := spawn(t, h, "", &health{HP: math.Inf(1), scars: []string{"dent"}, friend: van})
	h.Place(car, geom.Transform{Position: geom.Vec3{X: 0.1, Y: math.Copysign(0, -1)}, Rotation: geom.FromYaw(1), Scale: geom.Vec3{X: 2}})
	h.AddTag(car, "player")
	h.Stow(car, van)
	h.SetVisible(van, false)
	ecs.Resource[weather](h.World).wind = h.Random()
	h.Step(nil)
	return h
}

func fixture(t *testing.T) string {
	text, err := os.ReadFile("testdata/snapshot-v1.json")
	same(t, nil, err)
	return string(text)
}

func TestAVersion1SnapshotOpensWhole(t *testing.T) {
	want := busyWorld(t)
	h, err := hosting.Restore(catalog(), nil, []byte(fixture(t)))
	same(t, nil, err)
	same(t, string(want.Snapshot()), string(h.Snapshot()))
	same(t, []any{want.Random(), take(want), want.ID(spawn(t, want, ""))}, []any{h.Random(), take(h), h.ID(spawn(t, h, ""))})
}

func TestAFieldThatASnapshotLacksGetsItsDefault(t *testing.T) {
	h, err := hosting.Restore(catalog(), nil, []byte(strings.Replace(fixture(t), `"hp":"+Inf"`, `"gone":1`, 1)))
	same(t, nil, err)
	same(t, 10.0, ecs.Get[health](h.World, h.Find("entity-1")).HP)
}

func TestADamagedSnapshotIsRefusedWithTheCause(t *testing.T) {
	for _, c := range [][3]string{
		{`"version":1`, `"version":2`, "of version 2, and this Pitlane reads up to 1"},
		{`"version":1`, `"versio":1`, "this is no snapshot"},
		{`"tick":1`, `"tick":-1`, "clock.tick must be from 0 to"},
		{`"pools":`, `"puddles":`, `"pools" cannot be read: it is missing`},
		{`"id":"Van"`, `"id":"P-0"`, `already an entity "P-0"`},
		{`"live":[1]`, `"live":[0]`, `slot 0 of pool "P" is unknown or there twice`},
		{`"live":[1]`, `"live":[7]`, `slot 7 of pool "P"`},
		{`"player":["entity-1"]`, `"player":["P-0"]`, "unknown, parked or there twice"},
		{`"player":["entity-1"]`, `"player":[]`, `tag "player" does not list entity "entity-1"`},
		{`"Lens":`, `"Prism":`, `this game has no component "Prism"`},
		{`["Van",{"zoom":2}]`, `["Bus",{"zoom":2}]`, `Lens is on the text "Bus"`},
		{`"zoom":2`, `"zoom":[]`, "Lens.zoom must be a number"},
		{`"resources":`, `"resources"`, "not JSON"},
	} {
		_, err := hosting.Restore(catalog(), nil, []byte(strings.Replace(fixture(t), c[0], c[1], 1)))
		if err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s gave %v, want %s", c[1], err, c[2])
		}
	}
}

func TestTheHashSeesEveryBitButTheView(t *testing.T) {
	h := busyWorld(t)
	before := h.Hash()
	ecs.Get[lens](h.World, h.Find("Van")).Zoom = 5
	same(t, before, h.Hash())
	h.Move(h.Find("entity-1"), geom.Vec3{X: 0.1}) // from −0 to 0
	if h.Hash() == before {
		t.Fatal("the hash missed a sign bit")
	}
}
