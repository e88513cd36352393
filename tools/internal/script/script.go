// Package script reads the files of events that --input takes.
package script

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pitlane/pitlane/tools/internal/disk"
	"github.com/pitlane/pitlane/tools/internal/plaintext"
)

const (
	example      = `{"tick":1,"event":"keyboard.keydown","data":{"code":"KeyW"}}`
	mostMistakes = 200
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
		text, err = disk.ReadStream(stdin)
	} else {
		text, err = disk.ReadScene(name)
	}
	if err != nil {
		return nil, errors.New(disk.Failure(err).Format(name))
	}
	var mistakes []error
	number := 0
	lineEnds := strings.NewReplacer("\r\n", "\n", "\r", "\n")
	for line := range strings.Lines(lineEnds.Replace(string(plaintext.Strict(plaintext.UTF8(text))))) {
		number++
		if line = strings.TrimSuffix(strings.TrimSpace(line), ","); line == "" {
			continue
		}
		if len(mistakes) == mostMistakes {
			mistakes = append(mistakes, errors.New(name+": note: there may be more mistakes than are listed"))
			break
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

func parse(line string) (in Event, err error) {
	fields, err := fieldsOf(line)
	if err != nil {
		return in, err
	}
	tick := -1.0
	if json.Unmarshal(fields["tick"], &tick) != nil || tick < 0 || tick > 1<<52 || tick != math.Trunc(tick) {
		return in, errors.New(`"tick" must be a whole number, without quotes; the first tick is 1`)
	}
	in.Tick = int(tick)
	if json.Unmarshal(fields["event"], &in.Name) != nil || in.Name == "" {
		return in, errors.New(`"event" must be an event's name, such as "keyboard.keydown"`)
	}
	if in.Data = fields["data"]; in.Data == nil && len(fields) > 2 {
		return in, errors.New(`an event's fields go under "data", as in ` + example)
	}
	return in, nil
}

// fieldsOf refuses what encoding/json would let pass: bytes that are not UTF-8, and a repeated key.
func fieldsOf(line string) (map[string]json.RawMessage, error) {
	if !utf8.ValidString(line) || strings.Contains(line, "\x00") {
		return nil, errors.New("this line is not UTF-8, so the file may be in a legacy code page; save it as UTF-8")
	}
	if err := json.Unmarshal([]byte(line), new(json.RawMessage)); err != nil || line[0] != '{' {
		return nil, errors.New("this line is not a JSON object; " + likelyFix(line, err))
	}
	fields, decoder := map[string]json.RawMessage{}, json.NewDecoder(strings.NewReader(line))
	for _, _ = decoder.Token(); decoder.More(); { // the line is valid, so nothing here fails
		token, _ := decoder.Token()
		key, _ := token.(string)
		if fields[key] != nil {
			return nil, fmt.Errorf("the key %q is repeated; remove one of them", key)
		}
		if lower := strings.ToLower(key); key != lower && slices.Contains([]string{"tick", "event", "data"}, lower) {
			return nil, fmt.Errorf("write the key %q in lower case", key)
		}
		var value json.RawMessage
		_ = decoder.Decode(&value)
		fields[key] = value
	}
	return fields, nil
}

func likelyFix(line string, err error) string {
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok || line[0] != '{' || int(syntax.Offset) == len(line) {
		return "write one event on each, such as " + example
	}
	before, rest := line[:syntax.Offset-1], line[syntax.Offset-1:]
	switch {
	case strings.ContainsAny(line, "“”„‘’«»"):
		return `replace curly quotes with straight ones: "`
	case strings.HasSuffix(before, ",") && rest[0] >= '0' && rest[0] <= '9':
		return "write decimals with a point, not a comma"
	}
	return fmt.Sprintf("it goes wrong at %.20q", rest)
}
