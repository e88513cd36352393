package devserver

import (
	"context"
	"net/http"
	"time"

	"github.com/pitlane/pitlane/tools/internal/program"
)

// ebitenStatus is that of the wasm behind renderer="ebiten". Ebitengine is slow to compile and most sessions never
// ask for it, so it is first built on request, and from then on after each Go edit.
type ebitenStatus struct {
	Program  string `json:"program"` // identifies the last good build
	Building bool   `json:"building"`
	Progress string `json:"progress"`
	Error    string `json:"error"`

	wanted bool
	wasm   asset
}

func (s *Server) serveEbiten(w http.ResponseWriter, r *http.Request) {
	s.board.update(func(st *status) {
		if !st.Ebiten.wanted {
			st.Ebiten.wanted, st.Ebiten.Building = true, true
			s.ebitenWanted <- struct{}{}
		}
	})
	switch current, err := s.board.await(r.Context(), func(st status) bool { return !st.Ebiten.Building }); {
	case err != nil:
		http.Error(w, "The server is stopping.", http.StatusServiceUnavailable)
	case current.Ebiten.Program == "":
		http.Error(w, current.Ebiten.Error, http.StatusInternalServerError)
	default:
		current.Ebiten.wasm.serve(w, r, program.EbitenFile)
	}
}

func (s *Server) buildEbiten(ctx context.Context, builder *program.Builder) {
	if current, _ := s.board.read(); !current.Ebiten.Building {
		return
	}
	s.log.Print("Building the wasm for Ebitengine.")
	start := time.Now()
	wasm, err := builder.BuildEbiten(ctx, s.progress(func(st *status, line string) { st.Ebiten.Progress = line }))
	if ctx.Err() != nil {
		return
	} else if err == nil {
		s.log.Printf("The wasm for Ebitengine is ready (%.1f MB, %.1f s).", float64(len(wasm))/1e6, time.Since(start).Seconds())
	}
	s.publishEbiten(wasm, err)
}

// readEbiten serves the prebuilt program once it is wanted.
func (s *Server) readEbiten(ctx context.Context) {
	select {
	case <-s.ebitenWanted:
		s.publishEbiten(s.supply.Ebiten(ctx))
	case <-ctx.Done():
	}
}

func (s *Server) publishEbiten(wasm []byte, err error) {
	if err != nil {
		s.log.Printf("The wasm for Ebitengine did not build:\n%v", err)
		s.board.update(func(st *status) { st.Ebiten.Building, st.Ebiten.Progress, st.Ebiten.Error = false, "", err.Error() })
		return
	}
	built := newAsset(wasm)
	s.board.update(func(st *status) { st.Ebiten = ebitenStatus{Program: built.etag, wanted: true, wasm: built} })
}
