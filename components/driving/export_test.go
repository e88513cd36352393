package driving

import (
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

var ExportVan = exportVan

// DrawnWheels returns where a vehicle's wheels are drawn at the end of a tick.
func DrawnWheels(w *ecs.World, e ecs.Entity) (drawn [corners]geom.Transform) {
	v, chassis := ecs.Get[Vehicle](w, e), w.Transform(e)
	model, _ := v.model(w)
	fit := fitOf(model, v.Chassis)
	for corner := range drawn {
		_, drawn[corner] = v.wheelAt(corner, model, &fit, &chassis, 1)
	}
	return drawn
}

// LookOfVehicle adds a vehicle's body to a look.
var LookOfVehicle = lookOfVehicle
