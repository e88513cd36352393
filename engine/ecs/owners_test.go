package ecs_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/hosting"
)

func TestOwnersEqualsASearchOfAllEntities(t *testing.T) {
	h, random := hosting.NewHost(catalog(), nil), rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		everyone := append(slices.Collect(h.Entities()), spawn(t, h, ""))
		switch e := everyone[random.IntN(len(everyone))]; random.IntN(6) {
		case 0, 1:
			ecs.Add(h.World, e, &health{})
		case 2:
			ecs.Drop[health](h.World, e)
		case 3, 4:
			h.Remove(e)
		default:
			h.Step(nil)
		}
		lacks := func(e ecs.Entity) bool { return !ecs.Has[health](h.World, e) }
		if want, got := slices.DeleteFunc(slices.Collect(h.Entities()), lacks), h.Owners("Health"); !slices.Equal(want, got) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}
