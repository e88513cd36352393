// Package script reads the files of events that --input takes.
package script

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/pitlane/pitlane/tools/internal/disk"
)

// Event is one line of an --input file.
type Event struct {
	Place string // file:line
	Tick  int
	Name  string
	Data  []byte
}

// Read reads a file of events, or standard input for "-". They come back in order of tick, and
// within a tick in order of line. The error has a line for each mistake.
func Read(name string, stdin io.Reader) (inputs []Event, err error) {
	var text []byte
	if name == "-" {
		name = "<stdin>"
		text, err = io.ReadAll(stdin)
	} else {
		text, err = os.ReadFile(name)
	}
	if err != nil {
		return nil, errors.New(disk.Failure(err).Format(name))
	}
	var mistakes []error
	number := 0
	for line := range bytes.Lines(bytes.TrimPrefix(text, []byte("\ufeff"))) {
		if number++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		in, err := parse(line)
		if in.Place = fmt.Sprintf("%s:%d", name, number); err != nil {
			mistakes = append(mistakes, fmt.Errorf("%s: error: %w", in.Place, err))
		}
		inputs = append(inputs, in)
	}
	slices.SortStableFunc(inputs, func(a, b Event) int { return cmp.Compare(a.Tick, b.Tick) })
	return inputs, errors.Join(mistakes...)
}

func parse(line []byte) (in Event, err error) {
	const example = `{"tick":1,"event":"keyboard.keydown","data":{"code":"KeyW"}}`
	var fields map[string]json.RawMessage
	if json.Unmarshal(line, &fields) != nil {
		return in, errors.New("this line is not a JSON object; write one event on each, such as " + example)
	}
	in.Tick = -1
	if json.Unmarshal(fields["tick"], &in.Tick) != nil || in.Tick < 0 {
		return in, errors.New(`"tick" must be a whole number; the first tick is 1`)
	}
	if json.Unmarshal(fields["event"], &in.Name) != nil || in.Name == "" {
		return in, errors.New(`"event" must be an event's name, such as "keyboard.keydown"`)
	}
	if in.Data = fields["data"]; in.Data == nil && len(fields) > 2 {
		return in, errors.New(`an event's fields go under "data", as in ` + example)
	}
	return in, nil
}
