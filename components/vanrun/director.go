package vanrun

import (
	"github.com/pitlane/pitlane/components/autopilot"
	"github.com/pitlane/pitlane/components/combat"
	"github.com/pitlane/pitlane/components/driving"
	"github.com/pitlane/pitlane/components/hud"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

// director runs a game of Van Run on the scene's [autopilot.Road].
type director struct {
	Player   string  `default:"Player" ref:"entity" help:"The player's Vehicle, with Health and a WeaponMount. A run starts where it stands."`
	Distance float64 `default:"4000" range:"1.." slider:"500..8000" unit:"m" help:"How far along the road the finish is."`
	Seconds  float64 `default:"150" range:"1.." slider:"30..400" unit:"s" help:"The time allowed."`

	CruiseSpeed float64 `default:"26" range:"1..200" slider:"10..50" unit:"m/s" help:"The player's speed with no pedal down."`
	TopSpeed    float64 `default:"36" range:"1..200" slider:"10..60" unit:"m/s" help:"Its speed at full throttle, if the car can."`
	LowSpeed    float64 `default:"10" range:"1..200" slider:"1..30" unit:"m/s" help:"Its speed on the brake."`
	Swerve      float64 `default:"8" range:"0..100" slider:"2..16" unit:"m/s" help:"How fast steering takes it across the road."`

	TrafficPool  string       `default:"Traffic" ref:"pool" help:"The pool of cars that are not to be harmed."`
	TrafficGap   float64      `default:"40" range:"0.." slider:"0..200" unit:"m" help:"The distance from one of them to the next. 0 is no traffic."`
	TrafficTints []geom.Color `help:"The colours that they come in."`
	Lanes        []float64    `default:"[-5.4,-1.8,1.8,5.4]" unit:"m" help:"Where they drive, to the right of the centre line."`
	Horizon      float64      `default:"200" range:"20..2000" slider:"60..400" unit:"m" help:"How far ahead they appear."`

	VanSeconds float64   `default:"10" range:"0.." slider:"2..30" unit:"s" help:"How long a van waits for a player who is close, and not lined up."`
	Repair     float64   `default:"20" range:"0.." slider:"0..100" help:"The health that a van gives back."`
	Ramp       string    `default:"Ramp" ref:"entity" help:"A pitched, kinematic box, which is kept at the tail of the van."`
	RampOffset geom.Vec3 `default:"[0,0.33,3.4]" unit:"m" help:"Where its centre goes from the ground under the van's: right, up and back."`

	Penalty     int `default:"500" range:"0.." slider:"0..2000" help:"The points lost for wrecking a car of the traffic."`
	TimeBonus   int `default:"100" range:"0..1000000" slider:"0..500" help:"The points for each second that is left at the finish."`
	HealthBonus int `default:"20" range:"0..1000000" slider:"0..100" help:"The points for each point of health that is left."`

	phase       string  `default:"title" options:"title,running,won,lost" help:"Where the game is."`
	secondsLeft float64 `unit:"s" help:"The time left to reach the finish."`
	travelled   float64 `unit:"m" help:"How far along the road the player is."`
	beaten      int     `help:"How many enemies were wrecked or shaken off in this run."`

	pause            float64 // before a key can start the next run
	padHeld          bool
	home             ecs.Optional[geom.Vec3]
	line             float64 // the side of the road that the player keeps to
	dice             int
	van, lastTraffic ecs.Entity
	vanWaits         float64
	enemies          []enemy
}

const (
	title     = "title"
	running   = "running"
	phaseWon  = "won"
	phaseLost = "lost"
)

func defineDirector(r *engine.Registry) {
	engine.Define(r, engine.Component[director]{
		Name: "VanRunDirector",
		Help: "The rules of Van Run. It steers the player along the Road, sends traffic and each VanRunWave, keeps the score, " +
			"and ends the run. Space or Enter starts one.",
		Priority: 30, // before the drivers
		Steered:  true,
		Update:   direct,
		Draw:     drawGauges,
		Listens: []ecs.Listener{
			start.Listen(func(w *ecs.World, _ struct{}) {
				if d, r := runOf(w); d != nil {
					d.begin(w, &r)
				}
			}),
			driving.VanArmed.Listen(served),
			physics.ContactBegan.Listen(bumped),
			combat.HealthDamaged.Listen(func(w *ecs.World, hit combat.DamagedEvent) {
				if d, _ := runOf(w); d != nil && d.phase == running && hit.EntityID == d.Player {
					hurt.Emit(w, struct{}{})
				}
			}),
			combat.HealthDied.Listen(died),
			combat.WeaponSlipped.Listen(slipped),
			autopilot.TargetLost.Listen(lostInSmoke),
		},
		Emits:   []ecs.AnyEvent{started, announced, wrecked, shakenOff, blundered, hurt, won, lost},
		Removed: func(w *ecs.World, _ ecs.Entity, d *director) { driving.Release(w, w.Find(d.Player)) },
	})
}

// run is where the player is now.
type run struct {
	road               *autopilot.Road
	player             ecs.Entity
	along, side, speed float64
	stowed             bool
}

// runOf returns the first director, or nil if it has no road or no player.
func runOf(w *ecs.World) (*director, run) {
	for _, d := range ecs.Each[director](w) {
		r := run{road: autopilot.RoadOf(w), player: w.Find(d.Player)}
		car := ecs.Get[driving.Vehicle](w, r.player)
		if r.road == nil || car == nil {
			break
		}
		r.along, r.side = r.road.Locate(w.Position(r.player))
		_, r.stowed = w.StowedIn(r.player)
		r.speed = car.Speed
		return d, r
	}
	return nil, run{}
}

func direct(w *ecs.World) {
	d, r := runOf(w)
	if d == nil {
		return
	}
	in, padWasHeld := engine.InputOf(w), d.padHeld
	d.padHeld = in.Button(padSouth)+in.Button(padStart) > 0.5
	if d.phase != running && ecs.Countdown(&d.pause) && (in.Pressed("Space", "Enter") || d.padHeld && !padWasHeld) {
		d.begin(w, &r)
	}
	if d.phase == title { // so that the first van is already waiting
		d.sendWaves(w, &r)
	}
	d.steer(w, &r)
	d.paceVan(w, &r)
	d.towRamp(w, &r)
	d.retire(w, &r)
	if d.phase != running {
		return
	}
	d.travelled = r.along
	d.sendWaves(w, &r)
	d.sendTraffic(w, &r)
	d.timeEnemies(w, &r)
	switch health := ecs.Get[combat.Health](w, r.player); {
	case health != nil && health.HP <= 0:
		d.end(w, &r, "wrecked")
	case r.along >= d.Distance && !r.stowed:
		d.end(w, &r, "")
	case ecs.Countdown(&d.secondsLeft):
		d.end(w, &r, "late")
	}
}

// begin clears the road, and puts the player back as it was before the first run.
func (d *director) begin(w *ecs.World, r *run) {
	for e := range w.Entities() {
		if _, pooled := w.PoolOf(e); pooled && w.Active(e) {
			w.Remove(e)
		}
	}
	for _, wave := range ecs.Each[timedWave](w) {
		wave.sent = false
	}
	combat.Clear(w)
	d.home = ecs.Some(d.home.Or(w.Position(r.player)))
	r.along, r.side = r.road.Locate(d.home.Value)
	r.speed, r.stowed = 0, false
	r.setDown(w, r.player, r.along, r.side, d.home.Value.Y, 0)
	d.phase, d.secondsLeft, d.line = running, d.Seconds, r.side
	d.beaten, d.dice, d.enemies = 0, 0, d.enemies[:0]
	if health := ecs.Get[combat.Health](w, r.player); health != nil {
		health.HP = health.MaxHP
	}
	combat.Arm(w, r.player, "", 0)
	hud.ScoreResetRequest.Emit(w, struct{}{})
	d.earn(w, 0) // so that a text shows the new total
	started.Emit(w, struct{}{})
}

// end finishes a run, which is won if there is no cause.
func (d *director) end(w *ecs.World, r *run, cause string) {
	const moment = 1.5 // so that a player who is still firing sees the result
	for _, foe := range d.enemies {
		callOff(w, foe.car)
	}
	d.phase, d.pause, d.enemies = phaseLost, moment, d.enemies[:0]
	event, result := lost, resultEvent{Beaten: d.beaten, Cause: cause, Percent: int(geom.Clamp(100*r.along/d.Distance, 0, 100))}
	if cause == "" {
		d.phase, event, result.Bonus = phaseWon, won, d.TimeBonus*int(geom.Clamp(d.secondsLeft, 0, 1000))
		if health := ecs.Get[combat.Health](w, r.player); health != nil {
			result.Bonus += d.HealthBonus * int(geom.Clamp(health.HP, 0, 1000))
		}
		d.earn(w, result.Bonus)
	}
	result.Score = hud.ScoreOf(w, d.Player)
	event.Emit(w, result)
}

func (d *director) earn(w *ecs.World, points int) {
	hud.ScoreAdd.Emit(w, hud.ScoreRequest{OwnerEntity: d.Player, Points: ecs.Some(float64(points))})
}
