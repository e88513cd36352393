// Package declared turns a registry's description into what other tools read: JSON Schema, TypeScript and
// the component reference.
package declared

import (
	"encoding/json"
	"fmt"
	"strings"
)

// description is the part of Registry.Describe that the generators use.
type description struct {
	Components []component
	Events     []event
	Settings   []prop
}

type component struct {
	Name, Help, PanelFor     string
	Priority                 int
	NeedsPlace               bool
	Props, Readouts          []prop
	Emits, Listens, Requires []string
	Actions                  []struct{ Label, Help, Event string }
}

type event struct {
	Name, Help string
	Fields     []prop
}

type prop struct {
	Name, Type, Help, Unit, Alias string
	Ref, SpawnOnly                string
	Uniform, Unused               bool
	Default                       json.RawMessage
	Optional, Required            bool
	Min, Max                      *float64
	Options                       []string
	Props                         []prop
	Items                         *prop
	When                          *condition
}

// condition says when a prop has an effect.
type condition struct {
	Prop   string
	Values []json.RawMessage
	Not    bool
}

// axes names the parts of the types that are written as short lists.
var axes = map[string][]string{"vector": {"x", "y", "z"}, "color": {"r", "g", "b"}, "quaternion": {"x", "y", "z", "w"}}

func parse(described []byte) (d description, err error) {
	if err := json.Unmarshal(described, &d); err != nil {
		return d, fmt.Errorf("cannot read the registry's description: %w", err)
	}
	return d, nil
}

func (p prop) documentation() string {
	if p.Unit == "" {
		return p.Help
	}
	return strings.TrimSpace(p.Help + " (" + p.Unit + ")")
}

// item describes an element of a list or map, which is held to its container's range and options.
func (p prop) item() prop {
	if p.Items == nil {
		return prop{Type: "json"}
	}
	item := *p.Items
	item.Min, item.Max, item.Options = p.Min, p.Max, p.Options
	return item
}
