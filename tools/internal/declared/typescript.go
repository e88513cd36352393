package declared

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// EventTypes returns the PitlaneEvents interface: each event's name with the type of its payload.
// Appended to the element's own declarations, it merges with the interface of that name.
func EventTypes(described []byte) ([]byte, error) {
	d, err := parse(described)
	if err != nil {
		return nil, err
	}
	out := []byte("export interface PitlaneEvents {\n")
	for _, event := range d.Events {
		out = fmt.Appendf(out, "%s  %q: %s;\n", comment(event.Help, "  "), event.Name, objectType(event.Fields, "  "))
	}
	return append(out, "}\n"...), nil
}

func comment(text, indent string) string {
	if text == "" {
		return ""
	}
	return indent + "/** " + strings.ReplaceAll(text, "*/", `*\/`) + " */\n"
}

func objectType(fields []prop, indent string) string {
	if len(fields) == 0 {
		return "Record<string, unknown>"
	}
	inner, members := indent+"  ", ""
	for _, field := range fields {
		members += fmt.Sprintf("%s%s%q: %s;\n", comment(field.documentation(), inner), inner, field.Name, typeOf(field, inner))
	}
	return "{\n" + members + indent + "}"
}

func typeOf(p prop, indent string) string {
	name := "unknown"
	switch p.Type {
	case "boolean", "string", "number":
		name = p.Type
	case "integer":
		name = "number"
	case "entity":
		name = "string"
	case "vector", "color", "quaternion":
		name = "[" + strings.Join(axes[p.Type], ": number, ") + ": number]"
	case "list":
		name = "Array<" + typeOf(p.item(), indent) + ">"
	case "map":
		name = "Record<string, " + typeOf(p.item(), indent) + ">"
	case "object":
		name = objectType(p.Props, indent)
	}
	if p.Type == "string" && p.Options != nil {
		options := slices.Clone(p.Options)
		for i, option := range options {
			options[i] = strconv.Quote(option)
		}
		name = strings.Join(options, " | ")
	}
	if p.Optional || p.Type == "entity" {
		name += " | null"
	}
	return name
}
