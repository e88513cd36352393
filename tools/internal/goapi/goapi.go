// Package goapi lists the module's exported Go API, so that a test can hold it to what has been released.
package goapi

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// List returns a sorted line for each thing that another module can use of the one in fsys, on any platform.
// The names of parameters are left out, and so are the functions that take an access.Key.
func List(fsys fs.FS) ([]string, error) {
	var lines []string
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && private.MatchString(entry.Name()):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		text, err := fs.ReadFile(fsys, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
		if err != nil || file.Name.Name == "main" {
			return err
		}
		for _, line := range exportsOf(file) {
			lines = append(lines, path.Dir(name)+": "+line)
		}
		return nil
	})
	slices.Sort(lines)
	return slices.Compact(lines), err
}

var (
	private  = regexp.MustCompile(`^(internal|testdata|node_modules|[._].*)$`)
	wordIota = regexp.MustCompile(`\biota\b`)
)

func exportsOf(file *ast.File) (lines []string) {
	ast.Inspect(file, forgetParameterNames)
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			lines = append(lines, function(d)...)
		case *ast.GenDecl:
			lines = append(lines, values(d)...)
			for _, spec := range d.Specs {
				if t, is := spec.(*ast.TypeSpec); is && t.Name.IsExported() {
					lines = append(lines, namedType(t)...)
				}
			}
		}
	}
	return lines
}

func forgetParameterNames(node ast.Node) bool {
	if f, is := node.(*ast.FuncType); is {
		f.Params, f.Results = unnamed(f.Params), unnamed(f.Results)
	}
	return true
}

func unnamed(fields *ast.FieldList) *ast.FieldList {
	if fields == nil {
		return nil
	}
	bare := &ast.FieldList{}
	for _, field := range fields.List {
		for range max(1, len(field.Names)) {
			bare.List = append(bare.List, &ast.Field{Type: field.Type})
		}
	}
	return bare
}

func function(f *ast.FuncDecl) []string {
	receiver, signature := "", strings.TrimPrefix(types.ExprString(f.Type), "func")
	if f.Recv != nil {
		t := types.ExprString(f.Recv.List[0].Type)
		if receiver = "(" + t + ") "; !ast.IsExported(strings.TrimPrefix(t, "*")) {
			return nil
		}
	}
	if !f.Name.IsExported() || strings.HasPrefix(signature, "(access.Key") {
		return nil
	}
	return []string{"func " + receiver + f.Name.Name + typeParameters(f.Type.TypeParams) + signature}
}

func typeParameters(fields *ast.FieldList) string {
	if fields == nil {
		return ""
	}
	var each []string
	for _, field := range fields.List {
		for _, name := range field.Names {
			each = append(each, name.Name+" "+types.ExprString(field.Type))
		}
	}
	return "[" + strings.Join(each, ", ") + "]"
}

// namedType gives each field of a struct a line, since more may be added. An interface has one line, since none may.
func namedType(t *ast.TypeSpec) []string {
	head := "type " + t.Name.Name + typeParameters(t.TypeParams)
	if t.Assign.IsValid() {
		head += " ="
	}
	structure, is := t.Type.(*ast.StructType)
	if !is {
		return []string{head + " " + types.ExprString(t.Type)}
	}
	lines := []string{head + " struct"}
	for _, field := range structure.Fields.List {
		fieldType := types.ExprString(field.Type)
		if field.Names == nil && ast.IsExported(fieldType[strings.LastIndexAny(fieldType, "*.")+1:]) {
			lines = append(lines, head+" struct, embedded "+fieldType)
		}
		for _, name := range field.Names {
			if name.IsExported() {
				lines = append(lines, head+" struct, "+name.Name+" "+fieldType)
			}
		}
	}
	return lines
}

// values gives constants with their values. A variable has its type, or else the function that makes it.
func values(d *ast.GenDecl) (lines []string) {
	var given *ast.ValueSpec // a constant with no value repeats the last that has one
	for index, spec := range d.Specs {
		v, is := spec.(*ast.ValueSpec)
		if !is {
			continue
		}
		if d.Tok == token.VAR || v.Values != nil {
			given = v
		}
		for i, name := range v.Names {
			if !name.IsExported() {
				continue
			}
			line := fmt.Sprint(d.Tok, " ", name.Name)
			if given.Type != nil {
				line += " " + types.ExprString(given.Type)
			}
			if i < len(given.Values) {
				line += " = " + value(given.Values[i], index, d.Tok)
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func value(expression ast.Expr, index int, kind token.Token) string {
	if call, is := expression.(*ast.CallExpr); is && kind == token.VAR {
		return types.ExprString(call.Fun) + "(…)"
	}
	return wordIota.ReplaceAllString(types.ExprString(expression), strconv.Itoa(index))
}
