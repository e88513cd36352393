// Release rewrites wasm files in place as "pitlane build" would, so that the browser tests run what is published.
package main

import (
	"log"
	"os"

	"github.com/pitlane/pitlane/tools/internal/shrink"
)

func main() {
	for _, file := range os.Args[1:] {
		wasm, err := os.ReadFile(file)
		if err == nil {
			err = os.WriteFile(file, shrink.Release(wasm), 0o666)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}
