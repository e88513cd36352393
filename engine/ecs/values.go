package ecs

// Optional is a prop or payload field that may be left out. In JSON an unset one is null.
type Optional[T any] struct {
	Value T
	Set   bool
}

// Some returns an Optional that is set to value.
func Some[T any](value T) Optional[T] { return Optional[T]{value, true} }

// Or returns the value if it is set, and otherwise fallback.
func (o Optional[T]) Or(fallback T) T {
	if o.Set {
		return o.Value
	}
	return fallback
}

// JSON is a field that holds any JSON value, as text. The empty text is null.
type JSON string
