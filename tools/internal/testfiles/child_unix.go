//go:build unix

package testfiles

import (
	"bufio"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// Hardship is what a child process has to write under.
type Hardship string

// Each hardship is real, and lasts for as long as the child does.
const (
	NoHardship   Hardship = ""
	Unprivileged Hardship = "unprivileged" // modes count, even if the tests run as root
	NoRoom       Hardship = "no room"      // a write fails part of the way, at RoomBytes
)

// RoomBytes is how large a file can grow under [NoRoom].
const RoomBytes = 200

const folderVariable, hardshipVariable = "PITLANE_TEST_CHILD_FOLDER", "PITLANE_TEST_CHILD_HARDSHIP"

// Child is this test running again in a process of its own.
type Child struct {
	// Said is the first line that it printed.
	Said    string
	command *exec.Cmd
}

// AsChild starts a test that calls [StartChild]. In the child it runs work on the folder, prints the result, and
// waits to be killed. Otherwise it does nothing.
func AsChild(t *testing.T, work func(dir string) any) {
	dir := os.Getenv(folderVariable)
	if dir == "" {
		return
	}
	var err error
	switch hardship := Hardship(os.Getenv(hardshipVariable)); {
	case hardship == Unprivileged && os.Getuid() == 0:
		const nobody = 65534
		err = syscall.Setuid(nobody)
	case hardship == NoRoom:
		err = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: RoomBytes, Max: RoomBytes})
	}
	if err != nil {
		t.Fatal(err)
	}
	fmt.Println(work(dir))
	_, _ = io.Copy(io.Discard, os.Stdin) // which ends with the parent
	os.Exit(0)
}

// StartChild waits for the result of the work that this test gave to [AsChild]. dir is from [Dir].
func StartChild(t *testing.T, dir string, hardship Hardship) *Child {
	t.Helper()
	name, _, _ := strings.Cut(t.Name(), "/")
	command := exec.Command(os.Args[0], "-test.run=^"+name+"$")
	command.Env = append(os.Environ(), folderVariable+"="+dir, hardshipVariable+"="+string(hardship))
	command.Stderr = os.Stderr
	_, _ = command.StdinPipe() // these fail only as Start does
	output, _ := command.StdoutPipe()
	if err := os.Chmod(filepath.Dir(dir), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	child := &Child{command: command}
	t.Cleanup(child.Kill)
	line, err := bufio.NewReader(output).ReadString('\n')
	if child.Said = strings.TrimSpace(line); err != nil {
		t.Fatalf("the child stopped after %q: %v", line, err)
	}
	return child
}

// Kill sends SIGKILL, and waits for the end.
func (c *Child) Kill() {
	_ = c.command.Process.Kill()
	_ = c.command.Wait()
}

// KillAfter kills the child once it has been seen to change dir so many times, or when done is closed.
func (c *Child) KillAfter(changes int, dir string, done <-chan struct{}) {
	defer c.Kill()
	for last := listing(dir); changes > 0; {
		select {
		case <-done:
			return
		default:
		}
		if now := listing(dir); now != last {
			last, changes = now, changes-1
		}
	}
}

func listing(dir string) string {
	var text strings.Builder
	_ = filepath.WalkDir(dir, func(name string, _ fs.DirEntry, _ error) error {
		if info, err := os.Lstat(name); err == nil {
			fmt.Fprintln(&text, name, info.Size())
		}
		return nil
	})
	return text.String()
}

// MakeReadOnly takes away the right to write in a folder until the test ends.
func MakeReadOnly(t *testing.T, dir string) {
	t.Helper()
	if err := os.Chmod(dir, 0o555); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.Chmod(dir, 0o755) })
}

// Hidden lists the paths in dir whose last part starts with a dot.
func Hidden(dir string) (names []string) {
	_ = filepath.WalkDir(dir, func(name string, _ fs.DirEntry, _ error) error {
		if strings.HasPrefix(filepath.Base(name), ".") {
			names = append(names, name)
		}
		return nil
	})
	return names
}
