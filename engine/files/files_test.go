package files_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/pitlane/pitlane/engine/files"
)

func TestEachWayOfNamingAFile(t *testing.T) {
	read := files.In(fstest.MapFS{
		"level/a b.png":       {Data: []byte("near")},
		"level/100%.png":      {Data: []byte("percent")},
		"level/bad.json":      {Data: []byte("[\n {\"op\": \"bix\"}]")},
		"shared/a.png":        {Data: []byte("far")},
		"cars/box.model.json": {Data: []byte(`[{"op":"box","object":"b","size":[1,1,1]}]`)},
	}, "level")
	for name, want := range map[string]string{
		"a%20b.png?v=2": "near", "100%.png": "percent", "../shared/a.png": "far", "/scenes/shared/a.png": "far",
		"model:cars/box": "glTF", "../cars/box.model.json": "glTF", "data:image/png;base64,aGk=": "hi", "data:,a%20b": "a b",
		"gone.png": "there is no such file", "model:gone": "there is no such file", "../../a.png": "it is outside",
		"../shared": "it is not a plain file", "bad.json": "bad.json:2:",
		"https://example.invalid/a.png": files.ErrRemote.Error(), "/a.png": files.ErrRemote.Error(),
	} {
		data, err := read(name)
		if err != nil {
			data = []byte(err.Error())
		}
		if !strings.HasPrefix(string(data), want) {
			t.Errorf("%s gave %.60q, want %q", name, data, want)
		}
	}
}
