// Package reader turns a GLB or glTF 2.0 file into meshes that are ready to draw. It is part of the game's download,
// so it shares no code with the writer beside it.
//
// Accessors are read in place, straight into the merged meshes, and every count is checked against a limit before
// anything of that size is allocated. Only what the shown scene uses is read, or checked.
package reader

import (
	"errors"
	"strings"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/render"
)

// Limits on one model. Triangles, vertices and primitives count once for each node that shows them.
const (
	maxBytes      = 128 << 20 // the file and what it refers to
	maxTriangles  = 2_000_000
	maxVertices   = 3_000_000
	maxPrimitives = 100_000
	maxEntries    = 500_000 // in one list
	maxMembers    = 256     // of one object, which is searched each time that it is used
	maxSpelling   = 400     // bytes of a key or a number, likewise
	maxFiles      = 1024
	maxTextures   = 4096
	maxLamps      = 1024
	maxSide       = 8192 // of an image
	maxPixels     = 4 * maxSide * maxSide
	maxBlended    = 50_000_000 // vertices times the morph targets that move them
)

// Scene is the scene of a file, with its hierarchy baked.
type Scene struct {
	Body Group
	// Wheels are all nil, or in the order of [Connections].
	Wheels     [4]*Wheel
	Lamps      []render.Lamp
	Animations []string
	Nodes      []Node
	// Flags has the keys of each material's extras that are set to something other than false, 0 or "".
	Flags map[*render.Surface][]string
}

// Node is a node that shows triangles, with their box in model space.
type Node struct {
	Name   string
	Bounds geom.Box
}

// file is a file that is being read. Its methods report a fault by panicking with a refusal.
type file struct {
	root     node
	binary   []byte // the BIN chunk of a GLB
	external func(uri string) ([]byte, error)
	fetched  map[string][]byte

	nodes, meshes, materials, textures, samplers, images, accessors, views, buffers, skins, lights table

	worlds []matrix // of each node
	slots  []uint32 // scratch for [file.gather]; all zero between calls
	spent  struct{ bytes, sparse, triangles, vertices, primitives, pixels, blended, joints, lamps, images, textures int }
	plain  *material // for primitives that name no material
	scene  Scene
}

type refusal string

// caught turns a refusal into *err. It must be deferred.
func caught(err *error) {
	switch cause := recover().(type) {
	case nil:
	case refusal:
		*err = errors.New(string(cause))
	default:
		panic(cause)
	}
}

// Read reads a file, and asks external for what it keeps outside itself.
func Read(data []byte, external func(uri string) ([]byte, error)) (scene *Scene, err error) {
	defer caught(&err)
	f := open(data)
	f.external, f.fetched = external, map[string][]byte{}
	f.scene.Flags = map[*render.Surface][]string{}
	f.bake(f.walk())
	for _, animation := range f.list(f.root, "animations") {
		name := strings.Clone(f.get(animation, "name").Text())
		if name == "" {
			name = "animation" + itoa(len(f.scene.Animations))
		}
		f.scene.Animations = append(f.scene.Animations, name)
	}
	baked := f.scene // a copy, so that the parsed text can be freed
	return &baked, nil
}

// Dependencies lists the URIs that Read may ask for, or none for a file that it refuses at first sight.
func Dependencies(data []byte) (uris []string) {
	defer caught(new(error))
	f := open(data)
	var found []string
	seen := map[string]bool{}
	for _, entries := range [...][]node{f.buffers.entries, f.images.entries} {
		for _, entry := range entries {
			uri := f.get(entry, "uri").Text()
			if uri == "" || strings.HasPrefix(uri, "data:") || strings.HasSuffix(uri, ".ktx2") || seen[uri] {
				continue
			}
			seen[uri] = true
			if found = append(found, strings.Clone(uri)); len(found) > maxFiles {
				return nil
			}
		}
	}
	return found
}

const supported = " KHR_texture_transform KHR_materials_emissive_strength KHR_materials_unlit KHR_lights_punctual" +
	" KHR_mesh_quantization EXT_texture_webp KHR_materials_pbrSpecularGlossiness KHR_materials_transmission "

func open(data []byte) *file {
	text, binary := unpack(data)
	root, syntax := jsontree.Parse(text)
	if syntax != nil {
		at := jsontree.StartOf(text)
		at.MoveTo(text, syntax.Offset)
		refuse("line %d, column %d of the JSON: %s", at.Line, at.Column, syntax.Message)
	}
	f := &file{root: root, binary: binary}
	f.spent.bytes = len(data)
	about := root.Get("asset")
	if version := about.Get("version").Text(); version == "" {
		refuse(`this is JSON, but not glTF: it has no "asset" with a "version"`)
	} else if !strings.HasPrefix(version, "2.") {
		f.fail(about, "version", "glTF %s is not supported; export as glTF 2.0", jsontree.Shorten(version))
	}
	for _, needed := range f.list(root, "extensionsRequired") {
		name, remedy := needed.Text(), "it"
		switch {
		case strings.Contains(supported, " "+name+" "):
			continue
		case name == "KHR_draco_mesh_compression":
			remedy = "Draco compression"
		case strings.HasSuffix(name, "_meshopt_compression"):
			remedy = "meshopt compression"
		case name == "KHR_texture_basisu":
			remedy = "KTX2 textures"
		}
		f.fail(needed, "", "%q is not supported; export the model without %s", jsontree.Shorten(name), remedy)
	}
	f.index(&f.nodes, root, "nodes")
	f.index(&f.meshes, root, "meshes")
	f.index(&f.materials, root, "materials")
	f.index(&f.textures, root, "textures")
	f.index(&f.samplers, root, "samplers")
	f.index(&f.images, root, "images")
	f.index(&f.accessors, root, "accessors")
	f.index(&f.views, root, "bufferViews")
	f.index(&f.buffers, root, "buffers")
	f.index(&f.skins, root, "skins")
	f.index(&f.lights, f.extension(root, "KHR_lights_punctual"), "lights")
	return f
}
