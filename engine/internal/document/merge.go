package document

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/scene"
)

// Merged returns the document's text with the changes from base to theirs, laid out as theirs is. takeTheirs says
// which side wins the clash with each index. If theirs has errors, they come as a *[scene.Error].
func (d *Document) Merged(base, theirs string, takeTheirs func(clash int) bool) (string, []Clash, error) {
	base, theirs = jsontree.FromUTF16(base, scene.MaxBytes), jsontree.FromUTF16(theirs, scene.MaxBytes)
	other, _, err := read(d.catalog, theirs, d)
	switch {
	case err != nil:
		return "", nil, err
	case len(base) > scene.MaxBytes:
		return "", nil, errors.New(overSize)
	case base == d.Text():
		return theirs, nil, nil
	case base == theirs:
		return d.Text(), nil, nil
	}
	m := merger{catalog: d.catalog, style: other.style, takeTheirs: takeTheirs}
	roots, err := m.align([3]string{base, d.Text(), theirs}, d.wrapped || other.wrapped)
	if err != nil {
		return "", nil, err
	}
	text := m.scene(roots)
	_, _, err = read(d.catalog, text, d)
	broken, isBroken := errors.AsType[*scene.Error](err)
	if !isBroken {
		return text, m.clashes, nil
	}
	// Changes that are each valid can be wrong together, such as a pool and an entity that needs one of its ids.
	first := slices.IndexFunc(broken.Diagnostics, func(d scene.Diagnostic) bool { return d.Severity == "error" })
	if text = d.Text(); takeTheirs(0) {
		text = theirs
	}
	return text, []Clash{{Reason: broken.Diagnostics[first].Message}}, nil
}

// The three versions of anything, as indexes.
const (
	inBase = iota
	inOurs
	inTheirs
)

type merger struct {
	catalog    *Catalog
	style      jsontree.Style // theirs
	takeTheirs func(clash int) bool
	texts      [3]string
	wrapped    bool
	clashes    []Clash
}

// align gives the three texts the same form and style, so that only real changes differ, and parses them.
func (m *merger) align(texts [3]string, wrapped bool) (roots [3]jsontree.Node, err error) {
	unreadable := func(cause error) error { return errors.New("the base of the merge is no scene: " + cause.Error()) }
	restyled := jsontree.DetectStyle(texts[inBase]) != m.style
	m.wrapped = wrapped
	for side, text := range texts {
		if restyled && side != inTheirs {
			text = restyle(text, m.style)
		}
		root, syntax := jsontree.Parse(text)
		if syntax != nil {
			return roots, unreadable(syntax)
		}
		if isWrapped(root) {
			m.wrapped = true // for the sake of the base too, which comes first
		} else if m.wrapped {
			if text, err = m.wrap(text); err != nil {
				return roots, unreadable(err)
			}
			root, _ = jsontree.Parse(text)
		}
		m.texts[side], roots[side] = text, root
	}
	return roots, nil
}

func (m *merger) wrap(bare string) (string, error) {
	d, _, err := Open(m.catalog, bare)
	if err == nil {
		_, err = d.transact("", (&batch{Document: d}).wrap)
	}
	if err != nil {
		return "", err
	}
	return d.Text(), nil
}

// restyle changes a text's indentation and line ends. No string spans lines, so no value changes.
func restyle(text string, to jsontree.Style) string {
	indent := jsontree.DetectStyle(text).Indent
	var out strings.Builder
	for line := range strings.Lines(text) {
		for ; strings.HasPrefix(line, indent); line = line[len(indent):] {
			out.WriteString(to.Indent)
		}
		if content := strings.TrimRight(line, "\r\n"); content != line {
			line = content + to.LineEnd
		}
		out.WriteString(line)
	}
	return out.String()
}

func (m *merger) scene(roots [3]jsontree.Node) string {
	const bom = "\uFEFF"
	var before, after [3]string
	for side, root := range roots {
		before[side], after[side] = strings.TrimPrefix(m.texts[side][:root.Start()], bom), m.texts[side][root.End():]
	}
	at := place{level: atEntities}
	if m.wrapped {
		at.level = atWrapper
	}
	text := m.space(before) + m.value(roots, at) + m.space(after)
	if strings.HasPrefix(m.texts[inTheirs], bom) {
		return bom + text
	}
	return text
}

// place says what a value is within a scene.
type place struct {
	level               int
	id, component, prop string
	props               *schema.Type // of a known component, or of an object in one
}

