package devserver

import (
	"encoding/json"
	"io/fs"
	"net/http"
	"path"
	"strings"

	"github.com/pitlane/pitlane/tools/internal/gallery"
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
