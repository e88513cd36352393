package asset_test

import (
	"fmt"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/asset"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

// listOf returns a JSON list, in which each # is the item's index and each @ the next.
func listOf(count int, item string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = strings.ReplaceAll(strings.ReplaceAll(item, "#", fmt.Sprint(i)), "@", fmt.Sprint(i+1))
	}
	return "[" + strings.Join(items, ",") + "]"
}

// In wasm, running out of stack cannot be recovered from.
func TestALongChainOfNodesNeedsNoStack(t *testing.T) {
	const depth = 20_000
	chain := strings.TrimSuffix(listOf(depth, `{"children":[@],"translation":[1,0,0]}`), "]") + `,{"mesh":0}]`
	file := triangle().set("nodes", chain).glb()
	defer debug.SetMaxStack(debug.SetMaxStack(128 << 10))
	read := make(chan *asset.Model)
	go func() { read <- must(asset.ReadModel(file, nil)) }()
	same(t, "the far end", (<-read).Bounds.Min, xyz(depth, 0, 0))
}

func TestWhatIsSharedCannotMultiplyTheWork(t *testing.T) {
	withImages := func(count int, image []byte) []byte {
		f := triangle()
		f.view(image, "")
		return f.set("images", listOf(count, `{"bufferView":1}`)).set("textures", listOf(count, `{"source":#}`)).
			set("materials", listOf(count, `{"emissiveTexture":{"index":#}}`)).
			set("meshes", `[{"primitives":`+listOf(count, `{"attributes":{"POSITION":0},"material":#}`)+`}]`).glb()
	}
	longKey := triangle().set("nodes", listOf(1000, `{"mesh":0}`)).primitive(`"\n` + strings.Repeat("k", 1<<20) + `":0`)
	for want, file := range map[string][]byte{
		"images[4096]: the model is over the limit of 4096 textures":            withImages(5000, picture(1, 1)),
		"images[255]: the model is over the limit of 268435456 bytes of images": withImages(300, append(picture(1, 1), make([]byte, 1<<20)...)),
		"has no triangles": longKey.glb(),
	} {
		var err error
		if spent := allocs.Bytes(func() { _, err = asset.ReadModel(file, nil) }); spent > 24<<20 || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v after %d bytes, want %q", err, spent, want)
		}
	}
}
