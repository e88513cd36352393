// Package access lets the packages under engine reach each other's private halves.
//
// A public package has a function Internal that takes a [Key] and returns a value of an unexported type. Calls on that
// value are direct, unlike those through an interface, so they inline and their arguments stay on the stack.
package access

// Key can be written only where this package can be imported.
type Key struct{ _ struct{} }
