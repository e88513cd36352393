package document

import (
	"slices"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

// Written returns an entity's components as they are written, or the zero Node.
func (d *Document) Written(id string) jsontree.Node {
	if s := d.byID[id]; s != nil {
		return d.parsed(s).value.Get("components")
	}
	return jsontree.Node{}
}

// Tidy lays out a scene that has the document's settings and the members that entities writes.
func (d *Document) Tidy(out *jsontree.Writer, entities func()) string {
	out.Object(func() {
		if !d.wrapped {
			entities()
			return
		}
		root, _ := jsontree.Parse(d.head + d.tail)
		for key, value := range root.Members() {
			if name := key.Text(); name != "entities" && (settingsType.Field(name) != nil || slices.Contains(silentKeys, name)) {
				out.Key(name).Node(value)
			}
		}
		out.Key("entities").Object(entities)
	})
	root, syntax := jsontree.Parse(string(out.Bytes))
	if syntax != nil {
		return string(out.Bytes) // over a limit, which loading it will name
	}
	return jsontree.DetectStyle("").Format(root, "") + "\n"
}
