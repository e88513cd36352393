package engine

import _ "unsafe" // for go:linkname

// nanotime is the clock behind package time, which would bring syscall and time zones into the download.
// The runtime promises to keep this name linkable: see go.dev/issue/67401.
//
//go:linkname nanotime runtime.nanotime
func nanotime() int64
