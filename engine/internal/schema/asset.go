package schema

import (
	"reflect"
	"strings"
)

// Asset is a file that a value names.
type Asset struct {
	Kind, Src string
	Path      string // the dotted prop
	Deferred  bool   // it has no effect yet, so it need not be loaded
}

// assetRule is an "asset" tag: a kind, then prefix=PROP and if=PROP, which name props of the same struct.
type assetRule struct {
	kind            string
	prefix, enabled *Field
}

// compileAsset reads a field's "asset" tag. It may name a later field, so all must be compiled first.
func (t *Type) compileAsset(f *Field) {
	declared := t.Go.Field(f.index)
	text := declared.Tag.Get("asset")
	t.NamesAssets = t.NamesAssets || text != "" || f.Type.NamesAssets
	if text == "" {
		return
	}
	words := strings.Split(text, ",")
	f.asset.kind = words[0]
	ok := words[0] == "model" || words[0] == "image" || words[0] == "sound"
	for _, word := range words[1:] {
		option, name, _ := strings.Cut(word, "=")
		switch other := t.Field(name); {
		case other != nil && option == "prefix" && other.Type.Kind == String:
			f.asset.prefix = other
		case other != nil && option == "if" && other.Type.Kind == Bool:
			f.asset.enabled = other
		default:
			ok = false
		}
	}
	if !ok {
		refuseField(t.Go, declared, `"asset" is model, image or sound, perhaps with ",prefix=STRINGPROP" or ",if=BOOLPROP"`)
	}
}

// Assets visits each file that an object's props or state name.
func (t *Type) Assets(object reflect.Value, visit func(Asset)) {
	if t.NamesAssets {
		t.visitAssets(object, Asset{}, visit)
	}
}

// visitAssets takes what is known so far, with the prefix as its Src.
func (t *Type) visitAssets(value reflect.Value, at Asset, visit func(Asset)) {
	switch t.Kind {
	case String:
		if at.Src += value.String(); value.Len() > 0 {
			visit(at)
		}
	case Optional:
		if value.Field(1).Bool() {
			t.Elem.visitAssets(value.Field(0), at, visit)
		}
	case List:
		for i := range value.Len() {
			t.Elem.visitAssets(value.Index(i), at, visit)
		}
	case Map:
		for members := value.MapRange(); members.Next(); {
			t.Elem.visitAssets(members.Value(), at, visit)
		}
	case Object:
		for _, f := range t.Fields {
			if (f.asset.kind != "" || f.Type.NamesAssets) && !f.In(value).IsZero() {
				f.Type.visitAssets(f.In(value), f.assetWithin(value, at), visit)
			}
		}
	default:
	}
}

func (f *Field) assetWithin(object reflect.Value, outer Asset) Asset {
	at := Asset{Kind: f.asset.kind, Path: f.Name, Deferred: outer.Deferred}
	if outer.Path != "" {
		at.Path = outer.Path + "." + f.Name
	}
	if f.asset.prefix != nil {
		at.Src = f.asset.prefix.In(object).String()
	}
	if f.asset.enabled != nil && !f.asset.enabled.In(object).Bool() {
		at.Deferred = true
	}
	return at
}
