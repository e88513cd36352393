package devserver

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/pitlane/pitlane/tools/internal/gallery"
	"github.com/pitlane/pitlane/tools/internal/models"
	"github.com/pitlane/pitlane/tools/internal/program"
	"github.com/pitlane/pitlane/web"
)

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	for _, home := range []string{"GET /{$}", "GET /index.html"} {
		mux.HandleFunc(home, func(w http.ResponseWriter, r *http.Request) { serveWebFile(w, r, "pages/index.html", "") })
	}
	mux.HandleFunc("GET /pitlane.js", func(w http.ResponseWriter, r *http.Request) {
		serveWebFile(w, r, "pitlane.js", "\nimport \"./dev/live.js\";\n")
	})
	mux.HandleFunc("GET /favicon.ico", func(w http.ResponseWriter, r *http.Request) { serveWebFile(w, r, "pages/icon.svg", "") })
	mux.HandleFunc("GET /{name...}", func(w http.ResponseWriter, r *http.Request) { serveWebFile(w, r, r.PathValue("name"), "") })
	mux.HandleFunc("GET /wasm_exec.js", func(w http.ResponseWriter, r *http.Request) { s.loader.serve(w, r, "wasm_exec.js") })
	mux.HandleFunc("GET /pitlane.wasm", s.serveWasm)
	mux.HandleFunc("GET /"+program.EbitenFile, s.serveEbiten)
	mux.HandleFunc("GET /"+program.AuthoringFile, s.serveAuthoring)
	mux.HandleFunc("GET /scenes.json", s.serveIndex)
	mux.HandleFunc("GET /scenes/{name...}", s.serveUserFile)
	mux.HandleFunc("PUT /scenes/{name...}", s.writeUserFile)
	mux.HandleFunc("GET /dev/socket", s.board.push)
	return mux
}

func serveWebFile(w http.ResponseWriter, r *http.Request, name, suffix string) {
	if strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	content, err := fs.ReadFile(web.FS, name)
	if err != nil || path.Ext(name) == ".go" {
		http.Error(w, "Not found. The served folder is under /scenes/.", http.StatusNotFound)
		return
	}
	newAsset(append(content, suffix...)).serve(w, r, name)
}

// serveWasm waits for a build under way. After a failed one it serves the last good program, if any.
func (s *Server) serveWasm(w http.ResponseWriter, r *http.Request) {
	switch current, err := s.board.settled(r.Context()); {
	case err != nil:
		http.Error(w, "The server is stopping.", http.StatusServiceUnavailable)
	case current.Program == "":
		http.Error(w, current.Error, http.StatusInternalServerError)
	default:
		current.wasm.serve(w, r, "pitlane.wasm")
	}
}

func (s *Server) serveIndex(w http.ResponseWriter, r *http.Request) {
	index, err := json.Marshal(gallery.Read(s.folder))
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	newAsset(index).serve(w, r, "scenes.json")
}

func (s *Server) serveUserFile(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	if s.serveCompiled(w, r, name) {
		return
	}
	file, err := s.folder.Open(name)
	if errors.Is(err, fs.ErrPermission) {
		http.Error(w, "The server may not read "+name+".", http.StatusForbidden)
		return
	} else if err != nil && s.hasFile(name+"/index.html") {
		http.Redirect(w, r, r.URL.EscapedPath()+"/", http.StatusFound)
		return
	} else if err != nil {
		http.Error(w, s.describeMissing(name), http.StatusNotFound)
		return
	}
	defer func() { _ = file.Close() }()
	// Two saves can share a size and a modification time, so only the content tells them apart.
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		http.Error(w, "Cannot read "+name+".", http.StatusInternalServerError)
		return
	}
	serveContent(w, r, name, etag(hash.Sum(nil)), file)
}

func (s *Server) describeMissing(name string) string {
	message, source := "There is no file "+name+" in the served folder.", name
	if strings.HasSuffix(name, ".json"+models.Compiled) {
		source = strings.TrimSuffix(name, models.Compiled)
	}
	for _, other := range s.folder.Names() {
		if other != source && strings.EqualFold(other, source) {
			return message + " Letter case counts, so did you mean " + other + "?"
		}
	}
	return message
}

func (s *Server) hasFile(name string) bool {
	file, err := s.folder.Open(name)
	return err == nil && file.Close() == nil
}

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
