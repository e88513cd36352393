// Package checksum sums up a snapshot's value and not its text, so that the sum outlasts whatever parses and writes JSON
// again: spacing, the order of keys, and the spelling of numbers and escapes do not count. It is part of the format, and
// cannot change.
package checksum

import (
	"math"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/textf"
)

// Key is the member of a snapshot that holds its checksum.
const Key = "checksum"

// Of sums up every member of an object but [Key].
func Of(root jsontree.Node) string {
	var sum uint64
	for key, value := range root.Members() {
		if key.Text() != Key {
			sum += mix(sumOf(key), sumOf(value))
		}
	}
	return textf.Sprintf("%016x", sum)
}

// sumOf recurses no deeper than jsontree.MaxDepth.
func sumOf(node jsontree.Node) (sum uint64) {
	var kind byte
	switch node.Kind() {
	case jsontree.Object:
		kind = '{'
		for key, value := range node.Members() {
			sum += mix(sumOf(key), sumOf(value))
		}
	case jsontree.Array:
		kind = '['
		for _, item := range node.Items() {
			sum = mix(sum, sumOf(item))
		}
	case jsontree.String:
		const prime = 1099511628211
		text := node.Text()
		kind, sum = '"', uint64(len(text))
		for i := range len(text) {
			sum = (sum ^ uint64(text[i])) * prime
		}
	case jsontree.Number:
		x, _ := node.Float()
		kind, sum = '0', math.Float64bits(x)
	default:
		kind = node.Raw()[0]
	}
	return mix(uint64(kind), sum)
}

// mix changes if either one of its arguments does.
func mix(a, b uint64) uint64 {
	x := (a+1)*0x9e3779b97f4a7c15 + b
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