const (
	atWrapper = iota
	atEntities
	atEntity
	atTags
	atComponents
	atValue
)

func (m *merger) enter(at place, key string) place {
	switch {
	case at.level == atWrapper && key == "entities":
		at.level = atEntities
	case at.level == atEntities:
		at.level, at.id = atEntity, key
	case at.level == atEntity && key == "tags":
		at.level = atTags
	case at.level == atEntity && key == "components":
		at.level = atComponents
	case at.level == atComponents:
		at.level, at.component = atValue, key
		if kind := m.catalog.Find(key); kind != nil {
			at.props = kind.Type
		}
	default:
		field := at.field(key)
		at.level, at.prop, at.props = atValue, strings.TrimPrefix(at.prop+"."+key, "."), nil
		if field != nil {
			at.props = plain(field.Type)
		}
	}
	return at
}

func (at place) field(key string) *schema.Field {
	if at.props == nil {
		return nil
	}
	return at.props.Field(key)
}

// value returns the merged text of a value, or "" if it is left out.
func (m *merger) value(nodes [3]jsontree.Node, at place) string {
	var written [3]string
	for side, node := range nodes {
		if node.Kind() != jsontree.Missing {
			written[side] = node.Raw()
		}
	}
	base, ours, theirs := nodes[inBase], nodes[inOurs], nodes[inTheirs]
	switch {
	case written[inOurs] == written[inBase]:
		return written[inTheirs]
	case written[inTheirs] == written[inBase]:
		return written[inOurs]
	// Two new entities that share an id are not one entity.
	case ours.Kind() == jsontree.Object && theirs.Kind() == jsontree.Object && (base.Given() || at.level != atEntity):
		return m.object(nodes, at)
	case alike(ours, base), alike(ours, theirs):
		return written[inTheirs]
	case alike(theirs, base):
		return written[inOurs]
	case at.level == atTags:
		return m.tags(nodes)
	}
	m.clashes = append(m.clashes, Clash{ID: at.id, Component: at.component, Prop: at.prop, Ours: shown(ours), Theirs: shown(theirs)})
	if m.takeTheirs(len(m.clashes) - 1) {
		return written[inTheirs]
	}
	return written[inOurs]
}

func shown(node jsontree.Node) string {
	if node.Kind() == jsontree.Missing {
		return ""
	}
	return jsontree.Inline(node)
}

// alike reports whether two values say the same, however they are spelled and their keys are ordered.
func alike(a, b jsontree.Node) bool { return canonical(a) == canonical(b) }

func canonical(node jsontree.Node) string {
	var parts []string
	switch node.Kind() {
	case jsontree.Missing:
		return ""
	case jsontree.Number:
		x, _ := node.Float()
		return strconv.FormatFloat(x, 'g', -1, 64)
	case jsontree.String:
		return jsontree.Quote(node.Text())
	case jsontree.Array:
		for _, item := range node.Items() {
			parts = append(parts, canonical(item))
		}
	case jsontree.Object:
		for key, value := range node.Members() {
			parts = append(parts, canonical(key)+canonical(value))
		}
		slices.Sort(parts)
	default:
		return node.Raw()
	}
	return node.Raw()[:1] + strings.Join(parts, ",") + ")"
}

// tags merges lists of tags as sets, which never clash.
func (m *merger) tags(nodes [3]jsontree.Node) string {
	in := map[string][3]bool{}
	for side, node := range nodes {
		for _, item := range node.Items() {
			sides := in[item.Text()]
			sides[side] = true
			in[item.Text()] = sides
		}
	}
	var kept []string
	for _, side := range [...]int{inTheirs, inOurs} {
		for _, item := range nodes[side].Items() {
			if sides, waiting := in[item.Text()]; waiting && (!sides[inBase] || sides[inOurs] && sides[inTheirs]) {
				kept = append(kept, item.Raw())
			}
			delete(in, item.Text())
		}
	}
	text, theirs := "["+strings.Join(kept, ", ")+"]", nodes[inTheirs]
	if theirs.Kind() != jsontree.Array {
		return text
	}
	list, _ := jsontree.Parse(text)
	splices := m.style.Update(theirs, list)
	for i := range splices {
		splices[i].Start -= theirs.Start()
		splices[i].End -= theirs.Start()
	}
	return jsontree.Apply(theirs.Raw(), splices)
}
