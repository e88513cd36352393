package devserver

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/scene"
	"github.com/pitlane/pitlane/tools/internal/testfiles"
)

func TestEveryFormOfAFileIsListedCompiledAndKept(t *testing.T) {
	const level, box = "мой #1 100%.json", "箱 #2.model.json"
	levelText := func(title string) string {
		return "{\n  \"gameTitle\": \"" + title + "\",\n  \"entities\": {\"Ключ\": {\"components\": {},},},\n}\n"
	}
	dir := t.TempDir()
	server := start(t, dir, prebuilt)
	for form, text := range testfiles.Forms(levelText("Гонка")) {
		testfiles.Write(t, dir, level, text)
		testfiles.Write(t, dir, box, testfiles.Forms(testfiles.Box(1))[form])
		if index := get(t, server, "/scenes.json").body; !strings.Contains(index, `"title":"Гонка","entities":1`) || !strings.Contains(index, box) {
			t.Errorf("%s: the gallery has %s", form, index)
		}
		if get(t, server, "/scenes/"+url.PathEscape(box)+".glb").body != testfiles.GLB(t, testfiles.Box(1)) {
			t.Errorf("%s: the model is another", form)
		}
		sent := form
		if strings.HasPrefix(form, "utf-16") {
			sent = "windows" // as a page has decoded it
		}
		for name, edited := range map[string]string{level: levelText("Ралли"), box: testfiles.Box(2)} {
			put(t, server, url.PathEscape(name), strings.NewReader(testfiles.Forms(edited)[sent]))
			holds(t, filepath.Join(dir, name), testfiles.Forms(edited)[form])
		}
	}
	got := get(t, server, "/scenes/"+url.PathEscape(strings.ToUpper(level)))
	if got.status != http.StatusOK && !strings.Contains(got.body, "did you mean "+level) {
		t.Errorf("a name in the wrong case gives %q", got.body)
	}
}

func TestAnOversizedSaveIsRefusedBeforeItIsSent(t *testing.T) {
	address, _ := url.Parse(start(t, t.TempDir(), prebuilt).URL())
	connection, err := net.Dial("tcp", address.Host)
	must(t, err)
	defer func() { _ = connection.Close() }()
	_, err = fmt.Fprintf(connection, "PUT /scenes/a.json HTTP/1.1\r\nHost: %s\r\nOrigin: http://%[1]s\r\nIf-None-Match: *\r\nContent-Length: %d\r\n\r\n",
		address.Host, scene.MaxBytes+1)
	must(t, err)
	response, err := http.ReadResponse(bufio.NewReader(connection), nil)
	must(t, err)
	defer func() { _ = response.Body.Close() }()
	if message, _ := bufio.NewReader(response.Body).ReadString('\n'); !strings.Contains(message, "size limit of 64 MiB") {
		t.Errorf("got %d %q", response.StatusCode, message)
	}
}
