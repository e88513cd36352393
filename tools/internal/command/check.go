package command

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/scene"
	"github.com/pitlane/pitlane/tools/internal/disk"
	"github.com/pitlane/pitlane/tools/internal/folder"
	"github.com/pitlane/pitlane/tools/internal/gallery"
	"github.com/pitlane/pitlane/tools/internal/models"
	"github.com/pitlane/pitlane/tools/internal/recordings"
)

var checkCommand = command{
	name:      "check",
	arguments: "FILE... [--strict] [--json]",
	summary:   "Report every mistake in scenes and models, with its place and a likely fix",
	details: `Each goes to standard error as "file:line:col: error: ..." or "warning: ...". The exit status
is 1 if there is an error. A folder stands for all the scenes and models in it.
A model or image that a scene names is read too, unless it is on a server. A recording that is
named is checked for damage; "pitlane run" verifies it.`,
	examples: []string{
		"pitlane check level.json",
		"pitlane check demo --strict   # the whole folder, and no warnings",
	},
	declare: func(flags *flag.FlagSet) action {
		strict := flags.Bool("strict", false, "fail on a warning too")
		asJSON := flags.Bool("json", false, "print the diagnostics to standard output, as a JSON array")
		return func(ctx context.Context, env environment, args []string) error {
			return check(ctx, env, args, *strict, *asJSON)
		}
	},
}

// finding is a diagnostic and the file that it is about.
type finding struct {
	File string `json:"file"`
	scene.Diagnostic
}

func check(ctx context.Context, env environment, args []string, strict, asJSON bool) error {
	if len(args) == 0 {
		return usageError("name a scene to check")
	}
	if err := env.deferToProject(ctx, args[0]); err != nil {
		return err
	}
	findings := []finding{}
	for _, arg := range args {
		files := filesAt(arg)
		if len(files) == 0 {
			findings = append(findings, failure(arg, errors.New("this folder holds no scenes")))
		}
		findings = append(findings, checkFiles(env.registry, files, disk.Files)...)
	}
	if asJSON {
		encoder := json.NewEncoder(env.stdout)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		if err := encoder.Encode(findings); err != nil {
			return err
		}
	} else {
		printFindings(env.stderr, findings)
	}
	if hasSeverity(findings, "error") || strict && hasSeverity(findings, "warning") {
		return errReported
	}
	return nil
}

// filesAt lists the scenes and the models in a folder. Any other path stands for itself.
func filesAt(path string) (files []string) {
	dir, err := folder.New(path)
	if err != nil {
		return []string{path}
	}
	for _, found := range gallery.Read(dir).Scenes {
		files = append(files, filepath.Join(path, found.File))
	}
	for _, name := range dir.Names() {
		if _, ok := models.Source(dir, name); ok {
			files = append(files, filepath.Join(path, name))
		}
	}
	return files
}

// checkFiles checks scenes and models. filesOf reads what the scenes in a folder name.
func checkFiles(registry *engine.Registry, files []string, filesOf func(dir string) fileReader) (findings []finding) {
	games := map[string]*engine.Game{} // one for each folder, whose scenes then share its models
	for _, file := range files {
		if text, err := disk.ReadScene(file); err != nil {
			findings = append(findings, failure(file, err))
		} else if recordings.Is(text) {
			home, _ := recordings.SceneOf(file, text)
			game := engine.New(registry)
			game.ReadFile = filesOf(filepath.Dir(home))
			findings = append(findings, inFile(file, slices.DeleteFunc(game.Check(text), isAboutRemoteFile))...)
		} else if models.IsSource(file, text) {
			findings = append(findings, reportFindings(file, models.Check(text))...)
		} else {
			dir := filepath.Dir(file)
			if games[dir] == nil {
				games[dir] = engine.New(registry)
				games[dir].ReadFile = filesOf(dir)
			}
			findings = append(findings, inFile(file, slices.DeleteFunc(games[dir].Check(text), isAboutRemoteFile))...)
		}
	}
	return findings
}

func inFile(file string, diagnostics []scene.Diagnostic) (findings []finding) {
	for _, diagnostic := range diagnostics {
		findings = append(findings, finding{file, diagnostic})
	}
	return findings
}

// failure is an error about a file as a whole.
func failure(file string, err error) finding { return finding{file, disk.Failure(err)} }

func printFindings(w io.Writer, findings []finding) {
	for _, f := range findings {
		fmt.Fprintln(w, f.Format(f.File))
	}
}

func hasSeverity(findings []finding, severity string) bool {
	for _, f := range findings {
		if f.Severity == severity {
			return true
		}
	}
	return false
}
