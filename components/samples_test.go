package components_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/testdata/inside"
	"github.com/pitlane/pitlane/engine/testdata/samples"
)

// sample loads a scene that was written for BabylonJS Market's arcade. None of the files that it names is there.
func sample(t *testing.T, name string) *scenetest.Game {
	t.Helper()
	return scenetest.PlayWith(t, string(samples.Read(t, "scenes/upstream/"+name+".json")), nil)
}

func TestSampleWalkersGoAwayFromTheirCameras(t *testing.T) {
	for name, walker := range map[string]struct {
		id    string
		speed float64
	}{"game-template": {"Hero", 6}, "readme-level1": {"Player", 8}, "docs-basic-lighting": {"Player", 8}} {
		g := sample(t, name)
		scenetest.Same(t, name+"'s warnings", g.Warnings, nil)
		level, view, from := geom.Vec3{X: 1, Z: 1}, g.Picture().Camera, g.Position(walker.id)
		g.Press("KeyW")
		g.Run(60)
		want := view.Target.Sub(view.Eye).Mul(level).Normalize().Scale(walker.speed)
		scenetest.Between(t, name+"'s miss", g.Position(walker.id).Sub(from).Mul(level).Sub(want).Len(), 0, 1e-6)
	}
}

func TestSampleCameraAndBullets(t *testing.T) {
	hello, bullets := sample(t, "docs-hello"), sample(t, "docs-pool-bullets")
	scenetest.Same(t, "warnings", append(hello.Warnings, bullets.Warnings...), nil)
	scenetest.Same(t, "the camera's radius", math.Round(hello.Picture().Camera.Eye.Len()), 12.0)
	bullets.Send("pool.spawn", `{"pool": "Bullets"}`)
	bullets.Run(31)
	scenetest.Between(t, "half a second's flight", bullets.Position("Bullets-255").X, 8.99, 9.01)
}

func TestSampleShooterLacksOnlyWhatWeHaveNot(t *testing.T) {
	g := sample(t, "top-down-shooter")
	lacking := strings.Fields(`"TwinStickShooter" "SkeletonAnimator" "PlayerWalkAnimator" "EnemySpawner" "ShooterCamera"
		"Enemy" "LineOfSight" "LineOfSightDebugger" "ObstacleField" "/shooter/Commando-shooter.glb"`)
	for _, warning := range g.Warnings {
		if !slices.ContainsFunc(lacking, func(name string) bool { return strings.Contains(warning, name) }) {
			t.Error(warning)
		}
	}
	g.Send("entityPool.spawn", `{"pool": "enemy", "x": 6, "y": 0.6, "z": 0}`)
	for range 2 {
		g.Send("bulletPool.fire", `{"x": 0, "y": 0.6, "z": 0, "dx": 1, "dz": 0}`)
		g.Run(30)
	}
	scenetest.Same(t, "who died", g.Events("health.died")[0].Data["entityId"], any("enemy-31"))
}

func TestSamplesOfTheOldDialectPointAtWhatIsUnknown(t *testing.T) {
	for _, name := range []string{"legacy-menu", "legacy-third-person"} {
		g := sample(t, name)
		g.Run(60)
		lines, found := strings.Split(g.Source(), "\n"), g.Check([]byte(g.Source()))
		scenetest.Between(t, name+"'s diagnostics", float64(len(found)), 6, 30)
		for _, d := range found {
			key, _, _ := strings.Cut(lines[d.Line-1][d.Column-1:], ":")
			if !strings.Contains(d.Message, key) && key != `"src"` {
				t.Errorf("%s points at %s", d.Format(name), key)
			}
		}
	}
}

func TestAScoreboardDebuggerDoesNotCoverItsBoard(t *testing.T) {
	g := scenetest.Play(t, `{"B": {"components": {"Scoreboard": {}, "ScoreboardDebugger": {"visible": true, "activationKey": "KeyB"}}}}`)
	report, err := g.Internal(inside.Key).Inspect(inside.Scope{}, inside.InspectOptions{})
	if err != nil || !strings.Contains(string(report), `"props":{"visible":false,"activationKey":"KeyB"`) {
		t.Errorf("%s %v", report, err)
	}
}
