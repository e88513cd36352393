package mesh

// What the draw list and the editor are given, which a game does not show.
var (
	PartOf     = (*MeshPrimitive).part
	SizeProps  = (*MeshPrimitive).sizeProps
	Export     = exportPrimitive
	ShadowLook = shadowLook
	AddParts   = (*Mesh).addParts
	Textured   = (*Material).textured
)
