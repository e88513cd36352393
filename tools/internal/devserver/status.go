package devserver

import (
	"context"
	"net/http"
	"sync"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// status is all that pages are told. Sending the whole state, not a stream of events, lets a slow
// or reconnecting page catch up from one message.
type status struct {
	Version  int    `json:"version"`
	Files    int    `json:"files"`    // counts changes in the served folder
	Program  string `json:"program"`  // identifies the wasm and scripts being served; empty before the first good build
	Building bool   `json:"building"` // a build is under way
	Progress string `json:"progress"` // what that build is doing
	Error    string `json:"error"`    // why the last build failed
	// Pages holds when each HTML, script and style file in the served folder was written, in Unix milliseconds.
	Pages  map[string]int64 `json:"pages"`
	Ebiten ebitenStatus     `json:"ebiten"`

	wasm asset // the last good build
}

const statusVersion = 1

// board holds the current status and wakes those who wait for the next.
type board struct {
	mu      sync.Mutex
	status  status
	changed chan struct{}
}

func newBoard() *board {
	return &board{status: status{Version: statusVersion}, changed: make(chan struct{})}
}

// read returns the status, and a channel that is closed when it is out of date.
func (b *board) read() (status, <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.status, b.changed
}

func (b *board) update(change func(*status)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change(&b.status)
	close(b.changed)
	b.changed = make(chan struct{})
}

// settled waits until no build is under way.
func (b *board) settled(ctx context.Context) (status, error) {
	return b.await(ctx, func(st status) bool { return !st.Building })
}

func (b *board) await(ctx context.Context, ready func(status) bool) (status, error) {
	for {
		current, changed := b.read()
		if ready(current) {
			return current, nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return status{}, ctx.Err()
		}
	}
}

// push sends the status over a websocket, now and after every change.
func (b *board) push(w http.ResponseWriter, r *http.Request) {
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = socket.CloseNow() }()
	ctx := socket.CloseRead(r.Context())
	for {
		current, changed := b.read()
		if wsjson.Write(ctx, socket, current) != nil {
			return
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}
