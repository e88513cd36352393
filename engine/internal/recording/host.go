package recording

// Status is how far a replay has come.
type Status struct {
	// State is "playing", "ended", or "left" once the world has been replaced or played on.
	State          string
	From, To, Tick int
	Divergence     *Divergence
}

// Host is what package remote needs of a game for recordings. It is here so that it is no public API.
type Host interface {
	// Export starts on a recording of the kept history, from its first tick or to its last where those are negative.
	// Each call of more does a little of the work, and the last returns the recording.
	Export(from, to int, path string) (more func() ([]byte, error), err error)
	// Watch has tell called when a replay starts, diverges, ends or is left, and once a second meanwhile.
	Watch(tell func(Status))
}

// HostOf returns the host of an *engine.Game. Package engine sets it.
var HostOf func(game any) Host
