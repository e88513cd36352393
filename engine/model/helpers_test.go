package model_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/glbtest"
	"github.com/pitlane/pitlane/engine/model"
)

const cube = `{"op":"cube","object":"box","size":[2,2,2]}`

// tb is the part of testing.TB that property tests have too.
type tb = glbtest.TB

// try applies operations at the current head, under an id of their own.
func try(d *model.Document, operations ...string) (model.Receipt, error) {
	return d.Apply(batch(d, fmt.Sprint("at-", d.Head().Generation), operations...))
}

func batch(d *model.Document, id string, operations ...string) model.Batch {
	return model.Batch{RequestID: id, Expected: d.Head(), Operations: []byte("[" + strings.Join(operations, ",\n") + "]")}
}

func apply(t tb, d *model.Document, operations ...string) model.Receipt {
	t.Helper()
	receipt, err := try(d, operations...)
	if err != nil {
		t.Fatalf("apply: %v", err)
	}
	return receipt
}

func build(t tb, operations ...string) *model.Document {
	t.Helper()
	d := model.New()
	apply(t, d, operations...)
	return d
}

func read[T string | []byte](t tb, text T) *model.Document {
	t.Helper()
	d, err := model.Read([]byte(text))
	if err != nil {
		t.Fatalf("read: %v", err)
	}
	return d
}

func file(t tb, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatalf("%v", err)
	}
	return string(text)
}

func move(t tb, d *model.Document, action string) model.Position {
	t.Helper()
	position, err := d.History(d.Head(), action)
	if err != nil {
		t.Fatalf("%s: %v", action, err)
	}
	return position
}

func compile(t tb, d *model.Document) *glbtest.File {
	t.Helper()
	glb, err := d.GLB()
	if err != nil {
		t.Fatalf("compile: %v", err)
	}
	return glbtest.Open(t, glb)
}

// wantError checks the class of an error and a part of its message.
func wantError(t tb, err error, class, words string) model.Error {
	t.Helper()
	e, ok := errors.AsType[*model.Error](err)
	if !ok {
		t.Fatalf("got %v, want %s: %s", err, class, words)
	}
	if e.Class != class || !strings.Contains(e.Error(), words) {
		t.Fatalf("got %s: %v\nwant %s: %s", e.Class, e, class, words)
	}
	return *e
}

// refused checks that a batch fails, and that the source is as it was.
func refused(t tb, d *model.Document, class, words string, operations ...string) {
	t.Helper()
	before := d.Source()
	_, err := try(d, operations...)
	if !bytes.Equal(d.Source(), before) {
		t.Fatalf("the batch changed the document; its error is %v", err)
	}
	wantError(t, err, class, words)
}

// inspect returns one member of a reply, as JSON.
func inspect(t tb, d *model.Document, domain, object, member string) string {
	t.Helper()
	reply, err := d.Inspect(model.Query{Domain: domain, Object: object})
	var members map[string]json.RawMessage
	if err = cmp.Or(err, json.Unmarshal(reply, &members)); err != nil {
		t.Fatalf("inspect: %v", err)
	}
	return string(members[member])
}

func equal[T comparable](t tb, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("\n got %v\nwant %v", got, want)
	}
}

func contains(t tb, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Fatalf("no %s in %.2000s", part, text)
	}
}

func near(t tb, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 1e-6) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

// edit replaces the first occurrence of old, which must be there.
func edit(t tb, text, old, replacement string) string {
	t.Helper()
	contains(t, text, old)
	return strings.Replace(text, old, replacement, 1)
}

func node(object, members string) string {
	return fmt.Sprintf(`{"op":"object_node","object":%q,"node":{%s}}`, object, members)
}

func at(x, y, z float64) string {
	return fmt.Sprintf(`"transform":{"translation":[%v,%v,%v]}`, x, y, z)
}

// numbered returns an operation for each number in a range.
func numbered(format string, from, to int) (operations []string) {
	for i := from; i < to; i++ {
		operations = append(operations, fmt.Sprintf(format, i))
	}
	return operations
}

func codes(findings []model.Finding) string {
	var list []string
	for _, finding := range findings {
		list = append(list, finding.Code+" "+finding.Object)
	}
	return strings.Join(list, ", ")
}
