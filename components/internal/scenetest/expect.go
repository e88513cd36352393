package scenetest

import "reflect"

// Same fails the test unless got and want are deeply equal.
func Same[V any](t T, what string, got, want V) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// Between fails the test unless got is from low to high.
func Between(t T, what string, got, low, high float64) {
	t.Helper()
	if !(got >= low && got <= high) {
		t.Fatalf("%s: got %v, want %v to %v", what, got, low, high)
	}
}
