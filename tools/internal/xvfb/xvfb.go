// Package xvfb runs programs on a screen of their own in tests, and drives them with xdotool.
// A test that lacks either tool fails; it does not skip.
package xvfb

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

const (
	roleVariable = "PITLANE_TEST_ROLE"
	patience     = 90 * time.Second

	screenWidth, screenHeight = 800, 600
)

// Main is a TestMain. When [Display.Start] runs the test binary again, it is the program of that role instead, so
// that no other binary has to be linked.
func Main(m *testing.M, roles map[string]func()) {
	if role := roles[os.Getenv(roleVariable)]; role != nil {
		role()
		os.Exit(0)
	}
	os.Exit(m.Run())
}

// Display is an X server that lasts as long as a test. It has no window manager.
type Display struct {
	t      *testing.T
	name   string
	pixels string
	// Env is added to the environment of the programs that start on it.
	Env []string
}

// New starts a server with one 800 by 600 screen.
func New(t *testing.T) *Display {
	t.Helper()
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Fatalf("this test needs Xvfb, xdotool and Mesa, which \"make xvfb\" installs on Debian and Ubuntu: %v", err)
		}
	}
	dir := t.TempDir()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", fmt.Sprintf("%dx%dx24", screenWidth, screenHeight), "-nolisten", "tcp", "-noreset", "-fbdir", dir)
	var complaints output
	server.Stderr = &complaints
	announced, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(announced).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %s", complaints.String())
	}
	return &Display{t: t, name: ":" + strings.TrimSpace(number), pixels: filepath.Join(dir, "Xvfb_screen0")}
}

func (d *Display) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(d.t.Context(), name, args...)
	cmd.Env = slices.Concat(os.Environ(), []string{"DISPLAY=" + d.name, "LIBGL_ALWAYS_SOFTWARE=1"}, d.Env)
	return cmd
}

// Do runs xdotool.
func (d *Display) Do(args ...string) {
	d.t.Helper()
	if out, err := d.command("xdotool", args...).CombinedOutput(); err != nil {
		d.t.Fatalf("xdotool %q: %v\n%s", args, err, out)
	}
}

// Screen returns what the screen shows now.
func (d *Display) Screen() *image.RGBA {
	d.t.Helper()
	return d.Part(image.Rect(0, 0, screenWidth, screenHeight))
}

// Part is [Display.Screen] for one area. Polling a small one leaves the CPU to the program.
func (d *Display) Part(area image.Rectangle) *image.RGBA {
	d.t.Helper()
	dump, err := os.Open(d.pixels)
	if err != nil {
		d.t.Fatal(err)
	}
	defer func() { _ = dump.Close() }()
	read := func(offset, length int) []byte {
		data := make([]byte, length)
		if _, err := dump.ReadAt(data, int64(offset)); err != nil {
			d.t.Fatal(err)
		}
		return data
	}
	// The XWD format: a header of big-endian words, a colour map, and then rows of blue, green, red and a spare byte.
	header := read(0, 80)
	word := func(i int) int { return int(binary.BigEndian.Uint32(header[4*i:])) }
	stride := word(12)
	rows := read(word(0)+12*word(19)+area.Min.Y*stride, area.Dy()*stride)
	part := image.NewRGBA(area)
	for y := range area.Dy() {
		for x := area.Min.X; x < area.Max.X; x++ {
			p := rows[y*stride+4*x:]
			part.SetRGBA(x, area.Min.Y+y, color.RGBA{p[2], p[1], p[0], 0xff})
		}
	}
	return part
}

// Program is a process on a display.
type Program struct {
	Stdout, Stderr output

	display *Display
	cmd     *exec.Cmd
	ended   chan struct{}
}

// Start runs one of the roles that were given to [Main].
func (d *Display) Start(role string, args ...string) *Program {
	d.t.Helper()
	self, err := os.Executable()
	if err != nil {
		d.t.Fatal(err)
	}
	p := &Program{display: d, cmd: d.command(self, args...), ended: make(chan struct{})}
	p.cmd.Env = append(p.cmd.Env, roleVariable+"="+role)
	p.cmd.Stdout, p.cmd.Stderr = &p.Stdout, &p.Stderr
	if err := p.cmd.Start(); err != nil {
		d.t.Fatal(err)
	}
	go func() {
		_ = p.cmd.Wait() // Wait reads the status
		close(p.ended)
	}()
	d.t.Cleanup(func() { <-p.ended })
	return p
}

// Until waits for something to be so, and fails the test if the program ends first.
func (p *Program) Until(what string, isSo func() bool) {
	p.display.t.Helper()
	for deadline := time.After(patience); !isSo(); {
		select {
		case <-time.After(30 * time.Millisecond):
			continue
		case <-p.ended:
		case <-deadline:
		}
		p.display.t.Fatalf("never happened: %s\nstdout: %s\nstderr: %s", what, p.Stdout.String(), p.Stderr.String())
	}
}

// Window waits for a window whose title matches a regular expression, moves it to the top left, gives it the focus,
// and returns its id.
func (p *Program) Window(title string) (id string) {
	p.display.t.Helper()
	p.Until("a window called "+title, func() bool {
		out, _ := p.display.command("xdotool", "search", "--onlyvisible", "--name", title).Output()
		id = strings.TrimSpace(string(out))
		return id != ""
	})
	p.display.Do("windowmove", id, "0", "0", "windowfocus", "--sync", id)
	return id
}

// Wait returns what the program printed, once it has ended well.
func (p *Program) Wait() (stdout string) {
	p.display.t.Helper()
	select {
	case <-p.ended:
		if !p.cmd.ProcessState.Success() {
			p.display.t.Fatalf("%v\n%s", p.cmd.ProcessState, p.Stderr.String())
		}
	case <-time.After(patience):
		p.display.t.Fatalf("the program did not end\n%s", p.Stderr.String())
	}
	return p.Stdout.String()
}

type output struct {
	lock sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.lock.Lock()
	defer o.lock.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.lock.Lock()
	defer o.lock.Unlock()
	return o.text.String()
}
