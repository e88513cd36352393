package batch

// Button is where a label with a key was drawn, as shares of the picture's width and height.
type Button struct {
	Left, Top, Right, Bottom float64
	Key                      string
}
