package ecs

// Random returns the next number of the world's own stream, from 0 up to but not including 1.
// Every world starts the same stream, and snapshots keep its place.
func (w *World) Random() float64 {
	// SplitMix64
	w.random += 0x9e3779b97f4a7c15
	z := w.random
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return float64(float64((z^z>>31)>>11) / (1 << 53))
}
