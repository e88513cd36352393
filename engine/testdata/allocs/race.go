//go:build race

package allocs

// Growth scales a bound on the bytes that growing slices take. With the race detector, slices.Grow allocates twice.
const Growth = 2

// Noise is how far two average counts of code that uses fmt may differ. With the race detector, a sync.Pool drops
// things at random.
const Noise = 2
