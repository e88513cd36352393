//go:build !race

package allocs

// Growth scales a bound on the bytes that growing slices take. It is 1 without the race detector.
const Growth = 1
