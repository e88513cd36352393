// Package scenes holds the shipped scenes and their assets, which "pitlane new --scene" starts from.
// Its files may change in any release.
package scenes

import "embed"

// FS holds this folder.
//
//go:embed [^._]*
var FS embed.FS
