// Package glbtest takes apart the GLB files that tests export, and collects them for the Khronos validator.
package glbtest

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// FolderVariable names the environment variable that holds the folder in which Open leaves a copy of each file.
const FolderVariable = "PITLANE_GLB_DIR"

// TB is the part of testing.TB that property tests have too.
type TB interface {
	Helper()
	Name() string
	Fatalf(format string, args ...any)
}

var _ TB = testing.TB(nil)

// Open checks the container and decodes it. Every GLB that a test exports should pass through here.
func Open(t TB, glb []byte) *File {
	t.Helper()
	keep(t, glb)
	word := func(at int) int { return int(binary.LittleEndian.Uint32(glb[at:])) }
	if len(glb) < 20 || string(glb[:4]) != "glTF" || word(4) != 2 || word(8) != len(glb) || string(glb[16:20]) != "JSON" {
		t.Fatalf("not a GLB of version 2 and length %d: % x", len(glb), glb[:min(len(glb), 20)])
	}
	end := 20 + word(12)
	file := &File{JSON: string(glb[20:end]), binary: glb[min(end+8, len(glb)):]}
	if err := json.Unmarshal(glb[20:end], file); err != nil {
		t.Fatalf("the GLB's JSON: %v", err)
	}
	return file
}

var unsafeInName = regexp.MustCompile(`[^\w-]+`)

func keep(t TB, glb []byte) {
	t.Helper()
	folder := os.Getenv(FolderVariable)
	if folder == "" {
		return
	}
	digest := sha256.Sum256(glb)
	name := fmt.Sprintf("%.100s-%x.glb", unsafeInName.ReplaceAllString(t.Name(), "_"), digest[:6])
	if err := os.MkdirAll(folder, 0o755); err != nil {
		t.Fatalf("%s: %v", FolderVariable, err)
	}
	if err := os.WriteFile(filepath.Join(folder, name), glb, 0o644); err != nil {
		t.Fatalf("%s: %v", FolderVariable, err)
	}
}

// Object is a JSON object as encoding/json decodes it.
type Object = map[string]any

// File is a decoded GLB. It shares no code with the writer.
type File struct {
	JSON           string `json:"-"`
	ExtensionsUsed []string
	Extensions     struct {
		Punctual struct{ Lights []Object } `json:"KHR_lights_punctual"`
	}
	Scenes    []struct{ Nodes []int }
	Nodes     []Node
	Meshes    []struct{ Primitives []Primitive }
	Materials []Object
	Samplers  []Object
	Textures  []struct{ Source int }
	Images    []struct{ BufferView int }
	Skins     []struct {
		Joints              []int
		InverseBindMatrices int
	}
	Accessors []struct {
		BufferView, ComponentType, Count int
		Type                             string
	}
	BufferViews []struct{ ByteOffset, ByteLength int }

	binary []byte
}

// Node is a node of the scene. What the file omits is nil.
type Node struct {
	Name                         string
	Children                     []int
	Translation, Rotation, Scale []float64
	Mesh                         *int
	Extras, Extensions           Object
}

// Primitive holds indices of accessors and of a material.
type Primitive struct {
	Attributes        map[string]int
	Indices, Material int
}

// Node returns the first node of that name, or nil.
func (f *File) Node(name string) *Node {
	for i := range f.Nodes {
		if f.Nodes[i].Name == name {
			return &f.Nodes[i]
		}
	}
	return nil
}

// Triangles counts the triangles of all meshes.
func (f *File) Triangles() (count int) {
	for _, mesh := range f.Meshes {
		for _, primitive := range mesh.Primitives {
			count += f.Accessors[primitive.Indices].Count / 3
		}
	}
	return count
}

// Wheels returns the extras of the nodes that are bound as wheels.
func (f *File) Wheels() (wheels []Object) {
	for _, node := range f.Nodes {
		if node.Extras["kind"] == "vehicle_wheel" {
			wheels = append(wheels, node.Extras)
		}
	}
	return wheels
}

// Numbers returns all components of an accessor, in order.
func (f *File) Numbers(accessor int) (numbers []float64) {
	a := f.Accessors[accessor]
	size := map[int]int{5123: 2, 5125: 4, 5126: 4}[a.ComponentType]
	for data := f.view(a.BufferView); len(data) > 0; data = data[size:] {
		switch a.ComponentType {
		case 5123:
			numbers = append(numbers, float64(binary.LittleEndian.Uint16(data)))
		case 5125:
			numbers = append(numbers, float64(binary.LittleEndian.Uint32(data)))
		default:
			numbers = append(numbers, float64(math.Float32frombits(binary.LittleEndian.Uint32(data))))
		}
	}
	return numbers
}

// PNG returns the image of a texture.
func (f *File) PNG(texture int) []byte {
	return f.view(f.Images[f.Textures[texture].Source].BufferView)
}

func (f *File) view(index int) []byte {
	view := f.BufferViews[index]
	return f.binary[view.ByteOffset:][:view.ByteLength]
}
