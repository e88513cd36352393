// Package driving holds cars and the van that arms them.
package driving

import "github.com/pitlane/pitlane/engine"

// Register defines the package's components.
func Register(r *engine.Registry) {
	defineCarDrive(r)
	defineVehicle(r)
	defineWeaponsVan(r)
	defineRider(r)
}
