// Package command implements the pitlane command line.
package command

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/tools/internal/fault"
	"github.com/pitlane/pitlane/tools/internal/flagset"
)

// Exit statuses.
const (
	exitOK     = 0
	exitFailed = 1
	exitUsage  = 2
)

// environment is what a command may touch besides files.
type environment struct {
	registry       *engine.Registry
	project        string   // the folder of the user's main package that is running; empty in Pitlane's own
	args           []string // the whole command line
	stdin          io.Reader
	stdout, stderr io.Writer
}

// command is one word after "pitlane".
type command struct {
	name, arguments, summary, details string
	examples                          []string
	// declare adds the command's flags, and returns what to run once they are parsed.
	declare func(*flag.FlagSet) action
	// children take the place of declare. Each one's name is this command's and one more word.
	children []command
}

type action func(ctx context.Context, env environment, args []string) error

var commands = []command{serveCommand, checkCommand, runCommand, buildCommand, modelCommand, newCommand, schemaCommand}

var helpWords = []string{"help", "-h", "-help", "--help"}

// usageError is a mistake in the command line itself.
type usageError string

func (e usageError) Error() string { return string(e) }

// exitStatus ends a command that has already said all there is to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

const errReported = exitStatus(exitFailed)

// Main runs the command that args name, on the standard streams, and returns its exit status.
// project is the folder of the calling main package when that is a user's, and otherwise empty.
func Main(registry *engine.Registry, project string, args []string) int {
	return dispatch(context.Background(), environment{registry, project, args, os.Stdin, os.Stdout, os.Stderr})
}

func dispatch(ctx context.Context, env environment) int {
	args := env.args
	if len(args) == 0 {
		printOverview(env.stderr)
		return exitUsage
	}
	if slices.Contains(versionWords, args[0]) {
		fmt.Fprintln(env.stdout, "pitlane", version())
		return exitOK
	}
	if slices.Contains(helpWords, args[0]) {
		if len(args) == 1 || slices.Contains(helpWords, args[1]) || slices.Contains(versionWords, args[1]) {
			printOverview(env.stdout)
			return exitOK
		}
		args = append(slices.Clone(args[1:]), "--help")
	}
	for _, c := range commands {
		if c.name == args[0] {
			return c.execute(ctx, env, args[1:])
		}
	}
	fmt.Fprintf(env.stderr, "pitlane: there is no command %q\n\n", args[0])
	printOverview(env.stderr)
	return exitUsage
}

func (c command) execute(ctx context.Context, env environment, args []string) int {
	if c.children != nil {
		return c.executeChild(ctx, env, args)
	}
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	run := c.declare(flags)
	args, err := flagset.Parse(flags, args)
	if err == nil {
		err = run(ctx, env, args)
	} else if !errors.Is(err, flag.ErrHelp) {
		err = usageError(err.Error())
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	switch _, misused := errors.AsType[usageError](err); {
	case err == nil:
		return exitOK
	case errors.Is(err, flag.ErrHelp):
		c.printHelp(env.stdout, flags)
		return exitOK
	case misused:
		fmt.Fprintf(env.stderr, "pitlane %s: %v\nUsage: pitlane %[1]s %[3]s\n", c.name, err, c.arguments)
		return exitUsage
	}
	fmt.Fprintf(env.stderr, "pitlane %s: %v\n", c.name, fault.Locate(err))
	return exitFailed
}

// executeChild runs the child that the first argument names. Flags may come before that word too.
func (c command) executeChild(ctx context.Context, env environment, args []string) int {
	if len(args) > 0 && args[0] == "help" {
		args = append(slices.Clone(args[1:]), "--help")
	}
	for i, arg := range args {
		for _, child := range c.children {
			if child.name == c.name+" "+arg {
				return child.execute(ctx, env, slices.Delete(slices.Clone(args), i, i+1))
			}
		}
		if i == 0 && !strings.HasPrefix(arg, "-") {
			fmt.Fprintf(env.stderr, "pitlane %s: there is no command %q\n\n", c.name, arg)
			break
		}
	}
	w, status := env.stderr, exitUsage
	if len(args) > 0 && slices.Contains(helpWords, args[0]) {
		w, status = env.stdout, exitOK
	}
	c.printHelp(w, new(flag.FlagSet))
	return status
}

func printOverview(w io.Writer) {
	fmt.Fprint(w, "Pitlane runs 3D scenes written as JSON, in a web page or without a screen.\n\nUsage: pitlane COMMAND [ARGUMENTS]\n\n")
	for _, c := range commands {
		fmt.Fprintf(w, "  %-7s %s\n", c.name, c.summary)
	}
	fmt.Fprint(w, "\nFlags may come before or after the other arguments.\n")
	flagset.PrintExamples(w, "pitlane new demo && pitlane serve demo", "pitlane run --help   # more about one command", "pitlane --version")
}

func (c command) printHelp(w io.Writer, flags *flag.FlagSet) {
	fmt.Fprintf(w, "Usage: pitlane %s %s\n\n%s.\n\n%s\n", c.name, c.arguments, c.summary, c.details)
	heading := "\nCommands:\n"
	for _, child := range c.children {
		fmt.Fprintf(w, "%s  pitlane %s %s\n      %s\n", heading, child.name, child.arguments, child.summary)
		heading = ""
	}
	flagset.Print(w, flags)
	flagset.PrintExamples(w, c.examples...)
}
