package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/tools/internal/declared"
	"github.com/pitlane/pitlane/tools/internal/program"
	"github.com/pitlane/pitlane/tools/internal/site"
	"github.com/pitlane/pitlane/tools/internal/whole"
	"github.com/pitlane/pitlane/web"
)

var (
	//go:embed package.json.tmpl
	packageJSON []byte
	//go:embed readme.md.tmpl
	readme []byte
)

// writePackage writes the npm tarball. Its scripts are not minified: the user's bundler does that.
func writePackage(name, version string, built program.Program) error {
	files, err := site.Runtime(built)
	if err != nil {
		return err
	}
	description := components.Registry().Describe()
	elementTypes, typesErr := web.FS.ReadFile("pitlane.d.ts")
	eventTypes, eventsErr := declared.EventTypes(description)
	schema, schemaErr := declared.JSONSchema(description)
	licence, licenceErr := os.ReadFile("LICENSE")
	if err := errors.Join(typesErr, eventsErr, schemaErr, licenceErr); err != nil {
		return err
	}
	imports, err := addToolTypes(files)
	if err != nil {
		return err
	}
	maps.Copy(files, site.Files{
		"pitlane.d.ts":      slices.Concat(imports, elementTypes, []byte("\n"), eventTypes),
		"scene.schema.json": schema,
		"package.json":      bytes.ReplaceAll(packageJSON, []byte("{{version}}"), []byte(version)),
		"README.md":         readme,
		"LICENSE":           licence,
	})
	tarball, err := archive(files)
	if err != nil {
		return err
	}
	return whole.Write(name, tarball)
}

// addToolTypes adds the declarations that extend pitlane.d.ts, and returns the lines that bring them in.
func addToolTypes(files site.Files) (imports []byte, err error) {
	names, err := fs.Glob(web.FS, "types/*.d.ts")
	for _, name := range names {
		if files[name], err = web.FS.ReadFile(name); err != nil {
			break
		}
		imports = fmt.Appendf(imports, "import \"./%s.js\";\n", strings.TrimSuffix(name, ".d.ts"))
	}
	return append(imports, '\n'), err
}

// archive gives the same bytes for the same files.
func archive(files site.Files) ([]byte, error) {
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	entries := tar.NewWriter(zipped)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := tar.Header{Name: "package/" + name, Mode: 0o644, Size: int64(len(files[name])), ModTime: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		if err := entries.WriteHeader(&header); err != nil {
			return nil, err
		}
		if _, err := entries.Write(files[name]); err != nil {
			return nil, err
		}
	}
	err := errors.Join(entries.Close(), zipped.Close())
	return out.Bytes(), err
}
