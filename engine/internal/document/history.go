package document

import "slices"

// The oldest undo steps are forgotten beyond either bound.
const (
	maxSteps       = 1000
	maxHistorySize = 128 << 20
)

// step holds the other version of what one change touched. Exchanging it with the document undoes
// the change, and exchanging it again redoes it.
type step struct {
	gesture  string
	frame    frame
	touched  []*segment
	segments map[*segment]segment
	size     int // a rough count of the bytes that it keeps alive
}

func (s *step) keep(at *segment, was segment) {
	const overhead = 256
	if _, kept := s.segments[at]; !kept {
		s.touched, s.segments[at] = append(s.touched, at), was
		s.size += overhead + was.size()
	}
}

// version returns the step's version of any segment.
func (s *step) version(at *segment) segment {
	if was, kept := s.segments[at]; kept {
		return was
	}
	return *at
}

type history struct {
	done, undone []*step
	size         int     // of done
	displaced    []*step // what could be redone before the last step, in case its gesture comes to nothing
}

// record adds a step, or joins it to the last one of its gesture. It returns the step that now stands for it.
func (h *history) record(s *step) *step {
	if last := len(h.done) - 1; last >= 0 && s.gesture != "" && s.gesture == h.done[last].gesture && len(h.undone) == 0 {
		joined := h.pop()
		for _, at := range s.touched {
			joined.keep(at, s.segments[at])
		}
		s = joined
	} else if h.displaced = nil; s.gesture != "" {
		h.displaced = h.undone
	}
	h.undone = nil
	h.push(s)
	for len(h.done) > maxSteps || h.size > maxHistorySize && len(h.done) > 1 {
		h.size -= h.done[0].size
		h.done[0], h.done = nil, h.done[1:]
	}
	return s
}

func (h *history) push(s *step) { h.done, h.size = append(h.done, s), h.size+s.size }

func (h *history) pop() *step {
	s := takeLast(&h.done)
	h.size -= s.size
	return s
}

func takeLast(steps *[]*step) *step {
	last := len(*steps) - 1
	s := (*steps)[last]
	*steps = slices.Delete(*steps, last, last+1)
	return s
}

// CanUndo reports whether there is a step to undo.
func (d *Document) CanUndo() bool { return len(d.history.done) > 0 }

// CanRedo reports whether there is an undone step to redo.
func (d *Document) CanRedo() bool { return len(d.history.undone) > 0 }

// Undo restores the bytes from before the last step, or returns false if there is none.
func (d *Document) Undo() (Change, bool) {
	if !d.CanUndo() {
		return Change{}, false
	}
	s := d.history.pop()
	d.history.undone, d.history.displaced = append(d.history.undone, s), nil
	d.exchange(s)
	return d.changeSince(s), true
}

// Redo applies the last undone step again, or returns false if there is none.
func (d *Document) Redo() (Change, bool) {
	if !d.CanRedo() {
		return Change{}, false
	}
	s := takeLast(&d.history.undone)
	d.history.push(s)
	d.exchange(s)
	return d.changeSince(s), true
}

// transact runs change as one undo step. It leaves no trace if change fails, panics or alters no byte.
func (d *Document) transact(gesture string, change func() error) (Change, error) {
	s := &step{gesture: gesture, frame: d.frame, segments: map[*segment]segment{}, size: len(d.head) + len(d.tail)}
	d.open = s
	kept := false
	defer func() {
		if d.open = nil; !kept {
			d.exchange(s)
		}
	}()
	if err := change(); err != nil {
		return Change{}, err
	}
	result := d.changeSince(s)
	if kept = result.Text; !kept {
		return Change{}, nil
	}
	if whole := d.history.record(s); whole != s && !d.textDiffers(whole, whole.relinked()) {
		return d.forget(whole, s), nil
	}
	return result, nil
}

// forget takes a gesture that has come back to its first bytes out of the history, as if it had never been made.
// It returns the change since its last edit began.
func (d *Document) forget(gesture, last *step) Change {
	d.history.pop()
	d.history.undone, d.history.displaced = d.history.displaced, nil
	// Other steps know the text by its segments, so those must be the first ones too.
	d.exchange(last)
	d.exchange(gesture)
	return d.changeSince(gesture)
}

// exchange swaps the document's state with a step's.
func (d *Document) exchange(s *step) {
	if len(s.touched) == 0 && d.frame == s.frame {
		return
	}
	for _, at := range s.touched {
		if at.entity != nil {
			delete(d.byID, at.entity.ID)
		}
	}
	for _, at := range s.touched {
		if *at, s.segments[at] = s.segments[at], *at; at.entity != nil {
			d.byID[at.entity.ID] = at
		}
	}
	d.frame, s.frame, d.holders = s.frame, d.frame, nil
	d.forgetText()
}

func (d *Document) forgetText() { d.text, d.places = "", nil }

// The methods below are the only ones that write to a document's segments, always within transact.

// put replaces what a segment holds.
func (d *Document) put(s *segment, c content) {
	d.open.keep(s, *s)
	if s.entity != nil && (c.entity == nil || c.entity.ID != s.entity.ID) {
		delete(d.byID, s.entity.ID)
	}
	if c.entity != nil {
		d.byID[c.entity.ID] = s
	}
	if !s.entity.SameKinds(c.entity) {
		d.holders = nil
	}
	d.size += c.size() - s.size()
	s.content = c
	d.forgetText()
}

// link makes b follow a.
func (d *Document) link(a, b *segment) {
	if a.next != b || b.prev != a {
		d.open.keep(a, *a)
		d.open.keep(b, *b)
		a.next, b.prev, d.holders = b, a, nil
		d.forgetText()
	}
}

// discard empties a segment that is leaving the ring.
func (d *Document) discard(s *segment) {
	d.put(s, content{})
	s.prev, s.next = nil, nil
}

func (d *Document) setEnds(head, tail string) {
	d.size += len(head) + len(tail) - len(d.head) - len(d.tail)
	d.head, d.tail = head, tail
	d.forgetText()
}
