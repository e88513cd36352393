//go:build !js

package engine

import "time"

var epoch = time.Now()

// nanotime reads a monotonic clock.
func nanotime() int64 { return int64(time.Since(epoch)) }
