// Package flagset parses and lists flags in the way that all of Pitlane's commands share.
package flagset

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
)

// Parse accepts flags anywhere before a "--", and returns the other arguments. The error is flag.ErrHelp or a
// mistake in the arguments.
func Parse(flags *flag.FlagSet, args []string) ([]string, error) {
	flags.SetOutput(io.Discard)
	var plain, literal []string
	if end := slices.Index(args, "--"); end >= 0 {
		args, literal = args[:end], args[end+1:]
	}
	for {
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			return nil, err
		} else if err != nil {
			return nil, errors.New(flagMessages.Replace(err.Error()))
		}
		if flags.NArg() == 0 {
			return append(plain, literal...), nil
		}
		plain, args = append(plain, flags.Arg(0)), flags.Args()[1:]
	}
}

// Package flag spells flags with one dash; the help and the docs use two.
var flagMessages = strings.NewReplacer(
	"flag provided but not defined: -", "there is no flag --",
	"flag needs an argument: -", "a value must follow --",
	"for flag -", "for --",
	`" for -`, `" for --`, // a boolean's
)

// PrintExamples ends a help text with command lines.
func PrintExamples(w io.Writer, lines ...string) {
	fmt.Fprintf(w, "\nExamples:\n  %s\n", strings.Join(lines, "\n  "))
}

// Print lists the flags for a help text.
func Print(w io.Writer, flags *flag.FlagSet) {
	heading := "\nFlags:\n"
	flags.VisitAll(func(f *flag.Flag) {
		value, usage := flag.UnquoteUsage(f)
		fmt.Fprintf(w, "%s  %-18s %s\n", heading, "--"[:min(len(f.Name), 2)]+f.Name+" "+value, usage)
		heading = ""
	})
}
