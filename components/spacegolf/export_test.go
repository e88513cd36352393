package spacegolf

// The tests read the levels that a scene declares.
type (
	SpaceGolfDirector = director
	Level             = level
)
