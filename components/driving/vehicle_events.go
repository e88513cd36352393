package driving

import (
	"slices"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
)

// WheelEvent is the payload of [VehicleWheelLost].
type WheelEvent struct {
	EntityID string `ref:"entity" help:"The vehicle."`
	Wheel    string `help:"The wheel's connection, such as wheel_front_left."`
}

// VehicleWheelLost is emitted when a wheel comes off a [Vehicle].
var VehicleWheelLost = ecs.NewEvent[WheelEvent]("vehicle.wheelLost", "A wheel came off, on request or in a hard hit.")

type detachEvent struct {
	EntityID string               `required:"true" ref:"entity" help:"The vehicle."`
	Wheel    ecs.Optional[string] `options:"wheel_front_left,wheel_front_right,wheel_rear_left,wheel_rear_right" help:"Which wheel. Leave it out for the first that is still on."`
}

type vehicleErrorEvent struct {
	EntityID string `ref:"entity" help:"The vehicle."`
	Model    string `help:"Its model prop."`
	Error    string `help:"The cause."`
}

var (
	vehicleDetachWheel = ecs.NewEvent[detachEvent]("vehicle.detachWheel", "Takes a wheel off. It rolls away, and that corner drops.")
	vehicleRepair      = ecs.NewEvent[ecs.EntityEvent]("vehicle.repair", "Puts every lost wheel back.")
	vehicleRecover     = ecs.NewEvent[ecs.EntityEvent]("vehicle.recover", "Sets a vehicle down where it is, still and upright.")
	vehicleToggle      = ecs.NewEvent[ecs.EntityEvent]("vehicle.toggleHeadlights", "Switches the generic headlights on or off.")

	vehicleRepaired  = ecs.NewEvent[ecs.EntityEvent]("vehicle.repaired", "A vehicle got its wheels back.")
	vehicleRecovered = ecs.NewEvent[ecs.EntityEvent]("vehicle.recovered", "A vehicle was put back on its wheels.")
	vehicleFailed    = ecs.NewEvent[vehicleErrorEvent]("vehicle.error", "A vehicle's model is missing or broken. It drives on with a magenta body.")

	vehicleRequests = []ecs.Listener{
		vehicleDetachWheel.Listen(orderDetach),
		onVehicle(vehicleRepair, (*Vehicle).repair),
		onVehicle(vehicleRecover, (*Vehicle).putOnWheels),
		onVehicle(vehicleToggle, (*Vehicle).toggleHeadlights),
		engine.AssetArrived.Listen(swapModels),
	}
)

func findVehicle(w *ecs.World, id string) (ecs.Entity, *Vehicle) {
	e := w.Find(id)
	if v := ecs.Get[Vehicle](w, e); v != nil && v.ready(w, e) {
		return e, v
	}
	return 0, nil
}

func onVehicle(request *ecs.Event[ecs.EntityEvent], do func(*Vehicle, *ecs.World, ecs.Entity)) ecs.Listener {
	return request.Listen(func(w *ecs.World, order ecs.EntityEvent) {
		if e, v := findVehicle(w, order.EntityID); v != nil {
			do(v, w, e)
		}
	})
}

func orderDetach(w *ecs.World, order detachEvent) {
	e, v := findVehicle(w, order.EntityID)
	if v == nil {
		return
	}
	corner := slices.Index(cornerNames, order.Wheel.Value)
	for i := 0; corner < 0 && i < corners; i++ {
		if !v.wheels[i].lost {
			corner = i
		}
	}
	v.detachWheel(w, e, corner)
}

func swapModels(w *ecs.World, arrived engine.AssetEvent) {
	for e, v := range ecs.Each[Vehicle](w) {
		if v.Model == arrived.Src {
			v.report(w, e, v.refit(w, e))
		}
	}
}

func (v *Vehicle) report(w *ecs.World, e ecs.Entity, err error) {
	if err != nil {
		vehicleFailed.Emit(w, vehicleErrorEvent{w.ID(e), v.Model, err.Error()})
	}
}
