package manual

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	link          = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	codeSpan      = regexp.MustCompile("`[^`\n]*`")
	heading       = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchor   = regexp.MustCompile(`[^\pL\d _-]`)
	pathInTheTree = regexp.MustCompile("[` ](?:\\./)?((?:components|docs|engine|tools|wasm|web)/[\\w./-]*\\w)[` ]")
)

func exists(name string) bool {
	_, err := os.Stat(filepath.Join(Root, name))
	return err == nil
}

// anchors are those that GitHub gives to a page's headings.
func anchors(page Page) map[string]bool {
	found := map[string]bool{}
	for _, match := range heading.FindAllStringSubmatch(page.Prose, -1) {
		base := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")
		anchor := base
		for n := 1; found[anchor]; n++ {
			anchor = fmt.Sprint(base, "-", n)
		}
		found[anchor] = true
	}
	return found
}

func TestLinksResolveAndTheReadmeListsEveryPage(t *testing.T) {
	pages := Pages(t)
	anchorsOf, inReadme := map[string]map[string]bool{}, map[string]bool{}
	for _, page := range pages {
		anchorsOf[page.Name] = anchors(page)
	}
	for _, page := range pages {
		for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(page.Prose, ""), -1) {
			if strings.Contains(match[1], "://") {
				continue
			}
			name, anchor, _ := strings.Cut(match[1], "#")
			target := page.Name
			if name != "" {
				target = path.Join(path.Dir(page.Name), name)
			}
			if !filepath.IsLocal(target) || !exists(target) || anchor != "" && !anchorsOf[target][anchor] {
				t.Errorf("%s links to %s, which is not there", page.Name, match[1])
			}
			inReadme[target] = inReadme[target] || page.Name == "README.md"
		}
	}
	for _, page := range pages {
		if path.Dir(page.Name) == "docs" && !inReadme[page.Name] {
			t.Errorf("the README does not link to %s", page.Name)
		}
	}
}

func TestPathsInTheProseExist(t *testing.T) {
	for _, page := range Pages(t) {
		for _, span := range codeSpan.FindAllString(page.Prose, -1) {
			for _, match := range pathInTheTree.FindAllStringSubmatch(span, -1) {
				if !exists(match[1]) {
					t.Errorf("%s names %s, which is not there", page.Name, match[1])
				}
			}
		}
	}
}
