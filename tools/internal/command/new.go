package command

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/pitlane/pitlane/tools/internal/declared"
	"github.com/pitlane/pitlane/tools/internal/program"
	"github.com/pitlane/pitlane/tools/internal/starter"
	"github.com/pitlane/pitlane/tools/internal/whole"
)

var newCommand = command{
	name:      "new",
	arguments: "DIR [--scene NAME] [--go]",
	summary:   "Start a project",
	details:   "DIR gets a scene, a page that embeds it, and the JSON Schema. No file is ever overwritten.",
	examples: []string{
		"pitlane new demo",
		"pitlane new demo --scene van-run",
		"pitlane new my-game --go",
	},
	declare: func(flags *flag.FlagSet) action {
		scene := flags.String("scene", "", "start from the shipped scene `NAME`: "+strings.Join(starter.Scenes(), ", "))
		withGo := flags.Bool("go", false, "add a Go module with a component of its own")
		return func(ctx context.Context, env environment, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return usageError("name one folder to create")
			}
			return create(ctx, env, args[0], *scene, *withGo)
		}
	},
}

func create(ctx context.Context, env environment, dir, scene string, withGo bool) error {
	if _, err := exec.LookPath("go"); withGo && err != nil {
		return errors.New("--go needs the go command on PATH")
	}
	schema, err := declared.JSONSchema(env.registry.Describe())
	if err != nil {
		return err
	}
	project := starter.Project{Dir: dir, Scene: scene, Schema: schema, Go: withGo, Version: program.Version(), Checkout: program.Checkout()}
	names, err := project.Write()
	if err != nil {
		return err
	}
	fmt.Fprintf(env.stdout, "Created %s: %s\n", dir, strings.Join(names, ", "))
	if withGo {
		fmt.Fprintln(env.stdout, "Compiling it. The first build is slow; later ones are cached.")
		if err := finishModule(ctx, env, dir); err != nil {
			return fmt.Errorf("%w\nThe files are written. To finish, run in %s: go get ./... && pitlane schema > %s", err, dir, starter.SchemaFile)
		}
	}
	if !plainPath.MatchString(dir) {
		dir = "'" + strings.ReplaceAll(dir, "'", `'\''`) + "'"
	}
	fmt.Fprintf(env.stdout, "Next: pitlane serve %s\n", dir)
	return nil
}

// plainPath matches what a shell needs no quotes for.
var plainPath = regexp.MustCompile(`^[\pL\d_./\\:+-]+$`)

// finishModule completes go.mod, then has the new program write a schema that includes its component.
func finishModule(ctx context.Context, env environment, dir string) error {
	get := exec.CommandContext(ctx, "go", "get", "./...")
	get.Dir = dir
	if output, err := get.CombinedOutput(); err != nil {
		return fmt.Errorf("go get failed (%w):\n%s", err, bytes.TrimSpace(output))
	}
	var schema bytes.Buffer
	env.args, env.stdin, env.stdout = []string{"schema"}, nil, &schema
	if err := env.runProject(ctx, dir); !errors.Is(err, exitStatus(exitOK)) {
		return err
	}
	return whole.Write(filepath.Join(dir, starter.SchemaFile), schema.Bytes())
}
