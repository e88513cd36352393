package access

// Scope picks the entities that have a component.
type Scope struct {
	Component string
	// IDs narrows them unless it is nil. A blueprint's id stands for its pool's live entities too.
	IDs []string
}

// InspectOptions asks for the parts of an inspection that grow with the number of entities.
type InspectOptions struct {
	// IDs adds "authoredIds", "activeIds" and "spawnedIds".
	IDs bool `name:"ids"`
	// Revert adds "revert": the edits that take each prop back to the saved text. For an empty scope it adds
	// "savedSettings".
	Revert bool
}
