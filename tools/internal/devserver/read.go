package devserver

import (
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"strings"

	"github.com/pitlane/pitlane/tools/internal/models"
)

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
