package spacegolf

import (
	"math"
	"strconv"

	"github.com/pitlane/pitlane/components/gravity"
	"github.com/pitlane/pitlane/components/mesh"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// level is one puzzle. The game is played on the plane y = 0.
type level struct {
	Name          string         `help:"Its title."`
	Hint          string         `help:"A line of advice."`
	Quota         int            `default:"3" range:"1..1000" slider:"1..12" help:"How many rocks must reach the plant."`
	MaxMisses     int            `default:"12" range:"1..1000" slider:"1..30" help:"How many lost rocks fail it."`
	MaxBlackHoles int            `default:"1" range:"0..100" slider:"0..4" help:"How many black holes the player has, if the pool holds as many."`
	Chute         geom.Vec3      `default:"[-26,0,6]" range:"-1e4..1e4" slider:"-32..32" unit:"m" help:"Where rocks start."`
	Velocity      geom.Vec3      `default:"[11,0,0]" range:"-1e4..1e4" slider:"-20..20" unit:"m/s" help:"What they start with."`
	Plant         geom.Vec3      `default:"[22,0,-6]" range:"-1e4..1e4" slider:"-32..32" unit:"m" help:"Where they must go."`
	Planets       []planetSite   `help:"What pulls rocks and stops them."`
	Belts         []beltSite     `help:"Rows of boulders, which stop rocks and do not pull."`
	Wormholes     []wormholePair `help:"Pairs of mouths."`
	Solution      []holeSite     `help:"Black holes that clear it, for a player who asks."`
}

// planetSite is a mass in a [level].
type planetSite struct {
	Position geom.Vec3  `range:"-1e4..1e4" slider:"-32..32" unit:"m" help:"Its centre."`
	Radius   float64    `default:"3" range:"0..1e4" slider:"0.5..8" unit:"m" help:"Its size."`
	Mass     float64    `default:"150" range:"0..1e12" slider:"0..1000" unit:"m³/s²" help:"Its pull."`
	Color    geom.Color `default:"[0.95,0.6,0.35]" help:"Its colour."`
}

// beltSite is a wall in a [level].
type beltSite struct {
	From, To geom.Vec3 `range:"-200..200" slider:"-32..32" unit:"m" help:"One end."`
}

// wormholePair is a wormhole in a [level].
type wormholePair struct {
	A, B   geom.Vec3  `range:"-1e4..1e4" slider:"-32..32" unit:"m" help:"One mouth."`
	Radius float64    `default:"2.4" range:"0..1e4" slider:"0.5..6" unit:"m" help:"The catch radius of both."`
	Color  geom.Color `default:"[0.4,0.8,1]" help:"The colour of both."`
}

// holeSite is a black hole in a [level]'s solution.
type holeSite struct {
	Position geom.Vec3 `range:"-1e4..1e4" slider:"-32..32" unit:"m" help:"Its centre."`
	Mass     float64   `default:"300" range:"0..1e12" slider:"100..900" unit:"m³/s²" help:"Its pull."`
}

const (
	courseTag     = "spacegolf-course" // on every entity that a level spawned
	boulderRadius = 1.1
)

func clearCourse(w *ecs.World) {
	for e := range w.Tagged(courseTag) {
		w.Remove(e)
	}
}

// layOut replaces the last level's planets, boulders and mouths, and moves the chute and the plant.
func (d *director) layOut(w *ecs.World) {
	clearCourse(w)
	l, spawned := d.level(), 0
	w.Teleport(w.Find(d.Plant), l.Plant)
	chute := w.Find(d.Chute)
	w.Teleport(chute, l.Chute)
	if driver := ecs.Get[gravity.MassDriver](w, chute); driver != nil {
		driver.Velocity = l.Velocity
		w.Restyle(chute)
	}
	// A planet's sphere is hidden, since its picture is a sprite.
	spawn := func(kind string, at geom.Vec3, color geom.Color, component any) {
		ball := ecs.Defaults[mesh.MeshPrimitive]()
		ball.Primitive, ball.Segments, ball.Position, ball.Visible = "sphere", 8, at, kind == "mouth"
		ball.Material.DiffuseColor, ball.Material.SpecularColor = color, geom.Color{}
		spawned++
		// It fails only if the scene has taken the id, or the world is full.
		_, _ = w.Spawn("spacegolf-"+kind+"-"+strconv.Itoa(spawned), ecs.Prefab{Tags: []string{courseTag}, Components: []any{ball, component}})
	}
	for _, p := range l.Planets {
		spawn("planet", p.Position, p.Color, &gravity.GravityMass{Mass: p.Mass, Radius: p.Radius})
	}
	for i, pair := range l.Wormholes {
		mouth := ecs.Defaults[gravity.Wormhole]()
		mouth.Link, mouth.Radius, mouth.Color = "spacegolf-"+strconv.Itoa(d.index)+"-"+strconv.Itoa(i), pair.Radius, pair.Color
		spawn("mouth", pair.A, geom.Color{}, mouth)
		spawn("mouth", pair.B, geom.Color{}, mouth)
	}
	for _, belt := range l.Belts {
		gaps := math.Ceil(belt.To.Sub(belt.From).Len() / (2 * boulderRadius))
		for i := 0.0; i <= gaps && w.Len() < ecs.MaxEntities; i++ {
			spawn("boulder", belt.From.Lerp(belt.To, i/max(gaps, 1)), geom.Color{R: 0.62, G: 0.58, B: 0.58}, &gravity.GravityMass{Radius: boulderRadius})
		}
	}
}
