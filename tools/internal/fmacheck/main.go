// Fmacheck finds the fused multiply-adds that would make a simulation differ between platforms.
//
// Usage:
//
//	go run ./tools/internal/fmacheck [packages]
//
// It compiles the packages for arm64, where Go fuses the most, and prints the line of each fused instruction.
// By default it checks engine/... and components/..., without the drawing code in engine/render.
package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A line of the compiler's listing looks like "	0x0004 00004 (/src/a.go:12)	FMADDD	F1, F2, F0, F0".
var fusedInstruction = regexp.MustCompile(`(?m)^\t0x\w+ \d+ \((.+):(\d+)\)\t(FN?M(?:ADD|SUB)[DS])\t`)

type finding struct {
	file        string
	line        int
	instruction string
}

func main() { os.Exit(run(".", os.Args[1:], os.Stderr)) }

// run checks packages from the folder dir. The exit status is 1 for findings, and 2 when there could be no check.
func run(dir string, packages []string, out io.Writer) int {
	findings, err := check(dir, packages)
	if err != nil {
		fmt.Fprintln(out, "fmacheck:", err)
		return 2
	}
	for _, f := range findings {
		fmt.Fprintf(out, "%s:%d: fused multiply-add (%s); wrap the product in float64()\n", f.file, f.line, f.instruction)
	}
	return min(len(findings), 1)
}

func check(dir string, packages []string) ([]finding, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if len(packages) == 0 {
		packages = []string{"./engine/...", "./components/..."}
	}
	build := exec.Command("go", append([]string{"build", "-gcflags=-S", "-trimpath=false"}, packages...)...)
	build.Dir = dir
	build.Env = append(build.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	listing, err := build.CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("compiling for arm64: %w\n%s", err, complaints(listing))
	}
	if !bytes.Contains(listing, []byte(" STEXT ")) {
		return nil, fmt.Errorf("the compiler listed no code for %s", strings.Join(packages, " "))
	}
	return scan(listing, dir), nil
}

// scan returns one finding for each source line, in order. Inlined code counts where it is written.
func scan(listing []byte, dir string) []finding {
	var findings []finding
	for _, match := range fusedInstruction.FindAllSubmatch(listing, -1) {
		file := string(match[1])
		if relative, err := filepath.Rel(dir, file); err == nil && filepath.IsLocal(relative) {
			file = filepath.ToSlash(relative)
		}
		if !strings.HasPrefix(file, "engine/render/") {
			line, _ := strconv.Atoi(string(match[2]))
			findings = append(findings, finding{file, line, string(match[3])})
		}
	}
	byPlace := func(a, b finding) int { return cmp.Or(cmp.Compare(a.file, b.file), cmp.Compare(a.line, b.line)) }
	slices.SortStableFunc(findings, byPlace)
	return slices.CompactFunc(findings, func(a, b finding) bool { return byPlace(a, b) == 0 })
}

// complaints drops the assembly from the output of a failed build.
func complaints(output []byte) string {
	var kept strings.Builder
	for line := range strings.Lines(string(output)) {
		if !strings.HasPrefix(line, "\t") && !strings.HasPrefix(line, "# ") && !strings.Contains(line, " size=") {
			kept.WriteString(line)
		}
	}
	return strings.TrimSpace(kept.String())
}
