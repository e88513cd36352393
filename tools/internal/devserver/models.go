package devserver

import (
	"errors"
	"net/http"
	"strings"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/tools/internal/models"
	"github.com/pitlane/pitlane/tools/internal/program"
)

// serveAuthoring builds on request, since most sessions never ask. Go does nothing for a program that is up to date.
func (s *Server) serveAuthoring(w http.ResponseWriter, r *http.Request) {
	s.authoring.Lock()
	wasm, err := s.supply.Authoring(r.Context())
	s.authoring.Unlock()
	if err != nil {
		if r.Context().Err() == nil {
			s.log.Printf("The wasm behind game.model did not build:\n%v", err)
		}
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	newAsset(wasm).serve(w, r, program.AuthoringFile)
}

// serveCompiled answers for the GLB of a model source, and otherwise returns false. The source always decides:
// a file of that name is never read, so it cannot be stale.
func (s *Server) serveCompiled(w http.ResponseWriter, r *http.Request, name string) bool {
	sourceName, isCompiled := strings.CutSuffix(name, models.Compiled)
	if !isCompiled {
		return false
	}
	source, ok := models.Source(s.folder, sourceName)
	if !ok {
		return false
	}
	glb, err := models.GLB(source)
	if err != nil {
		problem := models.Diagnostic(err).Format(sourceName)
		s.log.Print(problem)
		http.Error(w, problem, http.StatusUnprocessableEntity)
		return true
	}
	newAsset(glb).serve(w, r, name)
	return true
}

func validateModel(_ *engine.Registry, content []byte) error {
	if _, err := models.GLB(content); err != nil {
		return errors.New(models.Diagnostic(err).Format("model"))
	}
	return nil
}

// storeModel writes a source and its GLB. Both are on the disk before either takes its name, and the old GLB goes
// first, so wherever this stops, a GLB that exists belongs to the source beside it.
func storeModel(s *Server, target string, source []byte, proceed func() error) error {
	glb, err := models.GLB(source)
	if err != nil {
		return err
	}
	compiled := target + models.Compiled
	if resolved, err := s.folder.Target(compiled); err != nil {
		return err
	} else if resolved != compiled {
		return refuse(http.StatusForbidden, "Refused: %s is a link, and the model's GLB must go there.", compiled)
	}
	return s.folder.Replace(compiled, glb, func() error {
		return s.folder.Replace(target, source, func() error {
			if err := proceed(); err != nil {
				return err
			}
			return s.folder.Remove(compiled)
		})
	})
}
