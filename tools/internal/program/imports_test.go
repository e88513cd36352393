package program

import (
	"slices"
	"strings"
	"testing"
)

// Importing a package links its initialisation and all that this reaches, even when nothing calls the package.
var heavyPackages = []string{
	"fmt", "os", "time", "syscall", "log", "regexp", "context", "net", "image", "compress", "crypto",
	"encoding/json", "encoding/xml", "math/big", "text",
}

func TestTheGameLinksNoHeavyPackage(t *testing.T) {
	const ours = `{{if not .Standard}}{{range .Imports}}{{$.ImportPath}} {{.}}{{"\n"}}{{end}}{{end}}`
	const theirs = `{{if .Standard}}{{.ImportPath}} {{join .Deps " "}}{{"\n"}}{{end}}`
	list := func(format string) string {
		out, err := goOutput(t.Context(), "../../..", "list", "-deps", "-f", format, stockPackage)
		if err != nil {
			t.Fatal(err)
		}
		return string(out)
	}
	isHeavy := func(pkg string) bool {
		return pkg != "syscall/js" && slices.ContainsFunc(heavyPackages, func(heavy string) bool {
			return pkg == heavy || strings.HasPrefix(pkg, heavy+"/")
		})
	}
	brings := map[string]string{}
	for line := range strings.Lines(list(theirs)) {
		linked := strings.Fields(line)
		if i := slices.IndexFunc(linked, isHeavy); i >= 0 {
			brings[linked[0]] = linked[i]
		}
	}
	for line := range strings.Lines(list(ours)) {
		importer, imported, _ := strings.Cut(strings.TrimSpace(line), " ")
		if heavy, found := brings[imported]; found {
			t.Errorf("%s imports %s, which puts %s in the game's download; use errors, strconv or engine/internal/textf",
				strings.TrimPrefix(importer, ModulePath+"/"), imported, heavy)
		}
	}
}
