// Package manual reads the repository's Markdown, for the tests that hold it to the product.
package manual

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Page is a Markdown file.
type Page struct {
	Name   string // from the repository's root, with slashes
	Prose  string // the text, with an empty line for each line of a block
	Blocks []Block
}

// Block is a fenced block.
type Block struct {
	Page, Language, Text string
	Line                 int
}

// Place is for a failure's message.
func (b Block) Place() string { return fmt.Sprint(b.Page, ":", b.Line) }

// Root is the checkout's folder.
var Root = findRoot()

func findRoot() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}

// Files returns the text of the repository's files whose names match, by name.
func Files(t testing.TB, names *regexp.Regexp) map[string]string {
	t.Helper()
	texts := map[string]string{}
	root := os.DirFS(Root)
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && (entry.Name() == "node_modules" || entry.Name() == ".git" || name == "test-results") {
			return fs.SkipDir
		}
		if entry.IsDir() || !names.MatchString(name) {
			return nil
		}
		text, err := fs.ReadFile(root, name)
		texts[name] = string(text)
		return err
	})
	if err != nil || len(texts) == 0 {
		t.Fatalf("found %d files like %s: %v", len(texts), names, err)
	}
	return texts
}

// Pages returns every Markdown file, the npm package's README included.
func Pages(t testing.TB) (pages []Page) {
	t.Helper()
	for name, text := range Files(t, regexp.MustCompile(`\.md(\.tmpl)?$`)) {
		pages = append(pages, parse(name, text))
	}
	slices.SortFunc(pages, func(a, b Page) int { return strings.Compare(a.Name, b.Name) })
	return pages
}

// Blocks returns the blocks in those languages. There must be one.
func Blocks(t testing.TB, languages ...string) (blocks []Block) {
	t.Helper()
	for _, page := range Pages(t) {
		for _, block := range page.Blocks {
			if slices.Contains(languages, block.Language) {
				blocks = append(blocks, block)
			}
		}
	}
	if len(blocks) == 0 {
		t.Fatalf("the manual has no blocks of %v", languages)
	}
	return blocks
}

var fence = regexp.MustCompile("^\\s*(?:```|~~~)(.*)")

func parse(name, text string) Page {
	page := Page{Name: name}
	lines := strings.Split(text, "\n")
	var open *Block
	for i, line := range lines {
		switch mark := fence.FindStringSubmatch(line); {
		case open == nil && mark == nil:
			continue
		case open == nil:
			page.Blocks = append(page.Blocks, Block{Page: name, Language: mark[1], Line: i + 1})
			open = &page.Blocks[len(page.Blocks)-1]
		case mark == nil:
			open.Text += line + "\n"
		default:
			open = nil
		}
		lines[i] = ""
	}
	page.Prose = strings.Join(lines, "\n")
	return page
}
