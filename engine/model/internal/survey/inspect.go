// Package survey reports on a model without changing it: the inspect domains, the mesh checks and the clearance.
package survey

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/state"
)

// Limits on a reply.
const (
	MaxRows = 128
	// maxItemBytes keeps a page within 12 KiB, with its head, its counts and the names of its document and object.
	maxItemBytes = 11 << 10
)

// rows is a domain's rows, each made only when it is asked for.
type rows struct {
	total int
	at    func(i int) string
}

func rowsOf[T any](values []T, fill func(w state.Writer, value T)) rows {
	return rows{len(values), func(i int) string { return state.Row(func(w state.Writer) { fill(w, values[i]) }) }}
}

func written(lines []string) rows { return rows{len(lines), func(i int) string { return lines[i] }} }

// domains has every domain's name, in the order of the docs.
var domains = []string{
	"overview", "objects", "materials", "vertices", "faces", "corners", "edges", "scene_nodes", "selections",
	"lights", "sockets", "vehicle_wheels", "surface_materials", "surface_layers", "solid",
}

// Request is a question about a state, and the place of that state in its history.
type Request struct {
	Domain, Object string
	Offset, Limit  int
	Cursor, Total  int
}

func (r Request) check() error {
	_, ofMesh := meshDomains[r.Domain]
	switch {
	case !slices.Contains(domains, r.Domain):
		hint := cmp.Or(schema.DidYouMean(r.Domain, domains), "the domains are "+strings.Join(domains, ", "))
		return args.Errorf(args.Invalid, "domain", "there is no domain %q; %s", jsontree.Shorten(r.Domain), hint)
	case r.Offset < 0:
		return args.Errorf(args.Invalid, "offset", "must be 0 or more, not %d", r.Offset)
	case r.Limit < 1 || r.Limit > MaxRows:
		return args.Errorf(args.Invalid, "limit", "must be from 1 to %d, not %d", MaxRows, r.Limit)
	case len(r.Object) > args.MaxName:
		return args.Errorf(args.Invalid, "object", "%s", args.NameRule(r.Object))
	case r.Object == "" && (ofMesh || r.Domain == "solid"):
		return args.Errorf(args.Invalid, "object", "is required for the domain %q", r.Domain)
	}
	return nil
}

// Inspect writes the members of the reply to a request. An error is an [*args.Error].
func Inspect(w state.Writer, s *state.State, r Request) (err error) {
	if err := r.check(); err != nil {
		return err
	}
	w.Key("domain").Text(r.Domain)
	var o *state.Object
	if r.Object != "" {
		if o, err = s.Object("object", r.Object); err != nil {
			return err
		}
		w.Key("object").Text(o.Name)
	}
	switch ofMesh, found := meshDomains[r.Domain]; {
	case found:
		writePage(w, ofMesh(o.Mesh), r)
	case r.Domain == "solid":
		return writeSolid(w, s.Shown(o).Mesh)
	case r.Domain == "overview" && o != nil:
		writeObjectOverview(w, s.Shown(o))
	case r.Domain == "overview":
		writeOverview(w, s, r)
	default:
		writePage(w, sceneRows(s, r.Domain, o), r)
	}
	return nil
}

func writePage(w state.Writer, all rows, r Request) {
	count, size, byteLimited := 0, 0, false
	w.Key("items").Array(func() {
		for ; count < min(r.Limit, all.total-r.Offset); count++ {
			row := all.at(r.Offset + count)
			if size += len(row) + 1; size > maxItemBytes {
				byteLimited = true
				return
			}
			w.Raw(row)
		}
	})
	w.Key("total").Int(all.total)
	w.Key("offset").Int(r.Offset)
	w.Key("limit").Int(r.Limit)
	w.Key("count").Int(count)
	w.Key("omitted").Int(all.total - count)
	if w.Key("next_offset"); r.Offset+count < all.total {
		w.Int(r.Offset + count)
	} else {
		w.Raw("null")
	}
	w.Key("byte_limited").Bool(byteLimited)
}

// sceneRows returns a domain that spans the model. An object narrows it to the rows that belong to that object.
func sceneRows(s *state.State, domain string, only *state.Object) rows {
	other := func(name string) bool { return only != nil && name != only.Name }
	objects := func() []*state.Object {
		return slices.DeleteFunc(s.Objects.Sorted(), func(o *state.Object) bool { return other(o.Name) })
	}
	switch domain {
	case "objects":
		return rowsOf(objects(), func(w state.Writer, o *state.Object) {
			w.Key("object").Text(o.Name)
			writeCounts(w, o.Geometry)
		})
	case "scene_nodes":
		return rowsOf(objects(), func(w state.Writer, o *state.Object) {
			w.Key("object").Text(o.Name)
			w.Node(o.Node)
		})
	case "selections":
		return selectionRows(objects())
	case "lights":
		return written(state.Lines(slices.DeleteFunc(s.Lights.Sorted(), func(l *state.Light) bool { return other(l.Attachment.Object) })))
	case "sockets":
		return written(state.Lines(slices.DeleteFunc(s.Sockets.Sorted(), func(k *state.Socket) bool { return other(k.Attachment.Object) })))
	case "vehicle_wheels":
		return written(state.Lines(slices.DeleteFunc(s.Wheels.Sorted(), func(w *state.Wheel) bool { return other(w.Object) })))
	default:
		return materialRows(s, domain)
	}
}

func selectionRows(objects []*state.Object) rows {
	type owned struct {
		*state.Selection
		owner *state.Object
	}
	var all []owned
	for _, o := range objects {
		for _, selection := range o.Selections {
			all = append(all, owned{selection, o})
		}
	}
	return rowsOf(all, func(w state.Writer, s owned) {
		w.Key("object").Text(s.owner.Name)
		w.Key("name").Text(s.Name)
		w.Key("stale").Bool(s.owner.Stale(s.Selection))
		w.Key("vertices").Int(len(s.Vertices))
		w.Key("faces").Int(len(s.Faces))
	})
}

func materialRows(s *state.State, domain string) rows {
	var lines []string
	for _, m := range s.SortedMaterials() {
		switch {
		case domain == "materials":
			lines = append(lines, m.Row(m.ID))
		case domain == "surface_layers":
			lines = append(lines, m.LayerRows(m.ID)...)
		case m.Upgraded():
			lines = append(lines, m.SurfaceRow(m.ID))
		}
	}
	return written(lines)
}
