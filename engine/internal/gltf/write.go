package gltf

import (
	"encoding/binary"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

const (
	lightsExtension   = "KHR_lights_punctual"
	emissiveExtension = "KHR_materials_emissive_strength"
)

// GLB returns the asset as a binary glTF file. The same asset always gives the same bytes.
func (a *Asset) GLB() ([]byte, error) {
	if err := a.check(); err != nil {
		return nil, err
	}
	e := encoder{written: map[any]int{}}
	for _, material := range a.Materials {
		if material != nil {
			e.material(material)
		}
	}
	children := make([][]int, len(a.Nodes)+1) // by parent + 1, so that the first holds the roots
	for i, node := range a.Nodes {
		children[node.Parent+1] = append(children[node.Parent+1], i)
	}
	for i := range a.Nodes {
		e.node(&a.Nodes[i], children[i+1])
	}
	for _, skin := range a.Skins {
		e.skins.add(func(w *jsontree.Writer) {
			writeInts(w.Key("joints"), skin.Joints)
			w.Key("inverseBindMatrices").Int(addVectors(&e.buffer, skin.InverseBinds, noTarget, false))
		})
	}
	return container(e.document(children[0]), e.data), nil
}

type encoder struct {
	buffer
	nodes, meshes, materials, textures, images, lights, skins list

	written              map[any]int // the index of each mesh, material, texture and light, by its pointer
	usesEmissiveStrength bool
}

// once adds an object to a list the first time that its pointer is seen, and returns its index.
func (e *encoder) once(l *list, pointer any, fill func(w *jsontree.Writer)) int {
	index, known := e.written[pointer]
	if !known {
		index = l.add(fill)
		e.written[pointer] = index
	}
	return index
}

func (e *encoder) node(n *Node, children []int) {
	e.nodes.add(func(w *jsontree.Writer) {
		w.Key("name").Text(n.Name)
		p, r, s := n.Transform.Position, n.Transform.Rotation, n.Transform.Scale
		// A quaternion that is a rounding error too long can have a part over 1, which glTF forbids.
		unit := func(x float64) float64 { return geom.Clamp(x, -1, 1) }
		writeFloats(w.Key("translation"), p.X, p.Y, p.Z)
		writeFloats(w.Key("rotation"), unit(r.X), unit(r.Y), unit(r.Z), unit(r.W))
		writeFloats(w.Key("scale"), s.X, s.Y, s.Z)
		if len(children) > 0 {
			writeInts(w.Key("children"), children)
		}
		if n.Mesh != nil {
			w.Key("mesh").Int(e.mesh(n.Mesh))
		}
		if n.Light != nil {
			writeExtension(w, lightsExtension, func() { w.Key("light").Int(e.light(n.Light)) })
		}
		writeExtras(w, n.Extras)
	})
}

func (e *encoder) mesh(m *Mesh) int {
	return e.once(&e.meshes, m, func(w *jsontree.Writer) {
		w.Key("name").Text(m.Name)
		w.Key("primitives").Array(func() {
			for i := range m.Primitives {
				w.Object(func() { e.primitive(w, &m.Primitives[i]) })
			}
		})
	})
}

func (e *encoder) primitive(w *jsontree.Writer, p *Primitive) {
	w.Key("attributes").Object(func() {
		w.Key("POSITION").Int(addVectors(&e.buffer, p.Positions, glArrayBuffer, true))
		writeAttribute(w, &e.buffer, "NORMAL", p.Normals)
		writeAttribute(w, &e.buffer, "TEXCOORD_0", p.UVs)
		writeAttribute(w, &e.buffer, "COLOR_0", p.Colors)
		writeAttribute(w, &e.buffer, "TANGENT", p.Tangents)
	})
	w.Key("indices").Int(e.addIndices(p.Indices, len(p.Positions)))
	if p.Material != nil {
		w.Key("material").Int(e.material(p.Material))
	}
}

func writeAttribute[V vector](w *jsontree.Writer, b *buffer, name string, values []V) {
	if len(values) > 0 {
		w.Key(name).Int(addVectors(b, values, glArrayBuffer, false))
	}
}

var alphaModes = [...]string{Opaque: "OPAQUE", Mask: "MASK", Blend: "BLEND"}

func (e *encoder) material(m *Material) int {
	return e.once(&e.materials, m, func(w *jsontree.Writer) {
		texture := func(field string, t *Texture, more func()) {
			if t != nil {
				w.Key(field).Object(func() {
					w.Key("index").Int(e.texture(t))
					more()
				})
			}
		}
		w.Key("name").Text(m.Name)
		w.Key("pbrMetallicRoughness").Object(func() {
			writeFloats(w.Key("baseColorFactor"), m.BaseColor[:]...)
			w.Key("metallicFactor").Float(m.Metallic)
			w.Key("roughnessFactor").Float(m.Roughness)
			texture("baseColorTexture", m.BaseColorTexture, func() {})
			texture("metallicRoughnessTexture", m.MetallicRoughnessTexture, func() {})
		})
		texture("normalTexture", m.NormalTexture, func() { w.Key("scale").Float(m.NormalScale) })
		texture("occlusionTexture", m.OcclusionTexture, func() { w.Key("strength").Float(m.OcclusionStrength) })
		texture("emissiveTexture", m.EmissiveTexture, func() {})
		writeFloats(w.Key("emissiveFactor"), m.Emissive[:]...)
		w.Key("alphaMode").Text(alphaModes[m.Alpha])
		if m.Alpha == Mask {
			w.Key("alphaCutoff").Float(m.AlphaCutoff)
		}
		w.Key("doubleSided").Bool(m.DoubleSided)
		if m.EmissiveStrength != 1 {
			e.usesEmissiveStrength = true
			writeExtension(w, emissiveExtension, func() { w.Key("emissiveStrength").Float(m.EmissiveStrength) })
		}
		writeExtras(w, m.Extras)
	})
}

func (e *encoder) texture(t *Texture) int {
	return e.once(&e.textures, t, func(w *jsontree.Writer) {
		w.Key("sampler").Int(0)
		w.Key("source").Int(e.images.add(func(w *jsontree.Writer) {
			w.Key("bufferView").Int(e.addBytes(t.Image))
			w.Key("mimeType").Text("image/png")
		}))
	})
}

func (e *encoder) light(l *Light) int {
	return e.once(&e.lights, l, func(w *jsontree.Writer) {
		w.Key("name").Text(l.Name)
		if l.Spot {
			w.Key("type").Text("spot")
			w.Key("spot").Object(func() {
				w.Key("innerConeAngle").Float(l.Inner)
				w.Key("outerConeAngle").Float(l.Outer)
			})
		} else {
			w.Key("type").Text("point")
		}
		writeFloats(w.Key("color"), l.Color[:]...)
		w.Key("intensity").Float(l.Intensity)
		if l.Range > 0 {
			w.Key("range").Float(l.Range)
		}
	})
}

// document joins the lists into the JSON chunk.
func (e *encoder) document(roots []int) []byte {
	var scenes, samplers, buffers list
	scenes.add(func(w *jsontree.Writer) { writeInts(w.Key("nodes"), roots) })
	if e.textures.count > 0 {
		samplers.add(func(w *jsontree.Writer) {
			w.Key("magFilter").Int(glLinear)
			w.Key("minFilter").Int(glLinearMipmapLinear)
			w.Key("wrapS").Int(glRepeat)
			w.Key("wrapT").Int(glRepeat)
		})
	}
	if len(e.data) > 0 {
		buffers.add(func(w *jsontree.Writer) { w.Key("byteLength").Int(len(e.data)) })
	}
	w := &jsontree.Writer{}
	w.Object(func() {
		w.Key("asset").Raw(`{"version":"2.0","generator":"Pitlane"}`)
		var used []string
		if e.lights.count > 0 {
			used = append(used, lightsExtension)
			writeExtension(w, lightsExtension, func() { e.lights.writeTo(w, "lights") })
		}
		if e.usesEmissiveStrength {
			used = append(used, emissiveExtension)
		}
		if len(used) > 0 {
			w.Key("extensionsUsed").Texts(used)
		}
		w.Key("scene").Int(0)
		scenes.writeTo(w, "scenes")
		e.nodes.writeTo(w, "nodes")
		e.skins.writeTo(w, "skins")
		e.meshes.writeTo(w, "meshes")
		e.materials.writeTo(w, "materials")
		e.textures.writeTo(w, "textures")
		samplers.writeTo(w, "samplers")
		e.images.writeTo(w, "images")
		e.accessors.writeTo(w, "accessors")
		e.views.writeTo(w, "bufferViews")
		buffers.writeTo(w, "buffers")
	})
	return w.Bytes
}

func writeExtension(w *jsontree.Writer, name string, fill func()) {
	w.Key("extensions").Object(func() { w.Key(name).Object(fill) })
}

func writeExtras(w *jsontree.Writer, extras string) {
	if extras != "" {
		value, _ := jsontree.Parse(extras) // check has passed it
		w.Key("extras").Node(value)
	}
}

func container(document, data []byte) []byte {
	document = pad(document, ' ')
	file := append(make([]byte, 0, 28+len(document)+len(data)), "glTF\x02\x00\x00\x00size"...)
	chunk := func(kind string, content []byte) {
		file = binary.LittleEndian.AppendUint32(file, uint32(len(content)))
		file = append(append(file, kind...), content...)
	}
	chunk("JSON", document)
	if len(data) > 0 {
		chunk("BIN\x00", data)
	}
	binary.LittleEndian.PutUint32(file[8:], uint32(len(file)))
	return file
}
