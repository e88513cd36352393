package command

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/pitlane/pitlane/engine/model"
	"github.com/pitlane/pitlane/engine/model/studio"
	"github.com/pitlane/pitlane/tools/internal/disk"
	"github.com/pitlane/pitlane/tools/internal/models"
	"github.com/pitlane/pitlane/tools/internal/whole"
)

const modelFileHelp = "FILE is a model source, a list of operations, or a list of {request_id, operations} batches."

var modelCommand = command{
	name:      "model",
	arguments: "build|inspect|check FILE",
	summary:   "Compile an editable model to GLB, look inside it, or check it",
	details:   modelFileHelp,
	examples: []string{
		"pitlane model check car.model.json",
		"pitlane model build car.model.json -o car.glb",
	},
	children: []command{modelBuildCommand, modelInspectCommand, modelCheckCommand},
}

var modelBuildCommand = command{
	name:      "model build",
	arguments: "FILE -o OUT.glb [--draft]",
	summary:   "Compile a model to one self-contained GLB",
	details:   modelFileHelp + "\nThe same model always gives the same bytes. After an error, OUT is as it was.",
	examples: []string{
		"pitlane model build car.model.json -o car.glb",
	},
	declare: func(flags *flag.FlagSet) action {
		out := flags.String("o", "", "write the GLB to the file `OUT`")
		draft := flags.Bool("draft", false, "leave out wheel bindings, sockets and the skeleton, so that an unfinished vehicle compiles")
		return func(_ context.Context, env environment, args []string) error {
			return buildModel(env, args, *out, *draft)
		}
	},
}

var modelInspectCommand = command{
	name:      "model inspect",
	arguments: "FILE [--domain NAME] [--object NAME] [--offset N] [--limit N]",
	summary:   "Print an overview of a model, or a page of one domain, as JSON",
	details:   modelFileHelp + "\nThe overview lists the domains, under inspection_domains.",
	examples: []string{
		"pitlane model inspect car.model.json",
		"pitlane model inspect car.model.json --domain vertices --object body --limit 8",
	},
	declare: func(flags *flag.FlagSet) action {
		var query model.Query
		flags.StringVar(&query.Domain, "domain", "", "list the domain `NAME`, such as objects, vertices or vehicle_wheels")
		flags.StringVar(&query.Object, "object", "", "look at the object `NAME` alone")
		flags.IntVar(&query.Offset, "offset", 0, "skip `N` rows")
		flags.IntVar(&query.Limit, "limit", 32, "print at most `N` rows, 1 to 128 (default 32)")
		return func(_ context.Context, env environment, args []string) error { return inspectModel(env, args, query) }
	},
}

var modelCheckCommand = command{
	name:      "model check",
	arguments: "FILE [--strict] [--json]",
	summary:   "Report a model's errors, warnings, size and wheel clearance",
	details: modelFileHelp + `
An error is what stops it compiling. Open and inside-out meshes are warnings. Clearance is the
smallest gap between each wheel and the body, over the steering and travel that are displayed.`,
	examples: []string{
		"pitlane model check car.model.json --strict",
	},
	declare: func(flags *flag.FlagSet) action {
		strict := flags.Bool("strict", false, "fail on a warning too")
		asJSON := flags.Bool("json", false, "print the report to standard output, as a JSON object")
		return func(_ context.Context, env environment, args []string) error {
			return checkModel(env, args, *strict, *asJSON)
		}
	},
}

// openModel reads the one file that args name. It prints what is wrong with it.
func openModel(env environment, args []string) (*model.Document, error) {
	if len(args) != 1 {
		return nil, usageError("name one model file")
	}
	text, err := disk.ReadScene(args[0])
	if err != nil {
		printFindings(env.stderr, []finding{failure(args[0], err)})
		return nil, errReported
	}
	document, err := model.Read(text)
	if err != nil {
		return nil, reportModelError(env, args[0], err)
	}
	return document, nil
}

func reportModelError(env environment, file string, err error) error {
	printFindings(env.stderr, []finding{{file, models.Diagnostic(err)}})
	return errReported
}

func buildModel(env environment, args []string, out string, draft bool) error {
	if out == "" {
		return usageError("-o must name the GLB file to write")
	}
	document, err := openModel(env, args)
	if err != nil {
		return err
	}
	from, _ := os.Stat(args[0])
	if to, err := os.Stat(out); err == nil && os.SameFile(from, to) {
		return usageError("-o names the model's own source")
	}
	compile := document.GLB
	if draft {
		compile = document.DraftGLB
	}
	glb, err := compile()
	if err != nil {
		return reportModelError(env, args[0], err)
	}
	if err = os.MkdirAll(filepath.Dir(out), 0o777); err == nil {
		err = whole.Write(out, glb)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", out, err)
	}
	report := document.Check()
	if draft { // what would stop the finished model has not stopped this
		report.Errors, report.Warnings = nil, append(report.Errors, report.Warnings...)
		report.Wheels, report.Sockets = 0, 0
	}
	printFindings(env.stderr, reportFindings(args[0], report))
	fmt.Fprintf(env.stdout, "Wrote %s (%d bytes): %s.\n", out, len(glb), counts(report))
	return nil
}

func inspectModel(env environment, args []string, query model.Query) error {
	if query.Offset < 0 || query.Limit < 1 || query.Limit > 128 {
		return usageError("--offset must be 0 or more, and --limit from 1 to 128")
	}
	document, err := openModel(env, args)
	if err != nil {
		return err
	}
	reply, err := document.Inspect(query)
	if err != nil {
		return err
	}
	return printIndented(env.stdout, reply)
}

func checkModel(env environment, args []string, strict, asJSON bool) error {
	if len(args) != 1 {
		return usageError("name one model file")
	}
	var report model.Report
	text, err := disk.ReadScene(args[0])
	if err != nil {
		cause := disk.Failure(err)
		if cause.Suggestion != "" {
			cause.Message += "; " + cause.Suggestion
		}
		report.Errors = []model.Finding{{Code: "unreadable", Message: cause.Message}}
	} else {
		report = models.Check(text)
	}
	if asJSON {
		if err := printIndented(env.stdout, studio.ReportJSON(report)); err != nil {
			return err
		}
	} else {
		printFindings(env.stderr, reportFindings(args[0], report))
		if report.Head != (model.Head{}) { // it could be read
			fmt.Fprintf(env.stdout, "%s: %s.\n", args[0], counts(report))
			printClearance(env.stdout, report.Clearance)
		}
	}
	if len(report.Errors) > 0 || strict && len(report.Warnings) > 0 {
		return errReported
	}
	return nil
}

func printIndented(w io.Writer, compact []byte) error {
	var text bytes.Buffer
	if err := json.Indent(&text, compact, "", "  "); err != nil {
		return err
	}
	_, err := fmt.Fprintln(w, &text)
	return err
}
