package devserver

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"sync"
	"time"

	"github.com/pitlane/pitlane/tools/internal/program"
	"github.com/pitlane/pitlane/tools/internal/watch"
	"github.com/pitlane/pitlane/web"
)

// progressInterval is the least time between two progress lines in the terminal.
const progressInterval = 2 * time.Second

// keepBuilt builds now and after every Go edit, until ctx ends. Edits made during a build cause one more.
func (s *Server) keepBuilt(ctx context.Context, builder *program.Builder) {
	edited := make(chan struct{}, 1)
	s.watch(ctx, watch.Tree{Root: builder.Dir(), Match: builder.Uses, Changed: func() {
		select {
		case edited <- struct{}{}:
		default:
		}
	}})
	s.board.update(func(st *status) { st.Building = true })
	s.work.Go(func() {
		s.log.Print("Building the wasm. The first build is slow; later ones are cached.")
		s.build(ctx, builder)
		for {
			s.buildEbiten(ctx, builder)
			select {
			case <-edited:
				s.log.Print("Go source changed; rebuilding.")
				s.build(ctx, builder)
			case <-s.ebitenWanted:
			case <-ctx.Done():
				return
			}
		}
	})
}

func (s *Server) build(ctx context.Context, builder *program.Builder) {
	s.board.update(func(st *status) { st.Building, st.Progress, st.Ebiten.Building = true, "", st.Ebiten.wanted })
	start := time.Now()
	built, err := builder.Build(ctx, s.progress(func(st *status, line string) { st.Progress = line }))
	switch {
	case ctx.Err() != nil:
	case err != nil:
		s.log.Printf("The wasm did not build:\n%v", err)
		s.board.update(func(st *status) { st.Building, st.Error = false, err.Error() })
	default:
		s.log.Printf("The wasm is ready (%.1f MB, %.1f s).", float64(len(built.Wasm))/1e6, time.Since(start).Seconds())
		s.publish(built)
	}
}

// progress returns a function that tells pages, and now and then the terminal, which package a build has reached.
func (s *Server) progress(show func(st *status, line string)) func(pkg string) {
	lastLine, count := time.Now(), 0
	return func(pkg string) {
		count++
		line := fmt.Sprintf("Compiling package %d: %s", count, pkg)
		s.board.update(func(st *status) { show(st, line) })
		if time.Since(lastLine) >= progressInterval {
			lastLine = time.Now()
			s.log.Print("  ", line)
		}
	}
}

func (s *Server) publish(built program.Program) {
	wasm := newAsset(built.Wasm)
	id := fmt.Sprintf("%.8x", sha256.Sum256([]byte(wasm.etag+scriptsHash())))
	s.board.update(func(st *status) {
		st.Building, st.Error, st.Program, st.wasm = false, "", id, wasm
	})
}

// scriptsHash covers the embedded web files, so that pages reload when a restarted server has new ones.
var scriptsHash = sync.OnceValue(func() string {
	hash := sha256.New()
	_ = fs.WalkDir(web.FS, ".", func(name string, _ fs.DirEntry, _ error) error {
		content, _ := fs.ReadFile(web.FS, name) // a folder has none
		hash.Write(content)
		return nil
	})
	return string(hash.Sum(nil))
})
