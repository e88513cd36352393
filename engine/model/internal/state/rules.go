package state

import (
	"fmt"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/export"
)

// breach is a broken rule of the whole model.
type breach struct {
	Class       args.Class
	Field, Rule string
	about       []subject
}

func breaks(class args.Class, field string, about []subject, format string, values ...any) *breach {
	return &breach{class, field, fmt.Sprintf(format, values...), about}
}

// blameFields has the field at fault for the operations where it is not the one that a rule names.
var blameFields = map[string]string{"instance": "source", "dimensions": "size", "skeleton": "joints", "delete_object": "object"}

// blame lays a breach on the last operation that touched anything that it is about.
func (d *Draft) blame(b *breach) *Fault {
	var last *Operation
	for _, s := range b.about {
		if op := d.lastTouch[s]; op != nil && (last == nil || op.Node.Start() > last.Node.Start()) {
			last = op
		}
	}
	if last == nil {
		return &Fault{Class: b.Class, Index: -1, Rule: b.Rule}
	}
	field := b.Field
	if first, _, _ := strings.Cut(field, "."); last.Node.Get(first).Kind() == jsontree.Missing {
		field = blameFields[last.Name]
		if field == "" && last.Node.Get("object").Given() {
			field = "object"
		}
	}
	return last.fault(args.Errorf(b.Class, field, "%s", b.Rule))
}

// firstBreach checks what the batch can have broken. The rest was sound when the batch began.
func (d *Draft) firstBreach() *breach {
	for _, check := range []func() *breach{d.countBreach, d.nodeBreach, d.materialBreach, d.attachmentBreach, d.wheelBreach} {
		if b := check(); b != nil {
			return b
		}
	}
	return nil
}

func (d *Draft) touchedOf(k kind) (subjects []subject) {
	for _, s := range d.touched {
		if s.kind == k {
			subjects = append(subjects, s)
		}
	}
	return subjects
}

func (d *Draft) countBreach() *breach {
	for _, limit := range []struct {
		what        string
		kind        kind
		count, most int
	}{
		{"objects", meshOf, d.Objects.Len(), maxObjects},
		{"materials", materialNamed, d.Materials.Len(), maxMaterials},
		{"lights", lightNamed, d.Lights.Len(), maxLights},
		{"sockets", socketNamed, d.Sockets.Len(), maxSockets},
		{"selections", selectionsOf, d.Selections, maxSelections},
	} {
		if limit.count > limit.most {
			return breaks(args.OverBudget, "", d.touchedOf(limit.kind), "the model would have %d %s, and the limit is %d", limit.count, limit.what, limit.most)
		}
	}
	return nil
}

func (d *Draft) nodeBreach() *breach {
	for _, r := range []relation{parents, links} {
		for _, s := range d.touchedOf(nodeOf) {
			if o := d.Objects.Get(s.name); o != nil {
				if _, b := d.follow(o, r); b != nil {
					return b
				}
			}
		}
		if !d.removed {
			continue
		}
		for o := range d.Objects.all() {
			if name := r.of(o); name != "" && d.Objects.Get(name) == nil {
				_, b := d.follow(o, r)
				return b
			}
		}
	}
	return nil
}

func (d *Draft) materialBreach() *breach {
	for _, s := range d.touchedOf(meshOf) {
		o, sound := d.Objects.Get(s.name), uint32(0)
		if o == nil {
			continue
		}
		for _, face := range o.Mesh.Faces {
			if face.Material != sound && d.material(face.Material) == nil {
				return breaks(args.Invalid, "material", []subject{s}, "face %d of %q has the material %d, but there is no such material", face.ID, o.Name, face.Material)
			}
			sound = face.Material
		}
	}
	return nil
}

func (d *Draft) attachmentBreach() *breach {
	check := func(what string, self subject, a export.Attachment) *breach {
		if a.OnJoint && a.Joint >= len(d.Joints()) {
			return breaks(args.Invalid, "attachment.joint", []subject{self, {theSkeleton, ""}},
				"the %s %q is attached to joint %d, but the model has %d joints", what, self.name, a.Joint, len(d.Joints()))
		}
		if a.Object != "" && d.Objects.Get(a.Object) == nil {
			return breaks(args.MissingObject, "attachment.object", []subject{self, {nodeOf, a.Object}},
				"the %s %q is attached to %q, but there is no such object%s", what, self.name, a.Object, d.suggestObject(a.Object))
		}
		return nil
	}
	for light := range d.Lights.all() {
		if b := check("light", subject{lightNamed, light.Name}, light.Attachment); b != nil {
			return b
		}
	}
	for socket := range d.Sockets.all() {
		if b := check("socket", subject{socketNamed, socket.Name}, socket.Attachment); b != nil {
			return b
		}
	}
	return nil
}
