package devserver

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"path"
	"strings"
	"time"
)

// asset is a file held in memory.
type asset struct {
	content []byte
	etag    string
}

func newAsset(content []byte) asset {
	sum := sha256.Sum256(content)
	return asset{content, etag(sum[:])}
}

func (a asset) serve(w http.ResponseWriter, r *http.Request, name string) {
	serveContent(w, r, name, a.etag, bytes.NewReader(a.content))
}

func etag(sum []byte) string { return fmt.Sprintf(`"%.16x"`, sum) }

// Browsers refuse these under any other type, and a system's own table may be wrong or lack them.
var contentTypes = map[string]string{
	".css":  "text/css; charset=utf-8",
	".glb":  "model/gltf-binary",
	".js":   "text/javascript; charset=utf-8",
	".mjs":  "text/javascript; charset=utf-8",
	".json": "application/json",
	".wasm": "application/wasm",
}

func serveContent(w http.ResponseWriter, r *http.Request, name, etag string, content io.ReadSeeker) {
	if contentType, ok := contentTypes[strings.ToLower(path.Ext(name))]; ok {
		w.Header().Set("Content-Type", contentType)
	}
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", etag)
	if _, err := content.Seek(0, io.SeekStart); err != nil {
		http.Error(w, "Cannot read "+name+".", http.StatusInternalServerError)
		return
	}
	http.ServeContent(w, r, name, time.Time{}, content)
}
