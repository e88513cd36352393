package engine

import (
	"math"
	"slices"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/journal"
	"github.com/pitlane/pitlane/engine/render"
)

// path is where the traced entity was at each tick from one on.
type path struct {
	begun  bool
	from   int
	points []geom.Vec3
}

// outOfPlay is the point of an entity that has no place.
var outOfPlay = geom.Vec3{X: math.Inf(1)}

func inPlay(points []geom.Vec3) []geom.Vec3 {
	return slices.DeleteFunc(slices.Clone(points), func(point geom.Vec3) bool { return point == outOfPlay })
}

// missing returns the first tick of a span, or after it, that the path lacks.
func (p *path) missing(span journal.Span) int {
	if !p.begun || p.from > span.From {
		return span.From
	}
	return max(span.From, p.from+len(p.points))
}

func (p *path) covers(span journal.Span) bool { return p.missing(span) > span.To }

// prepare starts the path again unless it can be extended over a span. It returns the next tick that it needs.
func (p *path) prepare(span journal.Span) int {
	if p.missing(span) == span.From {
		*p = path{begun: true, from: span.From}
	}
	return p.missing(span)
}

// extend adds the point of the game's stage, if that is the next.
func (p *path) extend(g *Game) {
	if g.Tick() == p.from+len(p.points) {
		point := outOfPlay
		if e := g.host.Find(g.traced); g.host.Active(e) && g.host.Placed(e) {
			point = g.host.Position(e)
		}
		p.points = append(p.points, point)
	}
}

func (p *path) within(span journal.Span) []geom.Vec3 {
	start, end := max(0, span.From-p.from), min(len(p.points), span.To-p.from+1)
	if start >= end {
		return nil
	}
	return p.points[start:end]
}

// span returns the ticks whose paths are shown.
func (p *past) span() journal.Span {
	if p.looping() {
		return p.loop
	} else if first, found := p.firstTrial(); found {
		return journal.Span{From: first.tick, To: p.last}
	}
	return journal.Span{From: p.at.tick, To: p.last}
}

// wantedPaths returns the spans to find the paths over, which are empty for a path that is not wanted.
func (g *Game) wantedPaths() (before, after journal.Span) {
	p, none := g.history.past, journal.Span{To: -1}
	switch _, supposing := p.firstTrial(); {
	case g.traced == "":
		return none, none
	case supposing:
		return p.span(), p.span()
	case p.looping():
		return p.loop, none
	}
	first, last, _ := g.keptRange() // all of it, so that scrubbing does not start it again and again
	return journal.Span{From: first, To: last}, none
}

func (g *Game) pathTicksLeft() int {
	p := g.history.past
	before, after := g.wantedPaths()
	return max(0, before.To+1-p.before.missing(before)) + max(0, after.To+1-p.after.missing(after))
}

// workOnPaths reports whether both paths are complete.
func (g *Game) workOnPaths(deadline int64) bool {
	h := g.history
	p := h.past
	before, after := g.wantedPaths()
	if !p.before.covers(before) {
		r, entries := &p.original, h.entries
		if len(p.trials) > 0 {
			entries = p.trials[0].original
		}
		from := placeOf(entries, p.before.prepare(before), p.last)
		shared := from
		if first, found := p.firstTrial(); found && from.after(first) {
			shared = first // the later checkpoints are the what-if's
		}
		c := course{entries: entries, start: &h.checkpoints[h.latest(shared)], from: from, to: placeOf(entries, before.To, p.last)}
		c.stop = func() {
			if r.at == placeOf(entries, r.at.tick, p.last) {
				p.before.extend(g)
			}
		}
		if !g.pursue(r, c, deadline) {
			return false
		}
	}
	return p.after.covers(after) || g.simulate(h.placeOf(p.after.prepare(after)), h.placeOf(after.To), deadline)
}

var (
	beforeStyle = render.LineStyle{Color: geom.Color{R: 0.95, G: 0.96, B: 0.97}, Width: 2, StartAlpha: 1, EndAlpha: 1, Dashed: true}
	afterStyle  = render.LineStyle{Color: geom.Color{R: 0.13, G: 0.83, B: 0.93}, Width: 4.5, StartAlpha: 1, EndAlpha: 1}
	formerStyle = render.LineStyle{Color: afterStyle.Color, Width: 4.5, StartAlpha: 0.55, EndAlpha: 0.55}
)

// addPast draws the paths. While the new one is being found, the last that was complete stands in for the rest of it.
func (g *Game) addPast(f *Frame) {
	p := g.past()
	if p == nil {
		return
	}
	// A jump starts every voice again, which must not be heard while it happens in every frame.
	f.List.Hushed, p.jolted = f.List.Hushed || p.seeking || p.jolted, false
	if g.progress() < 1 {
		f.Redraw()
	}
	span := p.span()
	if !p.after.covers(span) {
		drawPath(f, p.former.within(journal.Span{From: p.after.missing(span), To: span.To}), formerStyle)
	}
	drawPath(f, p.after.within(span), afterStyle)
	drawPath(f, p.before.within(span), beforeStyle) // last and thinner, so that both show where they coincide
}

// longestStep is the most that an entity moves in a tick without being teleported.
const longestStep = 5

// drawPath leaves a gap wherever the entity was out of play or was teleported.
func drawPath(f *Frame, points []geom.Vec3, style render.LineStyle) {
	const mostPoints = 600
	stride := len(points)/mostPoints + 1
	f.points = f.points[:0]
	for i, point := range points {
		if point == outOfPlay {
			continue
		}
		ends := i+1 == len(points) || !(points[i+1].Sub(point).Len() < longestStep)
		if ends || i%stride == 0 || len(f.points) == 0 {
			f.points = append(f.points, point)
		}
		if ends {
			showThrough(f.List, f.points, style)
			f.points = f.points[:0]
		}
	}
	ringLandings(f, points, style)
}

// ringLandings rings each point where a fall ends. Seen from behind, two jumps differ in nothing else.
func ringLandings(f *Frame, points []geom.Vec3, style render.LineStyle) {
	const falling, mostRings, sides = 3 * ecs.Dt, 16, 24 // falling is in metres a tick
	const inFront = 0.05                                 // of the ramp that usually hides it
	style.Dashed, style.Plain, style.Width = false, true, 2
	for i, rings, fell := 1, 0, false; i < len(points) && rings < mostRings; i++ {
		inFlight := points[i].Sub(points[i-1]).Len() < longestStep
		drop := points[i-1].Y - points[i].Y
		if fell && inFlight && drop < falling/3 {
			radius := max(1, points[i].Sub(f.List.Camera.Eye).Len()/25) // so that a far one can be seen
			f.points = f.points[:0]
			for side := range sides + 1 {
				sin, cos := geom.SinCos(2 * math.Pi * float64(side) / sides)
				f.points = append(f.points, nearer(&f.List.Camera, points[i].AddScaled(geom.Vec3{X: cos, Z: sin}, radius), inFront))
			}
			f.List.Line(f.points, style)
			rings, fell = rings+1, false
		}
		fell = inFlight && (fell || drop > falling)
	}
}
