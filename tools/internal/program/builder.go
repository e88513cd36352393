package program

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/pitlane/pitlane/tools/internal/cache"
	"github.com/pitlane/pitlane/tools/internal/shrink"
)

// Builder compiles a Source, and keeps the last wasm in the cache so that an unchanged
// program is not linked again.
type Builder struct {
	source Source
	script []byte

	mu       sync.Mutex
	embedded map[string]bool // files that the program names in go:embed
}

// NewBuilder finds the toolchain that the source's module selects.
func NewBuilder(ctx context.Context, source Source) (*Builder, error) {
	root, err := goOutput(ctx, source.Dir, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	script, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, fmt.Errorf("this Go installation lacks its WebAssembly loader: %w", err)
	}
	if source.Dir, err = filepath.EvalSymlinks(source.Dir); err != nil {
		return nil, err
	}
	return &Builder{source: source, script: script}, nil
}

// Dir is the folder that holds the program's source.
func (b *Builder) Dir() string { return b.source.Dir }

// Loader is the Loader of every program that Build returns. It is known before the first build.
func (b *Builder) Loader() []byte { return Program{Script: b.script}.Loader() }

// Uses says whether an edit to the file at path could change the program. It is safe during a Build.
func (b *Builder) Uses(path string) bool {
	switch name := filepath.Base(path); {
	case name == "go.mod", name == "go.sum":
		return true
	case strings.HasSuffix(name, ".go"):
		return !strings.HasSuffix(name, "_test.go")
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.embedded[path]
}

// Build compiles the program, calling progress with each package that needs compiling.
// Its stack traces are whole. When the code is wrong, the error's text is the compiler's output.
func (b *Builder) Build(ctx context.Context, progress func(pkg string)) (Program, error) {
	work, err := os.MkdirTemp("", "pitlane-build-")
	if err != nil {
		return Program{}, err
	}
	defer func() { _ = os.RemoveAll(work) }()

	// go build leaves an up-to-date output alone, so Go decides what is stale. It works on a
	// private copy because several servers may share the cache.
	key := cache.Key("wasm", []byte(b.source.Dir+"\x00"+b.source.Package+b.source.tags))
	output := filepath.Join(work, "pitlane.wasm")
	if last := cache.Get(key); bytes.HasPrefix(last, []byte("\x00asm")) {
		if err := os.WriteFile(output, last, 0o600); err != nil {
			return Program{}, err
		}
	}
	defer b.findEmbedded(ctx)
	if err := b.compile(ctx, output, progress); err != nil {
		return Program{}, err
	}
	wasm, err := os.ReadFile(output)
	if err != nil {
		return Program{}, err
	}
	cache.Put(key, wasm)
	return Program{Wasm: shrink.Pack(wasm), Script: b.script}, nil
}

func (b *Builder) compile(ctx context.Context, output string, progress func(pkg string)) error {
	args := []string{"build", "-v", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", output}
	if b.source.tags != "" {
		args = append(args, "-tags", b.source.tags)
	}
	cmd := goCommand(ctx, b.source.Dir, append(args, b.source.Package)...)
	stderr, err := cmd.StderrPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	var messages []string
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		// -v prints bare import paths among the compiler's messages.
		if line := lines.Text(); strings.ContainsAny(line, " \t") {
			messages = append(messages, line)
		} else if line != "" {
			progress(line)
		}
	}
	_, _ = io.Copy(io.Discard, stderr) // an overlong line stops the scanner, and must not block the compiler
	if err = cmd.Wait(); err != nil && len(messages) > 0 {
		return errors.New(strings.Join(messages, "\n"))
	}
	return err
}

func (b *Builder) findEmbedded(ctx context.Context) {
	const eachFile = `{{range .EmbedFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`
	out, err := goOutput(ctx, b.source.Dir, "list", "-e", "-deps", "-buildvcs=false", "-f", eachFile, b.source.Package)
	if err != nil {
		return // the build has reported why
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.embedded == nil {
		b.embedded = map[string]bool{}
	}
	// Old entries stay, so that putting back a deleted file mends the build.
	for line := range strings.Lines(string(out)) {
		b.embedded[filepath.Clean(strings.TrimSpace(line))] = true
	}
}

var errNoGo = errors.New("compiling needs the go command on PATH")

func goCommand(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOOS=js", "GOARCH=wasm")
	return cmd
}

func goOutput(ctx context.Context, dir string, args ...string) ([]byte, error) {
	out, err := goCommand(ctx, dir, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, fmt.Errorf("go %s: %s", args[0], bytes.TrimSpace(exit.Stderr))
	}
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errNoGo
	}
	return out, err
}
