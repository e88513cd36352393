package devserver

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"syscall"
	"unicode/utf8"

	"github.com/pitlane/pitlane/tools/internal/folder"
	"github.com/pitlane/pitlane/tools/internal/plaintext"
	"github.com/pitlane/pitlane/tools/internal/whole"
)

// refusal is a write that the request was wrong to ask for.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

func refuse(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

// writeUserFile stores a valid file, if the one on disk is the version that the page last saw.
func (s *Server) writeUserFile(w http.ResponseWriter, r *http.Request) {
	version, err := s.write(r)
	if err != nil {
		status, message := explain(err)
		http.Error(w, message, status)
		return
	}
	w.Header().Set("ETag", version)
	w.WriteHeader(http.StatusNoContent)
}

func (s *Server) write(r *http.Request) (version string, err error) {
	// The guard has refused any other origin, and a browser always names one for a PUT.
	if r.Header.Get("Origin") == "" {
		return "", refuse(http.StatusForbidden, "Refused: only this server's own pages may write.")
	}
	name, seen := r.PathValue("name"), r.Header.Get("If-Match")
	if seen == "" && r.Header.Get("If-None-Match") != "*" {
		return "", refuse(http.StatusPreconditionRequired, "Send the file's ETag in If-Match, or If-None-Match: * for a new file.")
	}
	target, err := s.folder.Target(name)
	if err != nil {
		return "", err
	}
	kind := kindOf(name)
	if kind == nil || kindOf(target) != kind {
		return "", refuse(http.StatusUnsupportedMediaType, "%s is not a kind of file that can be saved. A scene's name ends in .json, a model's in .model.json, and an import's in .glb, .gltf, .bin, .png, .jpg, .jpeg or .webp.", target)
	}
	content, err := s.receive(r, kind)
	if err != nil {
		return "", err
	}

	s.writing.Lock()
	defer s.writing.Unlock()
	old, err := s.readUnchanged(target, seen)
	if err != nil {
		return "", err
	}
	if kind.isText {
		if content = plaintext.EncodedLike(old, content); int64(len(content)) > kind.maxBytes {
			return "", tooLarge(kind)
		}
	}
	if seen == "" || !bytes.Equal(old, content) {
		// Syncing takes long enough for an editor to save meanwhile, so look again.
		err = kind.store(s, target, content, func() error {
			_, err := s.readUnchanged(target, seen)
			return err
		})
	}
	return newAsset(content).etag, err
}

func (s *Server) receive(r *http.Request, kind *fileKind) ([]byte, error) {
	if r.ContentLength > kind.maxBytes {
		return nil, tooLarge(kind)
	}
	content, err := io.ReadAll(io.LimitReader(r.Body, kind.maxBytes+1))
	switch {
	case err != nil:
		return nil, refuse(http.StatusBadRequest, "The %s did not arrive whole.", kind.name)
	case int64(len(content)) > kind.maxBytes:
		return nil, tooLarge(kind)
	case kind.isText && !utf8.Valid(content):
		return nil, refuse(http.StatusUnprocessableEntity, "Send the %s as UTF-8.", kind.name)
	}
	if err := kind.validate(s.registry, content); err != nil {
		return nil, refuse(http.StatusUnprocessableEntity, "This is not a valid %s:\n%v", kind.name, err)
	}
	return content, nil
}

func tooLarge(kind *fileKind) error {
	return refuse(http.StatusRequestEntityTooLarge, "The %s is over the size limit of %d MiB.", kind.name, kind.maxBytes>>20)
}

// readUnchanged returns a file's content if it has the version that was seen. That of a missing file is "".
func (s *Server) readUnchanged(name, seen string) (content []byte, err error) {
	version := ""
	file, err := s.folder.Open(name)
	if err == nil {
		content, err = io.ReadAll(file)
		_, version = file.Close(), newAsset(content).etag
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if version != seen {
		return nil, refuse(http.StatusPreconditionFailed, "%s has changed since it was read.", name)
	}
	return content, nil
}

// explain says why a write failed, in words for the person who pressed Save.
func explain(err error) (status int, message string) {
	if refused, is := errors.AsType[*refusal](err); is {
		return refused.status, refused.message
	}
	switch {
	case errors.Is(err, folder.ErrNotPublic):
		return http.StatusForbidden, "Refused: " + err.Error() + "."
	case errors.Is(err, whole.ErrReadOnly):
		return http.StatusForbidden, "The file is read-only."
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return http.StatusForbidden, "The folder is read-only, or the server may not write to it."
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return http.StatusInsufficientStorage, "The disk is full. The file is as it was."
	case errors.Is(err, syscall.EFBIG):
		return http.StatusInsufficientStorage, "The disk takes no file this large. The file is as it was."
	case errors.Is(err, fs.ErrNotExist):
		return http.StatusNotFound, "The served folder is gone. Put it back, or make an empty one in its place."
	}
	return http.StatusInternalServerError, "The file cannot be written: " + whole.Cause(err).Error() + "."
}
