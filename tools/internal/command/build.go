package command

import (
	"context"
	"errors"
	"flag"
	"fmt"

	"github.com/pitlane/pitlane/tools/internal/folder"
	"github.com/pitlane/pitlane/tools/internal/program"
	"github.com/pitlane/pitlane/tools/internal/site"
)

var buildCommand = command{
	name:      "build",
	arguments: "[DIR] -o OUT",
	summary:   "Write a static site for any file host",
	details: `OUT gets the gallery, the element, the wasm, and DIR's files under scenes/: minified, with
brotli and gzip copies. DIR is chosen as for serve. Each model source is compiled to NAME.json.glb.
A scene or a model with an error stops the build.
Building again replaces the last build's files and touches no others.`,
	examples: []string{
		"pitlane build demo -o site",
	},
	declare: func(flags *flag.FlagSet) action {
		out := flags.String("o", "", "write the site to the folder `OUT`")
		return func(ctx context.Context, env environment, args []string) error {
			return build(ctx, env, args, *out)
		}
	},
}

func build(ctx context.Context, env environment, args []string, out string) error {
	dir, err := sceneFolder(args)
	if err != nil {
		return err
	}
	if out == "" {
		return usageError("-o must name the folder to write")
	}
	files, err := folder.New(dir)
	if err != nil {
		return err
	}
	if err := env.deferToProject(ctx, dir); err != nil {
		return err
	}
	findings := checkFiles(env.registry, filesAt(dir), filesPublished(files))
	if printFindings(env.stderr, findings); hasSeverity(findings, "error") {
		return errors.New("nothing was written, since a scene or a model has errors")
	}

	fmt.Fprintln(env.stdout, "Compiling and compressing. The first build is slow; later ones are cached.")
	// A vendored project lacks the authoring program's source, and its players do not need it.
	uses := map[string]string{program.AuthoringFile: "game.model", program.EbitenFile: `renderer="ebiten"`}
	built, err := program.All(ctx, env.project, func(file string, cause error) error {
		fmt.Fprintf(env.stderr, "%s: warning: left out, so %s will not work on this site: %v\n", file, uses[file], cause)
		return nil
	})
	if err != nil {
		return err
	}
	written, err := site.Write(out, files, built, func(name, problem string) {
		fmt.Fprintf(env.stderr, "%s: warning: %s\n", name, problem)
	})
	if err != nil {
		return err
	}
	fmt.Fprintf(env.stdout, "Wrote %d files to %s. Copy that folder to any file host.\n", written, out)
	return nil
}
