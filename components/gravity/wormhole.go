package gravity

import (
	"math"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// Wormhole is one mouth of a pair. It moves nothing itself: a [GravityBody] makes its own jumps.
type Wormhole struct {
	Link   string     `help:"The name that it shares with the other end. It takes exactly two mouths, and an empty link never pairs."`
	Radius float64    `default:"1.6" range:"0..1e9" slider:"0.2..10" unit:"m" help:"How close a body's centre must come to be taken."`
	Color  geom.Color `default:"[0.45,0.75,1]" help:"The colour of the swirl. Give both ends the same one."`
	Spin   float64    `default:"0.3" range:"-100..100" slider:"-2..2" unit:"turns/s" help:"How fast the swirl turns."`

	partner   ecs.Entity `help:"The other end on the last tick, if the wormhole was open."`
	flashLeft float64
	turned    float64 // the part of a turn, from 0 to 1
}

const (
	throatShare  = 0.42 // of the catch radius
	flashSeconds = 0.5

	// What having no partner multiplies by.
	loneBrightness, loneSpin = 0.45, 0.25
)

func defineWormhole(r *engine.Registry) {
	engine.Define(r, engine.Component[Wormhole]{
		Name:     "Wormhole",
		Help:     "One of two mouths that are the same place: a GravityBody that flies into either comes out of the other.",
		Requires: []string{engine.Place},
		Update:   turnMouths,
		Listens:  []ecs.Listener{BodyJumped.Listen(flashMouths)},
		Look:     fitThroat,
		Draw:     drawSwirls,
		Guides:   drawMouthGuides,
	})
}

// mouth is a wormhole as a step sees it.
type mouth struct {
	entity   ecs.Entity
	id       string
	hole     *Wormhole
	position geom.Vec3
	radius   float64
	partner  *mouth // nil while the wormhole is shut
}

// latchRadius is the wider of the two ends, because a wide mouth puts a body down outside a narrow one, heading in.
func (m *mouth) latchRadius() float64 {
	if m.partner == nil {
		return m.radius
	}
	return max(m.radius, m.partner.radius)
}

func (m *mouth) spin() float64 {
	if m.partner == nil {
		return m.hole.Spin * loneSpin
	}
	return m.hole.Spin
}

type mouthSurvey struct {
	mouths []mouth
	links  map[string]linkHolders
}

type linkHolders struct{ count, indexSum int }

// surveyMouths pairs the mouths as they stand, so no pairing is ever out of date. The result is good until the next survey.
func surveyMouths(w *ecs.World) []mouth {
	s := ecs.Scratch[mouthSurvey](w)
	if s.links == nil {
		s.links = map[string]linkHolders{}
	}
	clear(s.links)
	s.mouths = s.mouths[:0]
	for e, hole := range ecs.Each[Wormhole](w) {
		if w.Placed(e) {
			holders := s.links[hole.Link]
			s.links[hole.Link] = linkHolders{holders.count + 1, holders.indexSum + len(s.mouths)}
			s.mouths = append(s.mouths, mouth{entity: e, id: w.ID(e), hole: hole, position: w.Position(e), radius: hole.Radius})
		}
	}
	for i := range s.mouths {
		m := &s.mouths[i]
		if holders := s.links[m.hole.Link]; holders.count == 2 && m.hole.Link != "" {
			m.partner = &s.mouths[holders.indexSum-i]
		}
	}
	return s.mouths
}

func turnMouths(w *ecs.World) {
	for _, m := range surveyMouths(w) {
		hole := m.hole
		if hole.partner = 0; m.partner != nil {
			hole.partner = m.partner.entity
		}
		hole.turned += float64(m.spin() * ecs.Dt)
		hole.turned -= math.Floor(hole.turned)
		ecs.Countdown(&hole.flashLeft)
	}
}

func flashMouths(w *ecs.World, jump JumpedEvent) {
	for _, id := range [...]string{jump.FromID, jump.ToID} {
		if hole := ecs.Get[Wormhole](w, w.Find(id)); hole != nil {
			hole.flashLeft = flashSeconds
		}
	}
}

func fitThroat(w *ecs.World, e ecs.Entity, hole *Wormhole, look *render.Appearance) {
	fitSphere(w, e, throatShare*hole.Radius, look)
}

// fitSphere sizes the sphere as it is drawn, and leaves the entity's props and scale as they were authored.
func fitSphere(w *ecs.World, e ecs.Entity, radius float64, look *render.Appearance) {
	scale := w.Transform(e).Scale
	if scale.X == 0 || scale.Y == 0 || scale.Z == 0 {
		return
	}
	for i := range look.Parts {
		if part := &look.Parts[i]; part.Shape.Kind == geom.KindSphere {
			_, size := geom.SphereShape(2*radius, part.Shape.Segments)
			part.Size, part.Offset = geom.Vec3{X: size.X / scale.X, Y: size.Y / scale.Y, Z: size.Z / scale.Z}, geom.Vec3{}
		}
	}
}

func drawSwirls(f *engine.Frame) {
	mouths := surveyMouths(f.World)
	if len(mouths) == 0 {
		return
	}
	if !f.List.Supports(swirl) {
		f.Warn("[Wormhole] no adapter plugin registered")
		return
	}
	behind := float64((1 - f.List.Blend) * ecs.Dt) // how long before the last tick the frame is
	for _, m := range mouths {
		if !f.World.Visible(m.entity) {
			continue
		}
		brightness := 1.0
		if m.partner == nil {
			brightness = loneBrightness
		}
		f.List.Sprites = append(f.List.Sprites, render.Sprite{
			Effect: swirl, Position: f.Position(m.entity), Radius: swirlReach * m.radius, Color: m.hole.Color,
			Params: [4]float64{m.hole.turned - float64(m.spin()*behind), brightness, m.hole.flashLeft / flashSeconds},
		})
	}
}

func drawMouthGuides(f *engine.Frame, e ecs.Entity, hole *Wormhole) {
	guideSphere(f, e, hole.Radius)
	for _, m := range surveyMouths(f.World) {
		if m.entity == e && m.partner != nil {
			f.Guide(f.Position(e), f.Position(m.partner.entity))
		}
	}
}
