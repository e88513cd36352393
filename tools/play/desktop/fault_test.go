package desktop

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
)

type fuse struct{}

func TestAGameThatAFaultInterruptedPlaysOnOnceItIsMended(t *testing.T) {
	registry := engine.NewRegistry()
	engine.Define(registry, engine.Component[fuse]{Name: "Fuse", Help: "Fails.", Update: func(w *ecs.World) {
		for range ecs.Each[fuse](w) {
			panic("the fuse blew")
		}
	}})
	const lit, mended = `{"Bomb": {"components": {"Fuse": {}}}}`, `{"Bomb": {"components": {}}}`
	file := write(t, filepath.Join(t.TempDir(), "bomb.json"), lit)
	var stderr strings.Builder
	s, err := openSession(registry, options{scene: file}, &stderr)
	if err != nil {
		t.Fatal(err, stderr.String())
	}
	w := &window{session: s}
	play := func() { w.report(s.game.Advance(0.1)) }
	save := func(text string) {
		write(t, file, text)
		w.takeSaves()
	}
	press := func(key ebiten.Key) { w.report(w.obey(key)) }
	expect := func(after string, paused, failed bool) {
		t.Helper()
		if s.game.Paused() != paused || strings.Contains(w.fault, "the fuse blew") != failed {
			t.Fatalf("after %s, paused is %v and the fault is %q", after, s.game.Paused(), w.fault)
		}
	}

	play()
	expect("a panic", true, true)
	if !strings.Contains(stderr.String(), "fault_test.go:20\n") {
		t.Errorf("the terminal does not say where the panic was: %s", stderr.String())
	}
	save("{")
	expect("a broken save", true, true)
	press(ebiten.KeyF5)
	expect("a restart", false, false)
	play()
	save(mended)
	expect("a good save", false, false)

	save(lit)
	press(ebiten.KeyF7)
	expect("a step that panics", true, true)
	save(mended)
	expect("a save while the player has paused", true, false)
}
