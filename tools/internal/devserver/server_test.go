package devserver

import (
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/tools/internal/program"
	"github.com/pitlane/pitlane/tools/internal/testfiles"
)

var prebuilt = program.Supply{Prebuilt: program.Program{Wasm: []byte("\x00asm"), Script: []byte("// loader")}}

func start(t *testing.T, dir string, supply program.Supply) *Server {
	t.Helper()
	server, err := Start(t.Context(), Config{Dir: dir, Addr: ":0", Program: supply, Registry: components.Registry(), Log: io.Discard})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := server.Wait(); err != nil {
			t.Error(err)
		}
	})
	return server
}

type reply struct {
	status int
	header http.Header
	body   string
}

// get sends target exactly as written. headers are names and values in turn.
func get(t *testing.T, server *Server, target string, headers ...string) reply {
	t.Helper()
	return send(t, server, http.MethodGet, target, nil, headers...)
}

func send(t *testing.T, server *Server, method, target string, content io.Reader, headers ...string) reply {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), method, server.URL(), content)
	request.URL.Opaque = target
	for i := 0; i < len(headers); i += 2 {
		if request.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	body, _ := io.ReadAll(response.Body)
	return reply{response.StatusCode, response.Header, string(body)}
}

// subscribe returns a function that waits for a status that passes a test.
func subscribe(t *testing.T, server *Server) func(func(status) bool) status {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	socket, _, err := websocket.Dial(ctx, server.URL()+"dev/socket", nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.CloseNow() })
	return func(wanted func(status) bool) status {
		t.Helper()
		for {
			var latest status
			if err := wsjson.Read(ctx, socket, &latest); err != nil {
				t.Fatal(err)
			}
			if wanted(latest) {
				return latest
			}
		}
	}
}

func TestRoutes(t *testing.T) {
	server := start(t, testfiles.Dir(t, map[string]string{
		"a b.json": `{"entities": {}}`, "index.html": "<p>top", "sub/index.html": "<p>sub", "game.js": "let x",
	}), prebuilt)
	for _, c := range []struct{ target, contentType, holds string }{
		{"/", "text/html", "pages/main.js"},
		{"/?scene=a.json", "text/html", "pages/main.js"},
		{"/pitlane.js", "text/javascript", "./dev/live.js"},
		{"/dev/live.js", "text/javascript", "WebSocket"},
		{"/examples/", "text/html", "<pitlane-game"},
		{"/pitlane.wasm", "application/wasm", "\x00asm"},
		{"/wasm_exec.js", "text/javascript", "export default"},
		{"/scenes.json", "application/json", `"file":"a b.json"`},
		{"/scenes/a%20b.json", "application/json", "entities"},
		{"/scenes/game.js", "text/javascript", "let x"},
		{"/scenes/", "text/html", "top"},
		{"/scenes/sub/", "text/html", "sub"},
	} {
		got := get(t, server, c.target)
		if got.status != 200 || !strings.HasPrefix(got.header.Get("Content-Type"), c.contentType) || !strings.Contains(got.body, c.holds) {
			t.Errorf("%s: %d %s %.60q", c.target, got.status, got.header.Get("Content-Type"), got.body)
		}
	}
	for _, target := range []string{"/scenes/missing.json", "/embed.go", "/tests/support/server.js"} {
		if got := get(t, server, target); got.status != http.StatusNotFound {
			t.Errorf("%s: %d, want 404", target, got.status)
		}
	}
	if got := get(t, server, "/scenes/sub").header.Get("Location"); got != "/scenes/sub/" {
		t.Errorf("a folder with a page redirects to %q", got)
	}
}

func TestASaveWithTheSameSizeAndTimeIsNotTakenForTheOldFile(t *testing.T) {
	dir := t.TempDir()
	server := start(t, dir, prebuilt)
	save := func(text string) {
		testfiles.Write(t, dir, "a.json", text)
		if err := os.Chtimes(filepath.Join(dir, "a.json"), time.Time{}, time.Unix(1e9, 0)); err != nil {
			t.Fatal(err)
		}
	}
	save("1")
	tag := get(t, server, "/scenes/a.json").header.Get("ETag")
	if got := get(t, server, "/scenes/a.json", "If-None-Match", tag); got.status != http.StatusNotModified {
		t.Errorf("an unchanged file gives %d", got.status)
	}
	save("2")
	if got := get(t, server, "/scenes/a.json", "If-None-Match", tag); got.body != "2" {
		t.Errorf("a changed file gives %d %q", got.status, got.body)
	}
}

