package vanrun

// VanRunWave lets the tests read the waves that a scene declares.
type VanRunWave = timedWave
