package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

const rounded = "package p\n\nfunc Rounded(a, b, c float64) float64 { return float64(a*b) + c }\n"

const fused = `package p

func Plain(a, b, c float64) float64 { return a*b + c*a + c }

func product(a, b float64) float64 { return a * b }

func Inlined(a, b, c float64) float64 { return c - product(a, b) }

func Single(a, b, c float32) float32 { return a*b - c }
`

// checkModule runs the default check on a module with one file in each of the three kinds of place.
func checkModule(t *testing.T, engine, component string) (status int, output string) {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{
		"go.mod":                {Data: []byte("module example.test/game\n\ngo 1.26\n")},
		"engine/a.go":           {Data: []byte(engine)},
		"engine/render/draw.go": {Data: []byte(fused)},
		"components/car/b.go":   {Data: []byte(component)},
	}); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	return run(dir, nil, &out), out.String()
}

func TestFusedLinesAreReportedOnceEach(t *testing.T) {
	const advice = "; wrap the product in float64()\n"
	want := "components/car/b.go:3: fused multiply-add (FMADDD)" + advice +
		"components/car/b.go:7: fused multiply-add (FMSUBD)" + advice +
		"components/car/b.go:9: fused multiply-add (FNMSUBS)" + advice
	if status, got := checkModule(t, rounded, fused); status != 1 || got != want {
		t.Errorf("status %d and\n%s\nwant 1 and\n%s", status, got, want)
	}
}

func TestRoundedProductsAndDrawingCodePass(t *testing.T) {
	if status, got := checkModule(t, rounded, rounded); status != 0 || got != "" {
		t.Errorf("status %d and\n%s", status, got)
	}
}

func TestABrokenBuildShowsTheErrorAndNoAssembly(t *testing.T) {
	status, got := checkModule(t, "package p\n\nvar _ = missing\n", rounded)
	if status != 2 || !strings.Contains(got, "a.go:3:9: undefined: missing") || strings.Count(got, "\n") != 2 {
		t.Errorf("status %d and\n%s", status, got)
	}
}
