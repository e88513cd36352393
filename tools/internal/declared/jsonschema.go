package declared

import (
	"encoding/json"
)

type node = map[string]any

// JSONSchema returns a draft-07 schema for scenes, the draft that editors support best.
// Like "check --strict", it refuses unknown components and props.
func JSONSchema(described []byte) ([]byte, error) {
	d, err := parse(described)
	if err != nil {
		return nil, err
	}
	components := node{}
	for _, c := range d.Components {
		component := objectSchema(c.Props)
		if component["type"] = []string{"object", "null"}; c.Help != "" {
			component["description"] = c.Help
		}
		components[c.Name] = component
	}
	entity := node{
		"type":     "object",
		"required": []string{"components"},
		"properties": node{
			"tags": node{"description": "Names that other entities find this one by.", "type": []string{"array", "null"}, "items": node{"type": "string"}},
			"components": node{
				"description":          "The entity's components, each with its props.",
				"type":                 "object",
				"properties":           components,
				"additionalProperties": false,
			},
		},
		"additionalProperties": false,
	}
	schemaKey := node{"description": "Where an editor finds this schema.", "type": "string"}

	wrapped := objectSchema(d.Settings)
	keys := wrapped["properties"].(node)
	keys["$schema"] = schemaKey
	for _, ignored := range []string{"worldEntity", "guide", "components", "systems", "config"} {
		keys[ignored] = node{"description": "Accepted, and has no effect."}
	}
	if color, ok := keys["clearColor"].(node); ok {
		color["minItems"], color["maxItems"] = 3, 4
	}
	keys["entities"] = node{"description": "The scene's entities, by id.", "type": "object", "additionalProperties": reference("entity")}

	// A scene is wrapped when "entities" is an object that is not itself an entity.
	hasComponents := func(inside node) node {
		return node{"type": "object", "required": []string{"components"}, "properties": node{"components": inside}}
	}
	isEntity := hasComponents(node{"type": "object", "not": hasComponents(node{})})
	text, err := json.MarshalIndent(node{
		"$schema":     "http://json-schema.org/draft-07/schema#",
		"title":       "Pitlane scene",
		"type":        "object",
		"if":          node{"required": []string{"entities"}, "properties": node{"entities": node{"type": "object", "not": isEntity}}},
		"then":        reference("wrapped"),
		"else":        node{"properties": node{"$schema": schemaKey}, "additionalProperties": reference("entity")},
		"definitions": node{"entity": entity, "wrapped": wrapped},
	}, "", "  ")
	return append(text, '\n'), err
}

func reference(name string) node { return node{"$ref": "#/definitions/" + name} }

func objectSchema(props []prop) node {
	properties := node{}
	schema := node{"type": "object", "properties": properties, "additionalProperties": false}
	var required []string
	for _, p := range props {
		if properties[p.Name] = propSchema(p); p.Alias != "" {
			alias := propSchema(p)
			alias["description"] = "Another spelling of " + p.Name + "."
			properties[p.Alias] = alias
		}
		if p.Required {
			required = append(required, p.Name)
		}
	}
	if required != nil {
		schema["required"] = required
	}
	return schema
}

func propSchema(p prop) node {
	schema := valueSchema(p, !p.Required) // null means the default
	if text := p.documentation(); text != "" {
		schema["description"] = text
	}
	if p.Default != nil && !p.Required {
		schema["default"] = p.Default
	}
	return schema
}

func valueSchema(p prop, nullable bool) node {
	nullable = nullable || p.Optional
	types := func(names ...string) any {
		if nullable {
			return append(names, "null")
		}
		return names[0]
	}
	switch p.Type {
	case "boolean":
		return node{"type": types("boolean")}
	case "number", "integer":
		schema := node{"type": types(p.Type)}
		if p.Min != nil {
			schema["minimum"] = *p.Min
		}
		if p.Max != nil {
			schema["maximum"] = *p.Max
		}
		return schema
	case "string", "entity":
		if p.Options == nil {
			return node{"type": types("string")}
		}
		var allowed []any
		for _, option := range p.Options {
			allowed = append(allowed, option)
		}
		if nullable {
			allowed = append(allowed, nil)
		}
		return node{"enum": allowed}
	case "vector", "color", "quaternion":
		number, parts, size := prop{Type: "number", Min: p.Min, Max: p.Max}, node{}, len(axes[p.Type])
		for _, axis := range axes[p.Type] {
			parts[axis] = valueSchema(number, true)
		}
		spellings := []node{
			{"type": "array", "items": valueSchema(number, false), "minItems": size, "maxItems": size},
			{"type": types("object"), "properties": parts, "additionalProperties": false},
		}
		if p.Uniform {
			spellings = append(spellings, valueSchema(number, false))
		}
		return node{"anyOf": spellings}
	case "list":
		return node{"type": types("array"), "items": valueSchema(p.item(), false)}
	case "map":
		return node{"type": types("object"), "additionalProperties": valueSchema(p.item(), false)}
	case "object":
		schema := objectSchema(p.Props)
		schema["type"] = types("object")
		return schema
	}
	return node{}
}
