package desktop

import (
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/tools/internal/command"
	"github.com/pitlane/pitlane/tools/internal/xvfb"
)

func TestMain(m *testing.M) {
	xvfb.Main(m, map[string]func(){
		"play":    func() { Main(components.Registry()) },
		"pitlane": func() { os.Exit(command.Main(components.Registry(), "", os.Args[1:])) },
		"host":    runHost,
	})
}

// The light keeps the fallback grid away, so that the background is one colour.
const yard = `{
  "gameTitle": "Yard",
  "clearColor": [0, 0, 1],
  "entities": {
    "Car": {
      "tags": ["player"],
      "components": { "MeshPrimitive": { "width": 2, "depth": 4, "color": [1, 0, 0] }, "CarDrive": {} }
    },
    "Sky": { "components": { "HemisphericLight": {} } }
  }
}`

var blue, green = color.RGBA{0, 0, 255, 255}, color.RGBA{0, 255, 0, 255}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func count(picture image.Image, area image.Rectangle, is func(color.RGBA) bool) (n int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if is(color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA)) {
				n++
			}
		}
	}
	return n
}

func exactly(want color.RGBA) func(color.RGBA) bool {
	return func(c color.RGBA) bool { return c == want }
}

func isCar(c color.RGBA) bool { return c.R > 60 && c.G < c.R/2 && c.B < c.R/2 }

type ending struct {
	Tick     int
	Hash     string
	Entities map[string]struct{ Position [3]float64 }
}

func lastLine(t *testing.T, stdout string) (e ending) {
	t.Helper()
	lines := strings.Split(strings.TrimSpace(stdout), "\n")
	if err := json.Unmarshal([]byte(lines[len(lines)-1]), &e); err != nil || e.Hash == "" {
		t.Fatalf("no hash ends %q: %v", stdout, err)
	}
	return e
}

// replay checks that "pitlane run" ends as play did, with the car driven forward.
func replay(t *testing.T, display *xvfb.Display, played ending, scene, input string) {
	t.Helper()
	ran := lastLine(t, display.Start("pitlane", "run", scene, "--input", input, "--ticks", strconv.Itoa(played.Tick)).Wait())
	if ran.Hash != played.Hash {
		t.Errorf("at tick %d play has the hash %s, and run %s", played.Tick, played.Hash, ran.Hash)
	}
	if at := ran.Entities["Car"].Position; at[2] <= 0 {
		t.Errorf("the car is at %v, so it was not driven forward", at)
	}
}

func TestTheWindowPlaysAndFollowsSaves(t *testing.T) {
	display, dir := xvfb.New(t), t.TempDir()
	scene, record := write(t, filepath.Join(dir, "yard.json"), yard), filepath.Join(t.TempDir(), "drive.jsonl")
	p := display.Start("play", "--size", "320x200", scene, "--record", record)
	recorded := func(event, code string) {
		t.Helper()
		p.Until(event+" of "+code, func() bool {
			text, _ := os.ReadFile(record)
			return strings.Contains(string(text), `"event":"keyboard.`+event+`","data":{"code":"`+code+`"}`)
		})
	}
	shows := func(what string, area image.Rectangle, is func(color.RGBA) bool, least int) {
		t.Helper()
		p.Until(what, func() bool { return count(display.Part(area), area, is) >= least })
	}
	whole, top := image.Rect(0, 0, 320, 200), image.Rect(100, 14, 220, 20)
	isCard := func(c color.RGBA) bool { return max(c.R, c.G, c.B) < 60 }

	shows("a first frame", display.Screen().Rect, exactly(blue), 1000)
	window := p.Window("^Yard - Pitlane$")
	display.Do("key", "Escape")
	shows("the car", whole, isCar, 200)
	// Esc also lets go of a key that comes in the same frame, so the first tap may not count.
	p.Until("a tap shorter than a frame", func() bool {
		display.Do("key", "--delay", "0", "space")
		text, _ := os.ReadFile(record)
		return len(text) > 0
	})
	recorded("keyup", "Space")
	display.Do("keydown", "w")
	recorded("keydown", "KeyW")

	write(t, scene, strings.Replace(yard, `"width": 2`, `"width": "wide"`, 1))
	p.Until("the located error", func() bool { return strings.Contains(p.Stderr.String(), "yard.json:7:51: error: ") })
	shows("the error's card", top, isCard, top.Dx()*top.Dy())
	shows("the last good scene", whole, exactly(blue), 1000)

	write(t, scene, strings.NewReplacer("Yard", "Lawn", "[0, 0, 1]", "[0, 1, 0]").Replace(yard))
	shows("the new colour where the card was", top, exactly(green), 300)
	p.Window("^Lawn - Pitlane$")
	display.Do("windowsize", window, "400", "240")
	shows("the larger picture", image.Rect(330, 0, 400, 20), exactly(green), 700)

	display.Do("key", "F6")
	shows("that it is paused", image.Rect(200, 222, 380, 226), isCard, 700)

	display.Start("host").Window("^Host$")
	recorded("keyup", "KeyW") // the focus has gone, though the key is still down
	display.Do("keyup", "w", "windowfocus", "--sync", window, "key", "ctrl+q")
	// No save changed the simulation, so a replay agrees only if they reset nothing.
	replay(t, display, lastLine(t, p.Wait()), scene, record)
}

func TestAScreenshotShowsTheTickThatRunGives(t *testing.T) {
	display, dir := xvfb.New(t), t.TempDir()
	scene, shot := write(t, filepath.Join(dir, "yard.json"), yard), filepath.Join(dir, "shot.png")
	input := write(t, filepath.Join(dir, "input.jsonl"), `{"tick":1,"event":"keyboard.keydown","data":{"code":"KeyW"}}
{"tick":50,"event":"keyboard.keydown","data":{"code":"KeyA"}}`)
	played := lastLine(t, display.Start("play", scene, "--screenshot", shot, "--tick", "90", "--size", "900x300", "--input", input).Wait())
	if played.Tick != 90 {
		t.Errorf("it ended at tick %d", played.Tick)
	}
	replay(t, display, played, scene, input)

	file, err := os.Open(shot)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	if size := picture.Bounds().Size(); size != image.Pt(900, 300) {
		t.Errorf("the picture is %v", size)
	}
	car, sky := count(picture, image.Rect(300, 60, 600, 300), isCar), count(picture, picture.Bounds(), exactly(blue))
	if car < 500 || sky < 250_000 {
		t.Errorf("%d pixels in the middle show the car, and %d the sky", car, sky)
	}
}
