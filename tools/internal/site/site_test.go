package site

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"

	"github.com/pitlane/pitlane/tools/internal/folder"
	"github.com/pitlane/pitlane/tools/internal/program"
	"github.com/pitlane/pitlane/tools/internal/testfiles"
)

func write(out, dir string) (warnings string, err error) {
	user, _ := folder.New(dir)
	built := program.Program{Wasm: []byte(strings.Repeat("\x00asm", 100)), Script: []byte("globalThis.Go = class {};")}
	_, err = Write(out, user, built, func(name, problem string) { warnings += name + ": " + problem + "\n" })
	return warnings, err
}

func TestWrite(t *testing.T) {
	const scene = "{ // kept\n  \"entities\": {},\n}\n"
	top := testfiles.Dir(t, map[string]string{
		"outside.txt": "private", "game/a.json": scene, "game/art/car.glb": "glTF", "game/.env": "private",
		"game/main.go": "package main", "game/go.mod": "module x", "game/bad.js": "let = = ;",
		"game/play.js":   "// A comment.\nexport const twice = (number) => number + number;\n",
		"game/page.html": `<p>Hi</p>   <!-- note --><script type="application/json">` + scene + "</script>",
	})
	dir := filepath.Join(top, "game")
	if err := os.Symlink("../outside.txt", filepath.Join(dir, "link.txt")); err != nil {
		t.Fatal(err)
	}
	out := filepath.Join(dir, "site")
	if _, err := write(out, dir); err != nil {
		t.Fatal(err)
	}
	warnings, err := write(out, dir) // a site inside the folder must not swallow itself
	if err != nil {
		t.Fatal(err)
	}

	for _, name := range []string{"index.html", "pitlane.js", "pitlane.wasm", "wasm_exec.js", "scenes.json", "pages/gallery.js", "scenes/art/car.glb"} {
		if !testfiles.Exists(out, name) {
			t.Errorf("%s is missing", name)
		}
	}
	for _, name := range []string{
		"dev", "examples", "embed.go", "pitlane.d.ts", "scenes/.env", "scenes/main.go", "scenes/go.mod", "scenes/link.txt", "scenes/site",
	} {
		if testfiles.Exists(out, name) {
			t.Errorf("%s was published", name)
		}
	}
	if testfiles.Read(t, out, "scenes/a.json") != scene || testfiles.Read(t, out, "scenes/bad.js") != "let = = ;" {
		t.Error("a scene, or a script that cannot be parsed, was altered")
	}
	if page := testfiles.Read(t, out, "scenes/page.html"); strings.Contains(page, "note") || !strings.Contains(page, scene) {
		t.Errorf("the page is %q, want it minified around its scene", page)
	}
	if script := testfiles.Read(t, out, "scenes/play.js"); strings.Contains(script, "number") || !strings.Contains(script, "twice") {
		t.Errorf("the script is %q", script)
	}
	if strings.Count(warnings, "\n") != 2 || !strings.Contains(warnings, "scenes/link.txt: left out") || !strings.Contains(warnings, "scenes/bad.js: copied") {
		t.Errorf("warnings:\n%s", warnings)
	}
	front := testfiles.Read(t, out, "index.html")
	for name, isNeeded := range map[string]bool{
		"pitlane.js": true, "element/input/stick.js": true, "runtime/gl-images.js": true, "pages/gallery.js": false, "panel/panel.js": false,
	} {
		if strings.Contains(front, `<link rel="modulepreload" href="`+name+`">`) != isNeeded {
			t.Errorf("the front page should preload %s: %v", name, isNeeded)
		}
	}
	for _, name := range []string{"pitlane.wasm", "index.html", "element/element.js"} {
		zipped, err := gzip.NewReader(strings.NewReader(testfiles.Read(t, out, name+".gz")))
		if err != nil {
			t.Fatal(err)
		}
		for _, reader := range []io.Reader{zipped, brotli.NewReader(strings.NewReader(testfiles.Read(t, out, name+".br")))} {
			if content, _ := io.ReadAll(reader); string(content) != testfiles.Read(t, out, name) {
				t.Errorf("a compressed copy of %s differs from it", name)
			}
		}
	}
}

