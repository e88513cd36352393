package command

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/pitlane/pitlane/tools/internal/cache"
	"github.com/pitlane/pitlane/tools/internal/program"
)

// deferToProject hands the command line to the Go project that holds path, since only that project's
// own program knows its components. It returns nil when there is none, and otherwise how the command ended.
func (env environment) deferToProject(ctx context.Context, path string) error {
	if env.project != "" {
		return nil
	}
	project := findProject(path)
	if project == "" {
		return nil
	}
	return env.runProject(ctx, project)
}

// findProject returns the nearest folder, from path up to its module's root, whose main package calls package cli.
func findProject(path string) string {
	dir, err := filepath.Abs(path)
	if err != nil {
		return ""
	}
	project := ""
	// Like the go command, distrust a module in the shared temporary folder itself.
	for ; dir != filepath.Dir(dir) && dir != filepath.Clean(os.TempDir()); dir = filepath.Dir(dir) {
		if project == "" && importsCLI(dir) {
			project = dir
		}
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return project
		}
	}
	return ""
}

func importsCLI(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		if name := entry.Name(); !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return false
		}
		file, _ := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, entry.Name()), nil, parser.ImportsOnly)
		if file == nil || file.Name.Name != "main" {
			return false
		}
		for _, imported := range file.Imports {
			if imported.Path.Value == strconv.Quote(program.ModulePath+"/tools/cli") {
				return true
			}
		}
		return false
	})
}

// runProject compiles the project and runs it on env's arguments and streams. Its error is never nil:
// once the program has run, it is an exitStatus.
func (env environment) runProject(ctx context.Context, project string) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	work, err := os.MkdirTemp("", "pitlane-project-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(work) }()

	binary := filepath.Join(work, "pitlane.exe") // Windows needs the suffix, and nothing else minds it
	if err := compileProject(ctx, project, binary); err != nil {
		return err
	}

	cmd := exec.CommandContext(ctx, binary, env.args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = env.stdin, env.stdout, env.stderr
	cmd.Cancel = func() error {
		if cmd.Process.Signal(syscall.SIGTERM) != nil {
			return cmd.Process.Kill()
		}
		return nil
	}
	if err := cmd.Run(); cmd.ProcessState == nil {
		return err
	}
	if !cmd.ProcessState.Exited() {
		return errReported
	}
	return exitStatus(cmd.ProcessState.ExitCode())
}

// compileProject starts from the project's last binary, which go build leaves alone when it is up to date.
func compileProject(ctx context.Context, project, binary string) error {
	project, err := filepath.Abs(project)
	if err != nil {
		return err
	}
	key := cache.Key("exe", []byte(project))
	last := cache.GetChecked(key)
	if last != nil {
		if err := os.WriteFile(binary, last, 0o700); err != nil {
			return err
		}
	}
	// With -trimpath the program could not find its own source from another folder.
	compile := exec.CommandContext(ctx, "go", "build", "-trimpath=false", "-buildvcs=false", "-ldflags=-s -w", "-o", binary, ".")
	compile.Dir = project
	if output, err := compile.CombinedOutput(); errors.Is(err, exec.ErrNotFound) {
		return fmt.Errorf("%s has components written in Go, and compiling them needs the go command on PATH", project)
	} else if err != nil {
		return fmt.Errorf("the Go code in %s did not build (%w):\n%s", project, err, strings.TrimSpace(string(output)))
	}
	built, err := os.ReadFile(binary)
	if err == nil && !bytes.Equal(built, last) {
		cache.PutChecked(key, built)
	}
	return err
}
