package remote

import (
	"github.com/pitlane/pitlane/engine/internal/access"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/internal/textf"
)

// key opens the methods of a game that only the panel and the editor need.
var key access.Key

// call is one method's arguments and the place for its result.
type call struct {
	*Session
	name   string
	raw    []byte
	result *schema.Encoder

	keepsText bool // the caller needs no copy of the scene that it sent
}

// param is one argument: its name for messages, and where to put it.
type param struct {
	name     string
	into     any // a pointer to a declared value; *[]byte takes any JSON
	optional bool
}

func need(name string, into any) param { return param{name, into, false} }
func may(name string, into any) param  { return param{name, into, true} }

// read fills params from the arguments, in order.
func (c *call) read(params ...param) error {
	if len(c.raw) == 0 {
		c.raw = []byte("[]")
	}
	args, syntax := jsontree.Parse(string(c.raw))
	if syntax != nil {
		return textf.Errorf("the arguments of %s cannot be read: %w", c.name, syntax)
	}
	decoder := schema.Decoder{Mode: schema.Payload}
	for i, p := range params {
		json, isJSON := p.into.(*[]byte)
		switch arg := args.At(i); {
		case isJSON && arg.Kind() != jsontree.Missing:
			*json = []byte(arg.Raw())
		case arg.Given():
			decoder.Into(c.name+": "+p.name, arg, p.into)
		case !p.optional:
			return textf.Errorf("%s needs its argument %q", c.name, p.name)
		}
	}
	return decoder.Err()
}

// answer makes a value the result, unless there is an error.
func answer[T any](c *call, value T, err error) error {
	c.result.Pointer(&value)
	return err
}

func (c *call) answerJSON(json []byte, err error) error {
	c.result.Bytes = json
	return err
}
