package args

import "fmt"

// Class is the kind of a refusal, for programs to tell them apart.
type Class string

// The classes of refusal.
const (
	StaleHead       Class = "stale_head"
	RequestIDReused Class = "request_id_reused"
	Invalid         Class = "invalid"
	OverBudget      Class = "over_budget"
	MissingObject   Class = "missing_object"
	DuplicateObject Class = "duplicate_object"
	UnknownElement  Class = "unknown_element"
	InvalidFace     Class = "invalid_face"
	Unsupported     Class = "unsupported"
	CorruptSource   Class = "corrupt_source"
)

// Error is a refusal.
type Error struct {
	Class Class
	Field string // a path within the operation, such as "polygons[2].uvs"; empty if no one field is at fault
	Rule  string
}

// Errorf returns an [*Error] whose rule is formatted as by fmt.Sprintf.
func Errorf(class Class, field, format string, values ...any) error {
	return &Error{Class: class, Field: field, Rule: fmt.Sprintf(format, values...)}
}

func (e *Error) Error() string {
	if e.Field == "" {
		return e.Rule
	}
	return e.Field + ": " + e.Rule
}
