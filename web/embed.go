// Package web holds the browser's side of Pitlane: the element, its pages and the dev server's client.
// It is public only so that the command line can import it. Its files may change in any release.
package web

import "embed"

// FS holds every file here except tests/. A pattern cannot exclude a name, so this one skips
// the letter t; a test fails if a new folder is caught by that.
//
//go:embed [a-su-z]* types
var FS embed.FS
