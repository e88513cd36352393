package site

import (
	"html"
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	// In each of these, the last group is a relative URL.
	pageModule   = regexp.MustCompile(`<script type="module"[^>]* src="([^"]+)"`)
	staticImport = regexp.MustCompile(`(?m)^(?:import|export)\b(?:[^;"(]*\bfrom)? "(\.[^"]+)"`)
)

// preloadModules names in the site's front page every module that it needs at once. A browser would otherwise
// learn of each only from the one that imports it, a round trip for each level. It reads the unminified files.
func (f Files) preloadModules() {
	const page, endOfHead = "index.html", "</head>"
	var modules []string
	for _, match := range pageModule.FindAllSubmatch(f[page], -1) {
		modules = append(modules, string(match[1]))
	}
	var links strings.Builder
	for i := 0; i < len(modules); i++ {
		for _, match := range staticImport.FindAllSubmatch(f[modules[i]], -1) {
			if name := path.Join(path.Dir(modules[i]), string(match[1])); !slices.Contains(modules, name) {
				modules = append(modules, name)
				links.WriteString(`<link rel="modulepreload" href="` + html.EscapeString(name) + `">`)
			}
		}
	}
	f[page] = []byte(strings.Replace(string(f[page]), endOfHead, links.String()+endOfHead, 1))
}
