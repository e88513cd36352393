package library

// Host is what package remote needs of a game in order to fetch its files for it. It is here, and not on the game,
// so that it is no public API.
type Host interface {
	// Preload asks for the files of a scene at base, ahead of loading that text.
	Preload(text []byte, base string)
	// Preloading reports whether any of those is still on its way.
	Preloading() bool
	// PreloadSaved asks for the files that a snapshot names, ahead of restoring it.
	PreloadSaved(snapshot []byte) error
	// Rebase says where the running scene now is.
	Rebase(base string) error
	// Refused lists the entries that are still named, and whose newest version was refused.
	Refused() []*Entry
	// Files returns the game's library, and the running scene's shelf.
	Files() (*Library, *Shelf)
}

// HostOf returns the host of an *engine.Game. Package engine sets it.
var HostOf func(game any) Host
