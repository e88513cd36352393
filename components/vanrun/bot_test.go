package vanrun_test

import (
	"fmt"
	"math"
	"strings"

	"github.com/pitlane/pitlane/components/autopilot"
	"github.com/pitlane/pitlane/components/combat"
	"github.com/pitlane/pitlane/components/driving"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/ecs"
)

// bot plays with the keys alone, and changes them only every so many ticks.
type bot struct {
	*scenetest.Game
	reaction int
	// cruises leaves the throttle alone, and careless takes no notice of traffic.
	cruises, careless bool

	held      map[string]bool
	recording strings.Builder
}

func (b *bot) hold(code string, down bool) {
	if b.held[code] == down {
		return
	}
	event := "keyboard.keyup"
	if b.held[code] = down; down {
		event = "keyboard.keydown"
	}
	data := fmt.Sprintf(`{"code":%q}`, code)
	b.Send(event, data)
	fmt.Fprintf(&b.recording, `{"tick":%d,"event":%q,"data":%s}`+"\n", b.Tick()+1, event, data)
}

// play starts a run and plays it to its end.
func (b *bot) play() {
	b.held = map[string]bool{}
	b.hold("Enter", true)
	b.Run(b.reaction)
	b.hold("Enter", false)
	for phaseOf(b.Game) == "running" {
		b.decide()
		b.Run(b.reaction)
	}
}

func (b *bot) decide() {
	w := b.World()
	road, player := autopilot.RoadOf(w), w.Find("Player")
	along, side := road.Locate(w.Position(player))
	mount := ecs.Get[combat.WeaponMount](w, player)
	forward := mount.Weapon == "machinegun" || mount.Weapon == "missiles"

	goal, boarding, fire, nearest := side, false, false, 60.0
	var traffic []float64 // the sides of the cars that are about to be in the way
	for car, driver := range ecs.Each[autopilot.AIDriver](w) {
		there, lane := road.Locate(w.Position(car))
		switch ahead := there - along; {
		case ecs.Has[driving.WeaponsVan](w, car) && ahead > 0 && ahead < 70:
			goal, boarding = lane, true
		case driver.TargetTag != "" && forward && ahead > 0 && ahead < nearest:
			if nearest = ahead; !boarding {
				goal = lane
			}
			fire = math.Abs(lane-side) < 0.2*ahead || mount.Weapon == "missiles"
		case driver.TargetTag != "" && ahead < 0 && ahead > -16:
			fire = fire || !forward
		case driver.TargetTag == "" && ahead > -5 && ahead < 34 && !b.careless:
			traffic = append(traffic, lane)
		}
	}
	best, least := goal, math.Inf(1)
	for _, lane := range []float64{goal, -5.4, -1.8, 1.8, 5.4} {
		cost := math.Abs(lane-goal) + 0.5*math.Abs(lane-side)
		for _, other := range traffic {
			if math.Abs(other-lane) < 2.6 {
				cost += 100
			} else if (other-side)*(other-lane) < 0 && math.Abs(other-side) > 1.5 {
				cost += 30
			}
		}
		if cost < least {
			best, least = lane, cost
		}
	}
	b.hold("ArrowLeft", best-side < -1.5)
	b.hold("ArrowRight", best-side > 1.5)
	b.hold("ArrowUp", !b.cruises)
	b.hold("Space", fire)
}
