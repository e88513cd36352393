package site

import (
	"bytes"
	"compress/gzip"
	"io"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/andybalholm/brotli"

	"github.com/pitlane/pitlane/tools/internal/cache"
	"github.com/pitlane/pitlane/tools/internal/program"
)

const (
	// cachedFrom is the size from which brotli takes long enough to be worth remembering.
	cachedFrom = 256 << 10
	// quickFrom is the size from which its best setting would take minutes.
	quickFrom = 16 << 20
)

var compressible = []string{
	".bin", ".css", ".glb", ".gltf", ".htm", ".html", ".js", ".json", ".map", ".md", ".mjs", ".svg", ".txt", ".wasm", ".wav", ".xml",
}

// precompress adds NAME.br and NAME.gz wherever they are smaller than NAME.
func (f Files) precompress() {
	var (
		mu     sync.Mutex
		work   sync.WaitGroup
		copies = Files{}
		slots  = make(chan struct{}, runtime.GOMAXPROCS(0))
	)
	for name, content := range f {
		if !slices.Contains(compressible, strings.ToLower(path.Ext(name))) {
			continue
		}
		br := brotliOf
		if name == program.AuthoringFile || name == program.EbitenFile {
			br = quickBrotliOf
		}
		for suffix, compress := range map[string]func([]byte) []byte{".br": br, ".gz": gzipOf} {
			slots <- struct{}{}
			work.Go(func() {
				defer func() { <-slots }()
				if small := compress(content); len(small) < len(content) {
					mu.Lock()
					defer mu.Unlock()
					copies[name+suffix] = small
				}
			})
		}
	}
	work.Wait()
	maps.Copy(f, copies)
}

func brotliOf(content []byte) []byte {
	options := brotli.WriterOptions{Quality: brotli.BestCompression}
	compress := func() []byte {
		return compressed(content, func(w io.Writer) io.WriteCloser { return brotli.NewWriterOptions(w, options) })
	}
	switch {
	case len(content) < cachedFrom:
		options.LGWin = 18 // a wider window only takes longer to set up
		return compress()
	case len(content) >= quickFrom:
		options.Quality = brotli.DefaultCompression
	}
	options.LGWin = 24
	key := cache.Key("br", content)
	small := cache.Get(key)
	// A damaged entry must not be published.
	if restored, err := io.ReadAll(brotli.NewReader(bytes.NewReader(small))); err != nil || !bytes.Equal(restored, content) {
		small = compress()
		cache.Put(key, small)
	}
	return small
}

// quickBrotliOf is for a large file that most players never fetch. The best setting would double a first build's work.
func quickBrotliOf(content []byte) []byte {
	options := brotli.WriterOptions{Quality: brotli.DefaultCompression, LGWin: 24}
	return compressed(content, func(w io.Writer) io.WriteCloser { return brotli.NewWriterOptions(w, options) })
}

func gzipOf(content []byte) []byte {
	return compressed(content, func(w io.Writer) io.WriteCloser {
		writer, _ := gzip.NewWriterLevel(w, gzip.BestCompression) // fails only on an unknown level
		return writer
	})
}

func compressed(content []byte, newWriter func(io.Writer) io.WriteCloser) []byte {
	var out bytes.Buffer // which never fails
	writer := newWriter(&out)
	_, _ = writer.Write(content)
	_ = writer.Close()
	return out.Bytes()
}
