package command

import (
	"context"
	"flag"

	"github.com/pitlane/pitlane/tools/internal/declared"
	"github.com/pitlane/pitlane/tools/internal/folder"
)

var schemaCommand = command{
	name:      "schema",
	arguments: "[DIR]",
	summary:   "Print the JSON Schema for scenes",
	details: `Save it, and name it in a scene's "$schema" key, for completion and checking in a text editor.
It includes the components of the Go project that holds DIR, by default the current folder.`,
	examples: []string{
		"pitlane schema > scene.schema.json",
	},
	declare: func(*flag.FlagSet) action { return printSchema },
}

func printSchema(ctx context.Context, env environment, args []string) error {
	dir, err := sceneFolder(args)
	if err != nil {
		return err
	}
	if _, err := folder.New(dir); err != nil {
		return err
	}
	if err := env.deferToProject(ctx, dir); err != nil {
		return err
	}
	schema, err := declared.JSONSchema(env.registry.Describe())
	if err == nil {
		_, err = env.stdout.Write(schema)
	}
	return err
}
