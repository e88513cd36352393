package command

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/pitlane/pitlane/tools/internal/devserver"
	"github.com/pitlane/pitlane/tools/internal/program"
)

var serveCommand = command{
	name:      "serve",
	arguments: "[DIR] [--addr HOST:PORT]",
	summary:   "Serve a folder of scenes, and apply each save to the running game",
	details: `DIR is "scenes" where that exists, and otherwise the current folder. The printed URL is a
gallery; /?scene=NAME.json plays one scene, and DIR's files are under /scenes/.`,
	examples: []string{
		"pitlane serve demo",
		"pitlane serve demo --addr 0.0.0.0:8080   # for a phone; all on the network can read and write demo",
	},
	declare: func(flags *flag.FlagSet) action {
		addr := flags.String("addr", "", fmt.Sprintf(
			"listen on `HOST:PORT`; port 0 picks one (default: loopback, the first free port from %d)", devserver.DefaultPort))
		return func(ctx context.Context, env environment, args []string) error {
			return serve(ctx, env, args, *addr)
		}
	},
}

func serve(ctx context.Context, env environment, args []string, addr string) error {
	dir, err := sceneFolder(args)
	if err != nil {
		return err
	}
	if err := env.deferToProject(ctx, dir); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	supply, err := program.Find(ctx, env.project)
	if err != nil {
		return err
	}
	server, err := devserver.Start(ctx, devserver.Config{Dir: dir, Addr: addr, Program: supply, Registry: env.registry, Log: env.stdout})
	if err != nil {
		return err
	}
	return server.Wait()
}

// sceneFolder reads the optional DIR argument.
func sceneFolder(args []string) (string, error) {
	if len(args) > 1 {
		return "", usageError("name one folder")
	}
	if len(args) == 1 {
		return args[0], nil
	}
	if info, err := os.Stat("scenes"); err == nil && info.IsDir() {
		return "scenes", nil
	}
	return ".", nil
}
