//go:build !race

package allocs

// Growth scales a bound on the bytes that growing slices take. It is 1 without the race detector.
const Growth = 1

// Noise is how far two average counts of code that uses fmt may differ. It is 0 without the race detector.
const Noise = 0
