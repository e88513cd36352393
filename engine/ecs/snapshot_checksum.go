package ecs

import (
	"errors"

	"github.com/pitlane/pitlane/engine/internal/checksum"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

// seal adds the checksum to a snapshot.
func seal(snapshot []byte) []byte {
	root, _ := jsontree.Parse(jsontree.View(snapshot))
	sum := checksum.Of(root)
	w := jsontree.Writer{Bytes: snapshot[:len(snapshot)-1]}
	w.Key(checksum.Key).Text(sum)
	return append(w.Bytes, '}')
}

// checkSeal reports whether a snapshot is known to be as it was written. One without a checksum may have been edited.
func checkSeal(root jsontree.Node) (sealed bool, err error) {
	given := root.Get(checksum.Key)
	if sealed = given.Kind() != jsontree.Missing; sealed && given.Text() != checksum.Of(root) {
		return false, errors.New(`the snapshot is damaged: it does not match its "checksum"; if you changed it on purpose, remove that key`)
	}
	return sealed, nil
}
