// Dist writes the release files: a pitlane binary with the wasm inside, and the npm package.
// "make dist" runs it from the root of the checkout.
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/pitlane/pitlane/tools/internal/program"
)

var semanticVersion = regexp.MustCompile(`^\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`)

func main() {
	out := flag.String("o", "dist", "the folder to write")
	version := flag.String("version", "", "the version of the binary and the npm package (default: from the latest git tag)")
	target := flag.String("target", "", "the binary's GOOS/GOARCH (default: this machine's)")
	flag.Parse()
	if err := write(context.Background(), *out, *version, *target); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func write(ctx context.Context, out, version, target string) error {
	if version == "" {
		version = taggedVersion(ctx)
	}
	if version = strings.TrimPrefix(version, "v"); !semanticVersion.MatchString(version) {
		return fmt.Errorf("the version %q is not like 1.2.3", version)
	}
	built, err := program.All(ctx, "", func(_ string, cause error) error { return cause })
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	binary, err := writeBinary(ctx, out, version, target, built)
	if err != nil {
		return err
	}
	tarball := filepath.Join(out, "pitlane-"+version+".tgz")
	if err := writePackage(tarball, version, built); err != nil {
		return err
	}
	fmt.Printf("Wrote %s and %s\n", binary, tarball)
	return nil
}

func taggedVersion(ctx context.Context) string {
	tag, err := exec.CommandContext(ctx, "git", "describe", "--tags", "--match", "v[0-9]*").Output()
	if err != nil {
		return "0.0.0-dev"
	}
	return strings.TrimSpace(string(tag))
}

// writeBinary shows the compiler the wasm through an overlay, so that no build output enters the tree.
func writeBinary(ctx context.Context, out, version, target string, built program.Program) (string, error) {
	system, architecture, ok := strings.Cut(cmp.Or(target, runtime.GOOS+"/"+runtime.GOARCH), "/")
	if !ok {
		return "", fmt.Errorf("the target %q is not like linux/amd64", target)
	}
	work, err := os.MkdirTemp("", "pitlane-dist-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(work) }()

	replace := map[string]string{}
	files := map[string][]byte{
		"pitlane.wasm": built.Wasm, program.EbitenFile: built.Ebiten, program.AuthoringFile: built.Authoring, "wasm_exec.js": built.Script,
	}
	for name, content := range files {
		replace[filepath.Join("tools/internal/program", name)] = filepath.Join(work, name)
		if err := os.WriteFile(filepath.Join(work, name), content, 0o600); err != nil {
			return "", err
		}
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	overlayFile := filepath.Join(work, "overlay.json")
	if err := os.WriteFile(overlayFile, overlay, 0o600); err != nil {
		return "", err
	}

	binary := filepath.Join(out, "pitlane")
	if system == "windows" {
		binary += ".exe"
	}
	link := "-ldflags=-s -w -X " + program.ModulePath + "/tools/internal/command.distVersion=v" + version
	cmd := exec.CommandContext(ctx, "go", "build", "-tags=dist", "-overlay", overlayFile, "-trimpath", link, "-o", binary, "./tools/pitlane")
	cmd.Env = append(cmd.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+architecture)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return binary, cmd.Run()
}
