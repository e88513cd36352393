package gallery

import (
	"bytes"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pitlane/pitlane/tools/internal/plaintext"
	"github.com/pitlane/pitlane/tools/internal/recordings"
)

type object = map[string]json.RawMessage

// IsScene tells a scene, even a broken one, from other JSON such as package.json, a model or a recording.
func IsScene(text []byte) bool {
	_, ok := summarise(text)
	return ok
}

func summarise(text []byte) (Scene, bool) {
	if recordings.Is(text) {
		return Scene{}, false
	}
	strict := plaintext.UTF8(text)
	if !json.Valid(strict) {
		strict = plaintext.Strict(strict)
	}
	top := members(strict)
	if top == nil && !json.Valid(strict) {
		return Scene{}, sceneKey.Match(bytes.ReplaceAll(strict, []byte{0}, nil)) // unmarked UTF-16 is full of NULs
	}
	var scene Scene
	entities := members(member(top, "entities"))
	wrapped := entities != nil && !isEntity(entities)
	if wrapped {
		for _, key := range []string{"name", "gameTitle"} {
			_ = json.Unmarshal(top[key], &scene.Title) // anything but text leaves it as it was
		}
		_ = json.Unmarshal(top["sceneTitle"], &scene.Subtitle)
	} else {
		entities = top
	}
	used := object{}
	for _, entity := range entities {
		if components := members(member(members(entity), "components")); components != nil {
			scene.Entities++
			maps.Copy(used, components)
		}
	}
	scene.Components = slices.Sorted(maps.Keys(used))
	return scene, wrapped || scene.Entities > 0
}

// isEntity allows for a map of entities in which one is called "components".
func isEntity(value object) bool {
	components := members(value["components"])
	return components != nil && components["components"] == nil
}

// members is nil unless value is an object.
func members(value json.RawMessage) (result object) {
	_ = json.Unmarshal(value, &result)
	return result
}

// member allows for the wrong letter case, so that such a scene is checked and not passed over.
func member(of object, name string) json.RawMessage {
	for key, value := range of {
		if of[name] == nil && strings.EqualFold(key, name) {
			return value
		}
	}
	return of[name]
}

// sceneKey finds a scene in a text that is not JSON, whatever its quotes.
var sceneKey = regexp.MustCompile(`(?i)["'“”‘’](components|entities)["'“”‘’]`)
