package schema

import "unsafe"

// Erased stands for any component's struct. A type such as Hooks[T], which only mentions T behind pointers, is laid
// out and called alike for every T, and so can be read as Hooks[Erased]. Then the code that handles it, and the
// descriptions of its many function types, are downloaded once rather than once for each component.
type Erased struct{}

// Erase returns the pointer that an interface holds.
func Erase(pointer any) *Erased { return (*[2]*Erased)(unsafe.Pointer(&pointer))[1] }
