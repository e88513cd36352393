package schema

import "math"

// Props writes the declarations of an object's props as a list.
func (e *Encoder) Props(t *Type) {
	e.Array(func() {
		for _, field := range t.Fields {
			if !field.State && !field.Whole {
				e.declaration(field)
			}
		}
	})
}

// Readouts writes the declarations of the run-time state that has help text, and so is worth showing.
func (e *Encoder) Readouts(t *Type) {
	e.Array(func() {
		for _, field := range t.Fields {
			if field.Readout() {
				e.declaration(field)
			}
		}
	})
}

// Readout reports whether the field is run-time state meant for people to see.
func (f *Field) Readout() bool { return f.State && f.Help != "" }

func (e *Encoder) declaration(f *Field) {
	e.Object(func() {
		e.Key("name").Text(f.Name)
		e.shape(f.Type)
		e.Key("default")
		e.Value(f.Type, f.defaults)
		for _, text := range [...][2]string{{"help", f.Help}, {"unit", f.Unit}, {"alias", f.Alias}, {"ref", f.Ref}, {"asset", f.asset.kind}, {"spawnOnly", f.SpawnOnly}} {
			if text[1] != "" {
				e.Key(text[0]).Text(text[1])
			}
		}
		if !math.IsInf(f.Range.Min, 0) {
			e.Key("min").Float(f.Range.Min)
		}
		if !math.IsInf(f.Range.Max, 0) {
			e.Key("max").Float(f.Range.Max)
		}
		if f.Slider != unbounded {
			e.Key("slider").Array(func() {
				e.Float(f.Slider.Min)
				e.Float(f.Slider.Max)
			})
		}
		if f.Options != nil {
			e.Key("options").Texts(f.Options)
		}
		if f.when != nil {
			e.Key("when")
			e.condition(f.when)
		}
		for i, set := range [...]bool{f.Required, f.Uniform, f.Unused} {
			if set {
				e.Key([...]string{"required", "uniform", "unused"}[i]).Bool(true)
			}
		}
	})
}

func (e *Encoder) shape(t *Type) {
	if t.Kind == Optional {
		e.Key("optional").Bool(true)
		t = t.Elem
	}
	e.Key("type").Text(t.Kind.String())
	switch t.Kind {
	case Object:
		e.Key("props")
		e.Props(t)
	case List, Map:
		e.Key("items").Object(func() { e.shape(t.Elem) })
	default:
	}
}
