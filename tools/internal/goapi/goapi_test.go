package goapi

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "add what is newly exported to "+listing)

const listing = "testdata/api.txt"

func TestTheExportedAPIIsTheListedOne(t *testing.T) {
	exported, err := List(os.DirFS("../../.."))
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(listing)
	if err != nil {
		t.Fatal(err)
	}
	listed := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range without(listed, exported) {
		t.Errorf("gone or changed, which breaks programs that use it: %s", line)
	}
	for _, line := range without(exported, listed) {
		if listed = append(listed, line); !*update {
			t.Errorf("newly exported; if users need it for good, run this test with -update: %s", line)
		}
	}
	if *update {
		slices.Sort(listed)
		if err := os.WriteFile(listing, []byte(strings.Join(listed, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

func TestListHasWhatAnotherModuleCanUse(t *testing.T) {
	file := func(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }
	got, err := List(fstest.MapFS{
		"a/a.go": file(`package a
			const (First Kind = iota + 1; second; Third)
			var Hit, miss = NewEvent[Shot]("hit", "Help."), 0
			type Kind int
			type Box[T any] struct { *b.Base; hidden; Width, depth float64; Each func(item T, n int) }
			type Sized interface{ Size() (w, h int) }
			func (b *Box[T]) Grow(x, y float64) (err error) { return nil }
			func (b *Box[T]) Internal(access.Key) hidden { return hidden{} }
			func (hidden) Shown() {}
			func Make[T any](sizes ...int) *Box[T] { return nil }`),
		"a/a_js.go":       file("package a; func InBrowser() {}"),
		"a/a_test.go":     file("package a; func Tested() {}"),
		"a/internal/i.go": file("package i; func Inner() {}"),
		"cmd/main.go":     file("package main; func Run() {}"),
	})
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		"a: const First Kind = 0 + 1",
		"a: const Third Kind = 2 + 1",
		"a: func (*Box[T]) Grow(float64, float64) error",
		"a: func InBrowser()",
		"a: func Make[T any](...int) *Box[T]",
		"a: type Box[T any] struct",
		"a: type Box[T any] struct, Each func(T, int)",
		"a: type Box[T any] struct, Width float64",
		"a: type Box[T any] struct, embedded *b.Base",
		"a: type Kind int",
		"a: type Sized interface{Size() (int, int)}",
		"a: var Hit = NewEvent[Shot](…)",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
