//go:build race

package allocs

// Growth scales a bound on the bytes that growing slices take. With the race detector, slices.Grow allocates twice.
const Growth = 2