func TestURLsFromTheRootBecomeRelative(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"scenes/p.html", `<script type=module src=/pitlane.js></script>`, `<script type=module src=../pitlane.js></script>`},
		{"scenes/x/p.html", `<pitlane-game alt="a > b" src='/scenes/a%20b.json'>`, `<pitlane-game alt="a > b" src='../../scenes/a%20b.json'>`},
		{"scenes/p.html", `<a href="/?scene=a.json">`, `<a href="../?scene=a.json">`},
		{"scenes/p.html", `<script type="module">import "/pitlane.js"</script>`, `<script type="module">import "../pitlane.js"</script>`},
		{"scenes/p.js", `import {a} from '/pitlane.js'; import("/pitlane.js")`, `import {a} from '../pitlane.js'; import("../pitlane.js")`},
		{"scenes/p.css", `a { background: url(/scenes/a%20b.json) }`, `a { background: url(../scenes/a%20b.json) }`},
		{"scenes/p.html", `<a href="/elsewhere"><img src="//other.example/pitlane.js">`, ""},
		{"scenes/p.html", `<pre>&lt;script src="/pitlane.js"&gt; import "/pitlane.js"</pre>`, ""},
	} {
		files := Files{"index.html": nil, "pitlane.js": nil, "scenes/a b.json": nil, c.name: []byte(c.text)}
		if c.want == "" {
			c.want = c.text
		}
		if got := string(files.relocate(c.name, strings.HasSuffix(c.name, ".html"))); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestAPageThatIsNotUTF8KeepsItsText(t *testing.T) {
	const legacy, wide = "<p>  caf\xe9 <script src=/pitlane.js></script>", "\xff\xfe<\x00p\x00>\x00"
	files := Files{"pitlane.js": nil, "scenes/legacy.html": []byte(legacy), "scenes/wide.html": []byte(wide)}
	warnings := map[string]string{}
	files.minify(func(name, problem string) { warnings[name] = problem })
	for name, want := range map[string][2]string{
		"scenes/legacy.html": {strings.Replace(legacy, "=/", "=../", 1), "not UTF-8"},
		"scenes/wide.html":   {wide, "UTF-16"},
	} {
		if string(files[name]) != want[0] || !strings.Contains(warnings[name], want[1]) {
			t.Errorf("%s became %q, with the warning %q", name, files[name], warnings[name])
		}
	}
}

func TestBuildingAgainReplacesOnlyItsOwnFiles(t *testing.T) {
	out := testfiles.Dir(t, map[string]string{
		folder.BuildManifest: testfiles.Read(t, "testdata", "manifest-v1.json"),
		"index.html":         "old", "scenes/old/gone.json": "old", "CNAME": "mine",
	})
	if err := (Files{"index.html": []byte("new")}).replace(out); err != nil {
		t.Fatal(err)
	}
	if testfiles.Read(t, out, "index.html") != "new" || testfiles.Exists(out, "scenes") {
		t.Error("the earlier build is still there")
	}
	err := Files{"CNAME": nil, "index.html": nil}.replace(out)
	if err == nil || !strings.Contains(err.Error(), "CNAME exists") || testfiles.Read(t, out, "CNAME")+testfiles.Read(t, out, "index.html") != "minenew" {
		t.Errorf("overwriting someone's file gives %v", err)
	}
}

func TestTheSiteCannotHoldItsOwnSource(t *testing.T) {
	top := testfiles.Dir(t, map[string]string{"scenes/a.json": "{}"})
	for _, out := range []string{top, filepath.Join(top, "scenes")} {
		if _, err := write(out, filepath.Join(top, "scenes")); err == nil || !strings.Contains(err.Error(), "a folder of its own") {
			t.Errorf("building into %s gives %v", out, err)
		}
	}
}
