package site

import (
	"bytes"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/html"
	"github.com/tdewolff/minify/v2/js"

	"github.com/pitlane/pitlane/tools/internal/plaintext"
)

// Scenes are absent on purpose: source() returns their text, and diagnostics count its lines.
var mediaTypes = map[string]string{
	".html": "text/html", ".htm": "text/html", ".css": "text/css", ".js": "text/javascript", ".mjs": "text/javascript",
}

// minify shrinks pages, scripts and styles one by one, so that a lazily imported module stays its own file.
func (f Files) minify(warn func(name, problem string)) {
	minifier := minify.New()
	minifier.AddFunc("text/css", css.Minify)
	minifier.AddFuncRegexp(regexp.MustCompile(`^(module|(application|text)/javascript)$`), js.Minify)
	// Selectors and scripts may depend on what these options keep.
	minifier.Add("text/html", &html.Minifier{KeepDefaultAttrVals: true, KeepDocumentTags: true, KeepEndTags: true, KeepQuotes: true})

	for _, name := range slices.Sorted(maps.Keys(f)) {
		mediaType := mediaTypes[strings.ToLower(path.Ext(name))]
		if mediaType == "" {
			continue
		}
		if plaintext.IsUTF16(f[name]) {
			warn(name, "copied as it is, since it is UTF-16; its URLs that start with / will fail under a sub-path")
			continue
		}
		if strings.HasPrefix(name, "scenes/") {
			f[name] = f.relocate(name, mediaType == "text/html")
		}
		if !utf8.Valid(f[name]) {
			warn(name, "not minified, since it is not UTF-8")
			continue
		}
		if mediaType == "text/html" && policyHash.Match(f[name]) {
			continue
		}
		if small, err := minifier.Bytes(mediaType, bytes.Clone(f[name])); err != nil {
			cause, _, _ := strings.Cut(err.Error(), "\n")
			warn(name, "copied as it is, since it could not be minified: "+cause)
		} else {
			f[name] = small
		}
	}
}

var (
	// policyHash is a content policy's hash of an inline script or style, which minifying would break.
	policyHash = regexp.MustCompile(`'sha(256|384|512)-`)

	// In each of these, the last group is a URL from the root.
	rootedImport    = regexp.MustCompile(`(\b(?:from|import)\s*\(?\s*["']|\burl\(\s*["']?)(/[^\s"')]*)`)
	rootedAttribute = regexp.MustCompile(`(?i)(\s(?:src|href|poster|wasm)\s*=\s*["']?)(/[^\s"'>]*)`)
	startTag        = regexp.MustCompile(`<[a-zA-Z](?:[^<>"']|"[^"]*"|'[^']*')*>`)
	inlineCode      = regexp.MustCompile(`(?is)<script\b.*?</script|<style\b.*?</style`)
)

// relocate makes a file's URLs such as /pitlane.js relative, so that the site works under a sub-path
// as it did at the dev server's root. URLs that name nothing in the site are left alone.
func (f Files) relocate(name string, isHTML bool) []byte {
	root := strings.Repeat("../", strings.Count(name, "/"))
	rewrite := func(pattern *regexp.Regexp) func([]byte) []byte {
		return func(text []byte) []byte {
			return pattern.ReplaceAllFunc(text, func(match []byte) []byte {
				groups := pattern.FindSubmatch(match)
				if !f.has(string(groups[2])) {
					return match
				}
				return slices.Concat(groups[1], []byte(root), groups[2][1:])
			})
		}
	}
	if !isHTML {
		return rewrite(rootedImport)(f[name])
	}
	page := startTag.ReplaceAllFunc(f[name], rewrite(rootedAttribute))
	if policyHash.Match(page) {
		return page
	}
	return inlineCode.ReplaceAllFunc(page, rewrite(rootedImport))
}

// has says whether a URL from the root names a file of the site.
func (f Files) has(rooted string) bool {
	target, err := url.Parse(rooted)
	if err != nil || target.Host != "" {
		return false
	}
	name := strings.TrimPrefix(target.Path, "/")
	_, isFile := f[name]
	_, hasIndex := f[path.Join(name, "index.html")]
	return isFile || hasIndex
}
