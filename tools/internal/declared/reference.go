package declared

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const referenceHead = `# Component reference

Generated from the declarations by ` + "`go test ./tools/internal/declared -update`" + `; ` + "`describe()`" + ` gives a page the same facts.

A prop that is missing or ` + "`null`" + ` has its default, and a value outside its range is an error. Props take effect at once
unless they are marked spawn-only. Read-outs are run-time state, which the [panel](panel.md) shows and ` + "`get(id).state`" + ` holds.
Systems run in order of priority, highest first.
`

// Reference returns a Markdown page of every component's props, read-outs and events.
func Reference(described []byte) ([]byte, error) {
	d, err := parse(described)
	if err != nil {
		return nil, err
	}
	page := markdown{events: d.Events, told: map[string]bool{}}
	var plain []component
	var debugger component
	for _, c := range d.Components {
		if c.PanelFor == "" {
			plain = append(plain, c)
		} else {
			debugger = c
		}
	}
	slices.SortFunc(plain, func(a, b component) int { return strings.Compare(a.Name, b.Name) })

	page.WriteString(referenceHead)
	page.header("Component", "What it does")
	for _, c := range plain {
		page.row(link(c.Name), c.Help)
	}
	for _, c := range plain {
		page.component(c)
	}
	page.paragraph("## Debugger components")
	page.paragraph("Every component has a `<Name>Debugger`, which sets up its tuning panel and has no effect on the game.")
	page.props(debugger.Props)
	page.paragraph("## Scene settings")
	page.props(d.Settings)
	page.paragraph("## Engine events")
	page.header("Event", "Fields", "Meaning")
	for _, e := range d.Events {
		if !page.told[e.Name] {
			page.row(code(e.Name), fields(e), e.Help)
		}
	}
	return []byte(page.String()), nil
}

// markdown is a page being written.
type markdown struct {
	strings.Builder
	events []event
	told   map[string]bool // events that a component's section has listed
}

func (m *markdown) paragraph(text string) { m.WriteString("\n" + text + "\n") }

func (m *markdown) header(titles ...string) {
	m.WriteString("\n")
	m.row(titles...)
	m.WriteString(strings.Repeat("|---", len(titles)) + "|\n")
}

func (m *markdown) row(cells ...string) {
	for _, cell := range cells {
		m.WriteString("| " + strings.NewReplacer("|", `\|`, "\n", " ").Replace(cell) + " ")
	}
	m.WriteString("|\n")
}

func (m *markdown) component(c component) {
	m.paragraph("## " + c.Name)
	about := c.Help
	if len(c.Requires) > 0 {
		about += " Needs " + join(c.Requires, link) + " on the same entity"
		if c.NeedsPlace {
			about += ", or another component that places it"
		}
		about += "."
	}
	if c.Priority != 0 {
		about += fmt.Sprintf(" Priority %d.", c.Priority)
	}
	m.paragraph(about)
	m.props(c.Props)
	if len(c.Readouts) > 0 {
		m.header("Read-out", "Type", "Meaning")
	}
	for _, p := range c.Readouts {
		m.row(code(p.Name), p.kind(), p.Help)
	}
	if len(c.Emits)+len(c.Listens) > 0 {
		m.header("Event", "Direction", "Fields", "Meaning")
	}
	m.eventRows("emits", c.Emits)
	m.eventRows("listens", c.Listens)
	for _, action := range c.Actions {
		m.paragraph("Panel button **" + action.Label + "** emits " + code(action.Event) + ". " + action.Help)
	}
}

func (m *markdown) eventRows(direction string, names []string) {
	for _, e := range m.events {
		if slices.Contains(names, e.Name) {
			m.told[e.Name] = true
			m.row(code(e.Name), direction, fields(e), e.Help)
		}
	}
}

func (m *markdown) props(props []prop) {
	var unused []string
	var rows func(prefix, inherited string, props []prop)
	rows = func(prefix, inherited string, props []prop) {
		for _, p := range props {
			only := inherited + p.When.sentence(prefix)
			switch {
			case p.Unused:
				unused = append(unused, prefix+p.Name)
			case p.Type == "object":
				rows(prefix+p.Name+".", only, p.Props)
			default:
				m.row(code(prefix+p.Name), p.kind(), code(string(p.Default)), p.meaning()+only)
			}
		}
	}
	if len(props) > 0 {
		m.header("Prop", "Type", "Default", "Meaning")
		rows("", "", props)
	}
	if unused != nil {
		m.paragraph("Accepted, and without effect: " + join(unused, code) + ".")
	}
}

// kind is a prop's type, range and unit in a few words.
func (p prop) kind() string {
	text := p.Type
	switch {
	case p.Options != nil:
		return join(p.Options, code)
	case p.Ref != "":
		text = p.Ref + " name"
	case p.Items != nil:
		text += " of " + p.Items.kind()
	case p.Type == "object":
		text = "{" + fields(event{Fields: p.Props}) + "}"
	case p.Uniform:
		text += " or number"
	}
	if p.Unit != "" {
		text += " (" + p.Unit + ")"
	}
	number := func(x *float64) string { return strconv.FormatFloat(*x, 'f', -1, 64) }
	switch {
	case p.Min != nil && p.Max != nil:
		text += ", " + number(p.Min) + " to " + number(p.Max)
	case p.Min != nil && p.Type != "color":
		text += ", at least " + number(p.Min)
	case p.Max != nil:
		text += ", at most " + number(p.Max)
	}
	return text
}

func (p prop) meaning() string {
	text := p.Help
	if p.Alias != "" {
		text += " Also spelled " + code(p.Alias) + "."
	}
	if p.SpawnOnly != "" {
		text += " **Spawn-only**: " + strings.TrimSuffix(p.SpawnOnly, ".") + "."
	}
	return text
}

// sentence words the condition of a prop whose dotted name starts with prefix. No condition is no words.
func (c *condition) sentence(prefix string) string {
	if c == nil {
		return ""
	}
	values := make([]string, len(c.Values))
	for i, value := range c.Values {
		values[i] = code(strings.Trim(string(value), `"`))
		if string(value) == `""` {
			values[i] = "empty"
		}
	}
	last := len(values) - 1
	list := values[last]
	if last > 0 {
		list = strings.Join(values[:last], ", ") + " or " + list
	}
	if c.Not {
		list = "not " + list
	}
	return " Only when " + code(prefix+c.Prop) + " is " + list + "."
}

func fields(e event) string {
	names := make([]string, len(e.Fields))
	for i, field := range e.Fields {
		names[i] = field.Name
	}
	return join(names, code)
}

func code(text string) string { return "`" + text + "`" }

func link(component string) string { return "[" + component + "](#" + strings.ToLower(component) + ")" }

func join(texts []string, dress func(string) string) string {
	dressed := make([]string, len(texts))
	for i, text := range texts {
		dressed[i] = dress(text)
	}
	return strings.Join(dressed, ", ")
}
