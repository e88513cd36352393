// Package devserver serves a folder of scenes with the gallery and the browser program, saves them, and
// tells open pages when a file or the Go source changes.
package devserver

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/tools/internal/folder"
	"github.com/pitlane/pitlane/tools/internal/program"
	"github.com/pitlane/pitlane/tools/internal/watch"
	"github.com/pitlane/pitlane/tools/internal/whole"
)

// Config says what to serve and where.
type Config struct {
	Dir      string           // the folder served under /scenes/
	Addr     string           // HOST:PORT; empty means the first free loopback port from DefaultPort
	Program  program.Supply   // with a Builder, the wasm is built again after Go edits
	Registry *engine.Registry // checks the scenes that pages save
	Log      io.Writer        // the URL, progress and warnings

	firstPort int // in place of DefaultPort
}

// Server is a running dev server.
type Server struct {
	url    string
	folder folder.Folder
	loader asset
	board  *board
	log    *log.Logger

	registry *engine.Registry
	writing  sync.Mutex // held from checking a file's version until it is replaced

	supply    program.Supply
	authoring sync.Mutex // held while the second wasm is built

	ebitenWanted chan struct{} // gets one value, on the first request

	work sync.WaitGroup
	err  error // why serving stopped; read after work
}

// Start listens, prints the URL, and serves until ctx ends. It returns before the wasm is built,
// so that a page can show the progress.
func Start(ctx context.Context, config Config) (*Server, error) {
	served, err := folder.New(config.Dir)
	if err != nil {
		return nil, err
	}
	firstPort := cmp.Or(config.firstPort, DefaultPort)
	listener, err := listen(config.Addr, firstPort)
	if err != nil {
		return nil, err
	}
	bound := listener.Addr().(*net.TCPAddr)
	s := &Server{url: browserURL(bound), folder: served, registry: config.Registry, supply: config.Program, board: newBoard(), log: log.New(config.Log, "", 0)}
	s.ebitenWanted = make(chan struct{}, 1)
	s.log.Printf("Pitlane is serving %s at %s", config.Dir, s.url)
	if config.Addr == "" && bound.Port != firstPort {
		s.log.Printf("note: port %d is taken. A browser keeps unsaved edits by port, so any made there do not show here.", firstPort)
	}
	if !bound.IP.IsLoopback() {
		s.log.Printf("warning: anyone who can reach %s can read this folder and write scenes, models and images in it", bound)
	}

	ctx, stop := context.WithCancel(ctx)
	s.watch(ctx, watch.Tree{Root: served.Dir(), Changed: s.filesChanged})
	s.filesChanged()
	s.work.Go(func() { s.sweep(ctx) })
	if config.Program.Builder != nil {
		s.loader = newAsset(config.Program.Builder.Loader())
		s.keepBuilt(ctx, config.Program.Builder)
	} else {
		s.loader = newAsset(config.Program.Prebuilt.Loader())
		s.publish(config.Program.Prebuilt)
		s.work.Go(func() { s.readEbiten(ctx) })
	}

	name, _, _ := net.SplitHostPort(config.Addr)
	server := &http.Server{
		Handler:           guard{name: name, public: !bound.IP.IsLoopback(), next: s.routes()},
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		ErrorLog:          s.log,
	}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	s.work.Go(func() {
		defer stop()
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			s.err = err
		}
	})
	return s, nil
}

// URL is the gallery's address. It ends in a slash.
func (s *Server) URL() string { return s.url }

// Wait returns once the server has stopped, with nil when its context ended it.
func (s *Server) Wait() error {
	s.work.Wait()
	return s.err
}

func (s *Server) filesChanged() {
	pages := map[string]int64{}
	for _, name := range s.folder.Names() {
		switch strings.ToLower(path.Ext(name)) {
		case ".html", ".htm", ".js", ".mjs", ".css":
			if info, err := os.Lstat(filepath.Join(s.folder.Dir(), name)); err == nil {
				pages[name] = info.ModTime().UnixMilli()
			}
		}
	}
	s.board.update(func(st *status) { st.Files, st.Pages = st.Files+1, pages })
}

// sweep removes what a killed server left: now, and again when even its last file is old enough.
func (s *Server) sweep(ctx context.Context) {
	s.folder.Sweep()
	select {
	case <-time.After(whole.Abandoned):
		s.folder.Sweep()
	case <-ctx.Done():
	}
}

// watch starts a watcher. Serving is still useful without one, so a failure is only a warning.
func (s *Server) watch(ctx context.Context, tree watch.Tree) {
	tree.Failed = func(err error) { s.log.Printf("warning: some saves will need a page reload: %v", err) }
	if err := tree.Start(ctx); err != nil {
		tree.Failed(err)
	}
}
