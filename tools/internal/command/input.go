package command

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
)

// input is one line of an --input file.
type input struct {
	place string // file:line
	tick  int
	event string
	data  []byte
}

// readInput reads a file of events, or standard input for "-". They come back in order of tick, and
// within a tick in order of line. The error has a line for each mistake.
func readInput(name string, stdin io.Reader) (inputs []input, err error) {
	var text []byte
	if name == "-" {
		name = "<stdin>"
		text, err = io.ReadAll(stdin)
	} else {
		text, err = os.ReadFile(name)
	}
	if err != nil {
		return nil, errors.New(failure(name, err).Format(name))
	}
	var mistakes []error
	number := 0
	for line := range bytes.Lines(bytes.TrimPrefix(text, []byte("\ufeff"))) {
		if number++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		in, err := parseInput(line)
		if in.place = fmt.Sprintf("%s:%d", name, number); err != nil {
			mistakes = append(mistakes, fmt.Errorf("%s: error: %w", in.place, err))
		}
		inputs = append(inputs, in)
	}
	slices.SortStableFunc(inputs, func(a, b input) int { return cmp.Compare(a.tick, b.tick) })
	return inputs, errors.Join(mistakes...)
}

func parseInput(line []byte) (in input, err error) {
	const example = `{"tick":1,"event":"keyboard.keydown","data":{"code":"KeyW"}}`
	var fields map[string]json.RawMessage
	if json.Unmarshal(line, &fields) != nil {
		return in, errors.New("this line is not a JSON object; write one event on each, such as " + example)
	}
	in.tick = -1
	if json.Unmarshal(fields["tick"], &in.tick) != nil || in.tick < 0 {
		return in, errors.New(`"tick" must be a whole number; the first tick is 1`)
	}
	if json.Unmarshal(fields["event"], &in.event) != nil || in.event == "" {
		return in, errors.New(`"event" must be an event's name, such as "keyboard.keydown"`)
	}
	if in.data = fields["data"]; in.data == nil && len(fields) > 2 {
		return in, errors.New(`an event's fields go under "data", as in ` + example)
	}
	return in, nil
}
