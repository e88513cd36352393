package model

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"math"
	"slices"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

// fingerprint is a SHA-256 of what some JSON values mean. Spacing, comments, the order of keys and the spelling of
// numbers and strings do not count, nor do the members in skip. Sources store fingerprints, so this encoding belongs to
// their version.
func fingerprint(skip map[jsontree.Node]bool, values ...jsontree.Node) string {
	const flushAt = 32 << 10
	hash := sha256.New()
	var pending []byte
	var add func(n jsontree.Node) // recurses no deeper than the parser allows
	add = func(n jsontree.Node) {
		if len(pending) > flushAt {
			hash.Write(pending)
			pending = pending[:0]
		}
		switch n.Kind() {
		case jsontree.Missing:
			pending = append(pending, '-')
		case jsontree.Number:
			x, _ := n.Float()
			if x == 0 {
				x = 0 // and not -0
			}
			pending = binary.BigEndian.AppendUint64(append(pending, '#'), math.Float64bits(x))
		case jsontree.String:
			text := n.Text()
			pending = append(binary.AppendUvarint(append(pending, '"'), uint64(len(text))), text...)
		case jsontree.Array:
			pending = append(pending, '[')
			for _, item := range n.Items() {
				add(item)
			}
			pending = append(pending, ']')
		case jsontree.Object:
			pending = append(pending, '{')
			for _, member := range sortedMembers(n) {
				if !skip[member] {
					add(member.Key())
					add(member)
				}
			}
			pending = append(pending, '}')
		default:
			pending = append(pending, n.Raw()...)
		}
	}
	for _, value := range values {
		add(value)
	}
	hash.Write(pending)
	return hex.EncodeToString(hash.Sum(nil))
}

func sortedMembers(object jsontree.Node) []jsontree.Node {
	members := make([]jsontree.Node, 0, 8)
	for _, value := range object.Members() {
		members = append(members, value)
	}
	slices.SortStableFunc(members, func(a, b jsontree.Node) int { return strings.Compare(a.Key().Text(), b.Key().Text()) })
	return members
}
