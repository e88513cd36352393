package engine

import "github.com/pitlane/pitlane/engine/internal/access"

// Internal is how the panel and the editor reach a game. It is no part of the API: its argument cannot be named elsewhere.
func (g *Game) Internal(access.Key) tooling { return tooling{g} }

// tooling is a game with the methods that only the panel and the editor need.
type tooling struct{ *Game }
