package document

// Clash is something that both sides of a merge changed, in different ways.
type Clash struct {
	// ID is the entity. It is empty for a setting, which Prop names.
	ID string
	// Component and the dotted Prop are empty where one side removed what holds them.
	Component, Prop string
	// Ours and Theirs are each side's value as JSON, or empty where it has none.
	Ours, Theirs string
	// Reason is empty, unless the clash is the whole scene. Then it says why the merged one would not load.
	Reason string
}
