package driving

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

// Rider keeps its entity in a seat of a [Vehicle], facing forward.
type Rider struct {
	Vehicle string            `ref:"entity" help:"The vehicle to sit in. Empty it to get out."`
	Seat    ecs.Optional[int] `range:"0..63" slider:"0..7" help:"Which seat: 0 is the driver's, at the front left. Leave it out for the first that is free."`
	Offset  geom.Vec3         `unit:"m" slider:"-2..2" help:"From the seat to the entity's origin: to the right, up and backward."`

	seatedIn ecs.Entity `help:"The vehicle that it is in. It waits outside while its seat is taken or missing."`
	place    int        `range:"0..63" help:"The seat that it has."`
	seated   bool       // seatedIn alone cannot say, once the vehicle has gone
	hidden   bool       // stowed along with the vehicle
}

type seatEvent struct {
	EntityID string            `required:"true" ref:"entity" help:"The vehicle."`
	RiderID  string            `required:"true" ref:"entity" help:"Who gets in."`
	Seat     ecs.Optional[int] `range:"0..63" help:"Which seat. Leave it out for the first that is free."`
}

type unseatEvent struct {
	RiderID string `required:"true" ref:"entity" help:"Who gets out."`
}

type riderEvent struct {
	EntityID string `ref:"entity" help:"The vehicle, or empty if it has gone."`
	RiderID  string `ref:"entity" help:"The rider."`
	Seat     int    `help:"The seat."`
}

var (
	seatRequest   = ecs.NewEvent[seatEvent]("vehicle.seat", "Makes an entity a Rider of a vehicle. It gets in as soon as the seat is free.")
	unseatRequest = ecs.NewEvent[unseatEvent]("vehicle.unseat", "Puts a rider down beside its vehicle.")
	riderSeated   = ecs.NewEvent[riderEvent]("vehicle.seated", "A rider got in.")
	riderUnseated = ecs.NewEvent[riderEvent]("vehicle.unseated", "A rider got out, or its vehicle left.")
)

func defineRider(r *engine.Registry) {
	engine.Define(r, engine.Component[Rider]{
		Name:     "Rider",
		Help:     "Sits in a seat of a Vehicle and rides along.",
		Requires: []string{engine.Place},
		Priority: -20, // after the physics step and the vans have moved the vehicle
		Update:   carryRiders,
		Listens:  []ecs.Listener{seatRequest.Listen(orderSeat), unseatRequest.Listen(orderUnseat)},
		Emits:    []ecs.AnyEvent{riderSeated, riderUnseated},
		Removed: func(w *ecs.World, e ecs.Entity, r *Rider) {
			if r.seated {
				r.getOut(w, e)
			}
		},
		NoHotkey: true,
	})
}

func orderSeat(w *ecs.World, order seatEvent) {
	e := w.Find(order.RiderID)
	if w.Active(e) && !ecs.Has[Rider](w, e) {
		ecs.Add(w, e, new(Rider))
	}
	if r := ecs.Get[Rider](w, e); r != nil {
		r.Vehicle, r.Seat = order.EntityID, order.Seat
	}
}

func orderUnseat(w *ecs.World, order unseatEvent) {
	if r := ecs.Get[Rider](w, w.Find(order.RiderID)); r != nil {
		r.Vehicle = ""
	}
}

// seat returns a seat's place in chassis space. Seats are in rows of two from the front, and an odd one is in the middle.
func (v *Vehicle) seat(number int) geom.Vec3 {
	const across, firstRow, lastRow, pitch = 0.22, -0.02, 0.4, 0.2 // as shares of the chassis
	at := geom.Vec3{X: across * float64(number%2*2-1), Z: firstRow}
	if number%2 == 0 && number == v.Seats-1 {
		at.X = 0
	}
	if rows := (v.Seats + 1) / 2; rows > 1 {
		at.Z += float64(float64(number/2) * min(pitch, (lastRow-firstRow)/float64(rows-1)))
	}
	return at.Mul(v.Chassis)
}

func carryRiders(w *ecs.World) {
	for e, r := range ecs.Each[Rider](w) {
		car, v := findVehicle(w, r.Vehicle)
		if !w.Placed(e) || !w.Active(car) || car == e {
			v = nil
		}
		switch {
		case r.seated && (v == nil || car != r.seatedIn || r.place >= v.Seats || r.Seat.Or(r.place) != r.place):
			if !w.Active(r.seatedIn) {
				r.Vehicle = "" // or a pool would hand the next car out with this rider in it
			}
			r.getOut(w, e)
		case r.seated:
			r.ride(w, e, v)
		case v != nil && carrierOf(w, e) == 0 && !carries(w, e, car):
			r.getIn(w, e, car, v)
		}
	}
}

func (r *Rider) getIn(w *ecs.World, e, car ecs.Entity, v *Vehicle) {
	var taken uint64
	for _, other := range ecs.Each[Rider](w) {
		if other.seated && other.seatedIn == car {
			taken |= 1 << uint(other.place)
		}
	}
	for place := range v.Seats {
		if taken&(1<<uint(place)) == 0 && r.Seat.Or(place) == place {
			r.seated, r.seatedIn, r.place = true, car, place
			r.ride(w, e, v)
			w.Teleport(e, w.Position(e))
			riderSeated.Emit(w, riderEvent{w.ID(car), w.ID(e), place})
			return
		}
	}
}

func (r *Rider) ride(w *ecs.World, e ecs.Entity, v *Vehicle) {
	const jump = 4 // metres in a tick, which no drive covers
	chassis := w.Transform(r.seatedIn)
	if at := toWorld(&chassis, v.seat(r.place).Add(r.Offset)); at.Sub(w.Position(e)).Len() > jump {
		w.Teleport(e, at)
	} else {
		w.Move(e, at)
	}
	if !ecs.Has[Vehicle](w, e) {
		chassis.Rotation = chassis.Rotation.Mul(halfTurn)
	}
	w.SetRotation(e, chassis.Rotation)
	van, stowed := w.StowedIn(r.seatedIn)
	if before, _ := w.StowedIn(e); (stowed || r.hidden) && van != before { // the car may go from one van to the next
		r.hidden = stowed
		w.Stow(e, van)
	}
	if body, car := physics.Of(w, e), physics.Of(w, r.seatedIn); body != nil && car != nil {
		if body.Ignore = r.seatedIn; body.Motion == physics.Dynamic {
			body.Velocity, body.AngularVelocity = car.VelocityAt(w.Position(e)), car.AngularVelocity
		}
	}
}

// getOut stands the rider clear of the chassis on its seat's side, or where it is if the vehicle has gone.
func (r *Rider) getOut(w *ecs.World, e ecs.Entity) {
	const elbowRoom = 0.8
	car, at := r.seatedIn, w.Position(e)
	if v := ecs.Get[Vehicle](w, car); v != nil {
		seat, side := v.seat(r.place), float64(v.Chassis.X/2)+elbowRoom
		if seat.X <= 0 {
			side = -side
		}
		beside := w.Position(car).Add(along(w.Heading(car), -seat.Z, side))
		beside.Y = at.Y
		w.Teleport(e, beside)
	}
	facing := levelRotation(w.Heading(e))
	if !ecs.Has[Vehicle](w, e) {
		facing = facing.Mul(halfTurn)
	}
	if w.SetRotation(e, facing); r.hidden {
		w.Unstow(e)
	}
	if body := physics.Of(w, e); body != nil && body.Ignore == car {
		body.Ignore = 0
	}
	r.seated, r.seatedIn, r.hidden = false, 0, false
	riderUnseated.Emit(w, riderEvent{w.ID(car), w.ID(e), r.place})
}
