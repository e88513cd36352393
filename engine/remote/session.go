// Package remote is the JSON protocol between a game and whatever hosts it from another language. The browser
// bridge carries it, and it runs natively under test.
//
// It is public only so that the bridge can import it. The methods and notices that it carries may change in any release.
package remote

import (
	"errors"
	"slices"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/library"
	"github.com/pitlane/pitlane/engine/internal/recording"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/internal/textf"
	"github.com/pitlane/pitlane/engine/scene"
)

// Session serves one game. None of its methods panics.
type Session struct {
	game        *engine.Game
	outbox      jsontree.Writer // the inside of a list
	unsubscribe []func()
	files       library.Host
	nextBase    string // the URL of the scene that is about to be preloaded
	nextIsOwn   bool   // it is that file's own, and not just where to look for files
	recordMore  func() ([]byte, error)
}

// New starts a session, which takes over the game's warnings, and its files unless it can read them itself.
func New(game *engine.Game) *Session {
	s := &Session{game: game, files: library.HostOf(game)}
	if game.ReadFile == nil {
		game.ReadFile = s.fetch
	}
	game.OnWarning = s.warn
	recording.HostOf(game).Watch(s.tellReplay)
	return s
}

// Call runs one method, and returns {"result": …} or {"error": {"message", "diagnostics"?}}.
// args is a JSON list, except for load, preload and reload, which take the scene's text as it is, and for supply.
// reloadUnechoed is reload for a host that keeps the text: if the document is now just that, its notice has no "text".
func (s *Session) Call(method string, args []byte) []byte {
	var result, reply schema.Encoder
	err := s.dispatch(method, args, &result)
	s.reportFault(err)
	reply.Object(func() {
		switch {
		case err != nil:
			reply.Key("error").Object(func() { describeError(&reply, err) })
		case result.Bytes == nil:
			reply.Key("result").Raw("null")
		default:
			reply.Key("result").Raw(jsontree.View(result.Bytes))
		}
	})
	return reply.Bytes
}

func (s *Session) dispatch(name string, args []byte, result *schema.Encoder) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = textf.Errorf("%s failed: %v", name, cause)
		}
	}()
	method, known := methods[name]
	if !known {
		return textf.Errorf("there is no method %q", name)
	}
	c := call{Session: s, name: name, raw: args, result: result}
	return method(&c)
}

func describeError(out *schema.Encoder, err error) {
	out.Key("message").Text(err.Error())
	if broken, is := errors.AsType[*scene.Error](err); is {
		out.Key("diagnostics")
		out.Pointer(&broken.Diagnostics)
	}
	if fault, is := errors.AsType[*ecs.Fault](err); is && fault.System != "" {
		out.Key("system").Text(fault.System)
	}
}

// Advance is [engine.Game.Advance]. A fault becomes an error notice.
func (s *Session) Advance(seconds float64) { s.reportFault(s.game.Advance(seconds)) }

// Draw is [engine.Game.Draw]. A fault becomes an error notice.
func (s *Session) Draw(aspect float64) (changed bool) {
	changed, err := s.game.Draw(aspect)
	s.reportFault(err)
	return changed
}

// Report makes an error notice of a fault that the host met by calling the game itself. It ignores other errors.
func (s *Session) Report(err error) { s.reportFault(err) }

// Pending reports whether [Session.Drain] has anything.
func (s *Session) Pending() bool { return len(s.outbox.Bytes) > 0 }

// Drain returns what has happened since the last call, in order, as a JSON list of {"event", "tick", "data"} for
// subscribed events and {"notice", "data"} for each "error", "warning", "change" of the document and file to "fetch".
func (s *Session) Drain() []byte {
	const mostKept = 1 << 20 // one notice may carry a whole scene
	list := slices.Concat([]byte{'['}, s.outbox.Bytes, []byte{']'})
	if s.outbox.Bytes = s.outbox.Bytes[:0]; cap(s.outbox.Bytes) > mostKept {
		s.outbox.Bytes = nil
	}
	return list
}

func (s *Session) notify(notice string, data func(*schema.Encoder)) {
	var out schema.Encoder
	out.Object(func() {
		out.Key("notice").Text(notice)
		out.Key("data").Object(func() { data(&out) })
	})
	s.outbox.Raw(jsontree.View(out.Bytes))
}

func (s *Session) warn(message string) {
	s.notify("warning", func(out *schema.Encoder) { out.Key("message").Text(message) })
}

func (s *Session) reportFault(err error) {
	if _, isFault := errors.AsType[*ecs.Fault](err); isFault {
		s.notify("error", func(out *schema.Encoder) { describeError(out, err) })
	}
}