func TestAForeignHostOrOriginIsRefused(t *testing.T) {
	server := start(t, testfiles.Dir(t, map[string]string{"a.json": "{}"}), prebuilt)
	own := strings.TrimSuffix(server.URL(), "/")
	for _, target := range []string{"/", "/scenes/a.json", "/scenes.json", "/dev/socket"} {
		for _, header := range [][]string{
			{"Host", "other.example"}, {"Host", "localhost.other.example"}, {"Host", "192.0.2.1"},
			{"Origin", "http://other.example"}, {"Origin", "null"}, {"Origin", "http://127.0.0.1:1"}, {"Origin", own + ".other.example"},
		} {
			if got := get(t, server, target, header...); got.status != http.StatusForbidden {
				t.Errorf("%s with %v: %d, want 403", target, header, got.status)
			}
		}
	}
	for _, header := range [][]string{{"Host", "localhost:9"}, {"Host", "[::1]:9"}, {"Origin", own}} {
		if got := get(t, server, "/scenes/a.json", header...); got.status != 200 || got.header.Get("Access-Control-Allow-Origin") != "" {
			t.Errorf("%v: %d %v", header, got.status, got.header)
		}
	}
}

func TestNothingOutsideTheFolderIsServed(t *testing.T) {
	top := testfiles.Dir(t, map[string]string{"outside.json": `{"name": "private", "entities": {}}`, "served/.env": "private"})
	for link, target := range map[string]string{"link.json": "../outside.json", "up": ".."} {
		if err := os.Symlink(target, filepath.Join(top, "served", link)); err != nil {
			t.Fatal(err)
		}
	}
	server := start(t, filepath.Join(top, "served"), prebuilt)
	for _, name := range []string{
		"../outside.json", "%2e%2e/outside.json", "..%2foutside.json", "..%5coutside.json", "link.json", "up/outside.json", ".env",
		strings.ReplaceAll(top, "/", "%2f") + "%2foutside.json",
	} {
		if got := get(t, server, "/scenes/"+name); got.status == 200 || strings.Contains(got.body, "private") {
			t.Errorf("%s: %d %q", name, got.status, got.body)
		}
	}
	if index := get(t, server, "/scenes.json").body; strings.Contains(index, "private") {
		t.Errorf("the index shows an outside file: %s", index)
	}
}

func TestItBindsLoopbackAndPassesOverATakenPort(t *testing.T) {
	taken, err := listen(":0", 0)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = taken.Close() }()
	first := taken.Addr().(*net.TCPAddr)
	next, err := listen("", first.Port)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = next.Close() }()
	if second := next.Addr().(*net.TCPAddr); !first.IP.IsLoopback() || !second.IP.IsLoopback() || second.Port == first.Port {
		t.Errorf("bound %v, then %v", first, second)
	}
	for addr, want := range map[string]string{first.String(): "already in use", "8080": "is not HOST:PORT"} {
		if _, err := listen(addr, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("listen(%q) = %v, want %q", addr, err, want)
		}
	}
}

func TestAGoEditRebuildsOrReportsTheCompilersError(t *testing.T) {
	t.Setenv("PITLANE_CACHE", t.TempDir())
	code := func(body string) string { return "package main\n\nfunc main() { " + body + " }\n" }
	module := testfiles.Dir(t, map[string]string{"go.mod": "module example.com/game\n\ngo 1.26\n", "main.go": code("missing()")})
	supply, err := program.Find(t.Context(), module)
	if err != nil {
		t.Fatal(err)
	}
	server := start(t, t.TempDir(), supply)
	await := subscribe(t, server)
	failed := func(s status) bool { return !s.Building && s.Error != "" }

	await(failed)
	if got := get(t, server, "/pitlane.wasm"); got.status != 500 || !strings.Contains(got.body, "main.go:3:15: undefined: missing") {
		t.Errorf("with no good build, the wasm gives %d %q", got.status, got.body)
	}

	testfiles.Write(t, module, "main.go", code(`println("first text")`))
	first := await(func(s status) bool { return s.Program != "" })

	testfiles.Write(t, module, "main.go", code("alsoMissing()"))
	if broken := await(failed); broken.Program != first.Program || !strings.Contains(broken.Error, "alsoMissing") {
		t.Errorf("after a bad edit the status is %+v", broken)
	}
	if !strings.Contains(get(t, server, "/pitlane.wasm").body, "first text") {
		t.Error("the last good wasm is not served")
	}

	testfiles.Write(t, module, "main.go", code(`println("second text")`))
	await(func(s status) bool { return s.Program != first.Program && s.Error == "" })
	if !strings.Contains(get(t, server, "/pitlane.wasm").body, "second text") {
		t.Error("the new wasm is not served")
	}
}
