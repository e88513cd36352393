package basics_test

import (
	"flag"
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pitlane/pitlane/components/basics"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

func init() {
	_ = flag.Set("rapid.seed", "1") // the command line can still choose another
}

func moving(t scenetest.T, props string) *scenetest.Game {
	return scenetest.Play(t, `{"A":{"components":{"MeshPrimitive":{"position":[10,0,0]},"Mover":{`+props+`}}}}`)
}

func TestAMoverWithoutARangeNeverTurnsBack(t *testing.T) {
	g := moving(t, `"velocity":[1,-2,30]`)
	if g.Run(600); !near(g.Position("A"), vec(20, -20, 300)) {
		t.Errorf("it is at %v", g.Position("A"))
	}
}

func TestAMoverTurnsBackAtItsRangeOnEitherSide(t *testing.T) {
	g := moving(t, `"velocity":[2,0,0],"range":2`)
	for _, x := range []float64{12, 10, 8, 10, 12} {
		if g.Run(60); !near(g.Position("A"), vec(x, 0, 0)) {
			t.Errorf("at tick %d it is at %v, want x = %v", g.Tick(), g.Position("A"), x)
		}
	}
}

func TestAMoverNeverLeavesItsRange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		speed, limit := rapid.Float64Range(-500, 500), rapid.Float64Range(0.001, 5).Draw(t, "range")
		g := moving(t, fmt.Sprintf(`"velocity":[%v,%v,0],"range":%v`, speed.Draw(t, "x"), speed.Draw(t, "y"), limit))
		for range 100 {
			if g.Run(1); !(g.Position("A").Sub(vec(10, 0, 0)).Len() <= limit+1e-9) {
				t.Fatalf("at tick %d it is at %v", g.Tick(), g.Position("A"))
			}
		}
	})
}

func TestAMoverOutsideANewRangeComesBackWithoutAJump(t *testing.T) {
	g := moving(t, `"velocity":[1,0,0],"range":5`)
	g.Run(240)
	g.Tweak("A", "Mover", "range", "1")
	if g.Run(60); !near(g.Position("A"), vec(13, 0, 0)) {
		t.Errorf("it is at %v", g.Position("A"))
	}
}

func TestAnExportedMoverKeepsItsPath(t *testing.T) {
	g := moving(t, `"velocity":[2,0,0],"range":2`)
	g.Run(90)
	m := *ecs.Get[basics.Mover](g.World(), g.World().Find("A"))
	basics.ExportMover(g.World(), 0, &m)
	saved := scenetest.Play(t, fmt.Sprintf(
		`{"A":{"components":{"MeshPrimitive":{"position":[%v,0,0]},"Mover":{"velocity":[%v,0,0],"range":2,"travelled":%v}}}}`,
		g.Position("A").X, m.Velocity.X, m.Travelled))
	g.Run(130)
	if saved.Run(130); !near(saved.Position("A"), g.Position("A")) {
		t.Errorf("the copy is at %v, and the original at %v", saved.Position("A"), g.Position("A"))
	}
}

func TestSpinIsLiveAndDoesNotDrift(t *testing.T) {
	g := moving(t, `"spin":[0,0.5,0]`)
	forward := func() geom.Vec3 { return g.World().Rotation(g.World().Find("A")).Rotate(vec(0, 0, 1)) }
	if g.Run(60_000); !near(forward(), vec(math.Sin(500), 0, math.Cos(500))) {
		t.Errorf("it faces %v", forward())
	}
	g.Tweak("A", "Mover", "spin", "[0,-2,0]")
	if g.Run(60); !near(forward(), vec(math.Sin(498), 0, math.Cos(498))) {
		t.Errorf("after the change it faces %v", forward())
	}
}

func BenchmarkTickOf10000Movers(b *testing.B) {
	var entities []string
	for i := range 10_000 {
		entities = append(entities, fmt.Sprintf(`"%d":{"components":{"MeshPrimitive":{},"Mover":{"velocity":[1,0,2],"spin":[0,1,1],"range":%d}}}`, i, 1+i%7))
	}
	g := unwatched(b, "{"+strings.Join(entities, ",")+"}")
	for b.Loop() {
		must(b, g.Step(1))
	}
}
