package solid

import (
	"cmp"
	"math"
	"slices"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// The search tries a lattice of poses, then closes in on the best from each of the lowest few.
const (
	steerSteps, travelSteps = 8, 6
	descents                = 3
	refinements             = 7    // halvings of the step
	roughHalvings           = 24   // spent on a penetration's depth while searching
	fineHalvings            = 4000 // and on the one that is reported
)

// A Part is a named mesh in model space.
type Part struct {
	Name string
	Mesh *mesh.Mesh
}

// A Body is what tires must clear. It is not safe for concurrent use.
type Body struct {
	names []string
	bulks []*bulk
	work  budget
}

// A Sweep is a wheel and the range that it is displayed in. A pose turns it by −steer about +Y through the anchor,
// then lifts it by the travel.
type Sweep struct {
	Tire               []*mesh.Mesh // in model space, at rest
	Anchor             geom.Vec3
	Steer              float64 // radians to either side
	Compression, Droop float64 // metres up and down, neither negative
}

// A Gap is where a tire comes nearest to the body.
type Gap struct {
	// Distance is in metres. When the two overlap it is negative: the depth of the deepest point that either surface
	// has inside the other. An open mesh has no inside, so two that cross give 0.
	Distance      float64
	Steer, Travel float64 // the pose
	Part          string
	At            geom.Vec3 // the nearest point of the part, or the deepest point, in model space
}

// NewBody prepares parts for any number of sweeps.
func NewBody(parts []Part) *Body {
	b := &Body{}
	for _, part := range parts {
		if len(part.Mesh.Faces) > 0 {
			b.names, b.bulks = append(b.names, part.Name), append(b.bulks, b.prepare(part.Mesh))
		}
	}
	return b
}

func (b *Body) prepare(m *mesh.Mesh) *bulk {
	prepared, topology := newBulk(m, &b.work), m.Topology()
	prepared.closed = topology.Closed && topology.Oriented
	return prepared
}

// Clearance returns the smallest gap over a sweep; found is false if the tire or the body has no faces. Of equal
// gaps it prefers the pose at rest. The only error is an *args.Error for a search that is over the work limit.
func (b *Body) Clearance(sweep Sweep) (gap Gap, found bool, err error) {
	b.work = maxWork
	s := search{body: b, sweep: sweep, tried: map[[2]float64]Gap{}}
	for _, m := range sweep.Tire {
		if len(m.Faces) > 0 {
			tire := b.prepare(m)
			s.tires, s.rest = append(s.tires, tire), append(s.rest, slices.Clone(tire.triangles))
		}
	}
	if len(s.tires) == 0 || len(b.bulks) == 0 {
		return Gap{}, false, nil
	}
	gap = s.try(0, 0)
	var lattice []Gap
	for i := range steerSteps + 1 {
		for j := range travelSteps + 1 {
			up := float64(j) / travelSteps
			steer := float64(sweep.Steer * (float64(2*i-steerSteps) / steerSteps))
			lattice = append(lattice, s.try(steer, float64(up*sweep.Compression)-float64((1-up)*sweep.Droop)))
		}
	}
	slices.SortStableFunc(lattice, func(a, b Gap) int { return cmp.Compare(a.Distance, b.Distance) })
	lattice = slices.Compact(lattice)
	for _, start := range lattice[:min(descents, len(lattice))] {
		if end := s.descend(start); end.below(gap) {
			gap = end
		}
	}
	if gap.Distance <= 0 {
		if fine := s.measure(gap.Steer, gap.Travel, fineHalvings); fine.Distance < gap.Distance {
			gap = fine
		}
	}
	if b.work.spent() {
		return Gap{}, false, overBudget("the clearance check")
	}
	return gap, true, nil
}

// below reports whether a gap is smaller than another by more than rounding.
func (g Gap) below(other Gap) bool { return g.Distance < other.Distance-1e-12 }

type search struct {
	body  *Body
	sweep Sweep
	tires []*bulk
	rest  [][]triangle
	tried map[[2]float64]Gap
}

// descend follows the gap downhill from a pose of the lattice.
func (s *search) descend(best Gap) Gap {
	turn, lift := 2*s.sweep.Steer/steerSteps, (s.sweep.Compression+s.sweep.Droop)/travelSteps
	for range refinements {
		turn, lift = float64(turn/2), float64(lift/2)
		for _, step := range [...][2]float64{{turn, 0}, {-turn, 0}, {0, lift}, {0, -lift}} {
			if next := s.try(best.Steer+step[0], best.Travel+step[1]); next.below(best) {
				best = next
			}
		}
	}
	return best
}

// try measures the nearest pose within the sweep, once.
func (s *search) try(steer, travel float64) Gap {
	// Adding zero turns −0 into 0.
	pose := [2]float64{
		geom.Clamp(steer, -s.sweep.Steer, s.sweep.Steer) + 0, geom.Clamp(travel, -s.sweep.Droop, s.sweep.Compression) + 0,
	}
	if _, known := s.tried[pose]; !known {
		s.tried[pose] = s.measure(pose[0], pose[1], roughHalvings)
	}
	return s.tried[pose]
}

func (s *search) measure(steer, travel float64, halvings int) Gap {
	gap := Gap{Distance: math.Inf(1), Steer: steer, Travel: travel}
	sin, cos := geom.SinCos(-steer)
	for n, tire := range s.tires {
		if !s.body.work.spend(len(s.body.bulks) + pairCost*len(tire.triangles)) {
			break
		}
		for i, t := range s.rest[n] {
			for k, p := range t {
				d := p.Sub(s.sweep.Anchor)
				tire.triangles[i][k] = s.sweep.Anchor.Add(geom.Vec3{
					X: float64(d.X*cos) + float64(d.Z*sin), Y: d.Y + travel, Z: float64(d.Z*cos) - float64(d.X*sin),
				})
			}
			tire.tree.boxes[i] = tire.triangles[i].box()
		}
		tire.tree.refit()
		for i, part := range s.body.bulks {
			if distance, at := separation(tire, part, gap.Distance, halvings); distance < gap.Distance {
				gap.Distance, gap.At, gap.Part = distance, at, s.body.names[i]
			}
		}
	}
	return gap
}

// separation returns the signed gap between a tire and a part if it is under toBeat, and otherwise no less than that.
func separation(tire, part *bulk, toBeat float64, halvings int) (distance float64, at geom.Vec3) {
	start := max(float64(max(toBeat, 0)*max(toBeat, 0)), math.SmallestNonzeroFloat64)
	if apartSq(tire.bounds(), part.bounds()) >= start {
		return toBeat, at
	}
	if !part.swallows(tire, &at) && !tire.swallows(part, &at) {
		limit := start
		tire.tree.near(*part.bounds(), &limit, func(i int32) {
			if !tire.work.spent() {
				part.approach(&tire.triangles[i], &limit, &at)
			}
		})
		if limit == start {
			return toBeat, at
		}
		// Surfaces that cross through each other's edges can measure a rounding error apart.
		if limit > 1e-24 {
			return math.Sqrt(limit), at
		}
	}
	floor := max(0, -toBeat)
	for _, pair := range [2][2]*bulk{{part, tire}, {tire, part}} {
		if depth, p := pair[0].deepest(pair[1], floor, halvings); depth > floor {
			floor, at = depth, p
		}
	}
	return 0 - floor, at
}
