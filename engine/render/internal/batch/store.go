package batch

import (
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/access"
)

const (
	// restTicks is how long an object stays put before it counts as still again.
	restTicks = 300
	// restChecks is how many objects each tick looks at for that.
	restChecks = 128
)

// Store holds the objects of a draw list. The zero value is empty.
type Store struct {
	// Buttons are those of the last picture that a renderer drew.
	Buttons []Button

	// Batches are in order of creation, and some may be empty.
	Batches []*Batch
	// Segments are this frame's lines.
	Segments []Segment

	byKey   map[Key]*Batch
	shapes  shapeBudget
	recent  [2]*Batch // the last still and moving batch looked up; neighbours in a scene tend to look alike
	objects []slot    // by key: each object's first part
	extras  []slot    // further parts
	free    []slotRef // unused extras

	tick       uint32
	restCursor int
	frame      int
	order      []uint64 // scratch for sorting
}

// slot says where one part of an object is. The last three fields count only in an object's first part.
type slot struct {
	batch *Batch // nil when unused
	index uint32
	next  slotRef // 0 after the last part
	// quick is set for a moving object of one part, which MoveAll handles without a call.
	quick   bool
	movedAt uint32
	scale   [3]float32
}

// slotRef is a key, or the complement of an index into extras.
type slotRef int32

func (s *Store) slot(ref slotRef) *slot {
	if ref < 0 {
		return &s.extras[^ref]
	}
	return &s.objects[ref]
}

// after returns the part that follows p, or nil.
func (s *Store) after(p *slot) *slot {
	if p.next == 0 {
		return nil
	}
	return &s.extras[^p.next]
}

// object returns a key's first part, or nil.
func (s *Store) object(key uint32) *slot {
	if int(key) >= len(s.objects) || s.objects[key].batch == nil {
		return nil
	}
	return &s.objects[key]
}

// Show adds an object or replaces its parts, and moves it to t.
func (s *Store) Show(key uint32, parts []Part, t *geom.Transform) {
	if len(parts) == 0 {
		parts = []Part{{Key: Key{Hidden: true}, Look: Look{Turn: NoTurn}}}
	}
	if o := s.object(key); o == nil {
		pose := poseOf(t)
		s.add(key, parts, pose, pose, Vec(t.Scale), false)
		return
	} else if s.sameBatches(o, parts) {
		for p, i := o, 0; p != nil; p, i = s.after(p), i+1 {
			p.batch.setLook(p.index, parts[i].Look, o.scale)
		}
	} else {
		b, scale := o.batch, o.scale
		previous, current := b.Before()[o.index], b.Current[o.index]
		s.Hide(key)
		s.add(key, parts, previous, current, scale, b.Moving)
	}
	s.Move(key, t, false)
}

func (s *Store) sameBatches(p *slot, parts []Part) bool {
	scale := p.scale
	for i := range parts {
		key := parts[i].Key
		key.Mirrored = key.mirrors(&parts[i].Look.Size, &scale)
		if key.Moving = p != nil && p.batch.Moving; p == nil || p.batch.Key != key {
			return false
		}
		p = s.after(p)
	}
	return p == nil
}

func (s *Store) add(key uint32, parts []Part, previous, current Pose, scale [3]float32, moving bool) {
	for int(key) >= len(s.objects) {
		s.objects = append(roomy(s.objects), slot{})
	}
	ref := slotRef(key)
	for i := range parts {
		var next slotRef
		if i+1 < len(parts) {
			next = s.newExtra()
		}
		b := s.batchOf(&parts[i], &scale, moving)
		index := b.add(ref, previous, current)
		b.setLook(index, parts[i].Look, scale)
		*s.slot(ref) = slot{b, index, next, moving && len(parts) == 1, s.tick, scale}
		ref = next
	}
}

func (s *Store) newExtra() slotRef {
	if n := len(s.free); n > 0 {
		ref := s.free[n-1]
		s.free = s.free[:n-1]
		return ref
	}
	s.extras = append(s.extras, slot{})
	return ^slotRef(len(s.extras) - 1)
}

// Add places parts at t until the next [Store.BeginFrame].
func (s *Store) Add(parts []Part, t *geom.Transform) {
	pose, scale := poseOf(t), Vec(t.Scale)
	for i := range parts {
		parts[i].Key.Fleeting = true
		b := s.batchOf(&parts[i], &scale, false)
		b.setLook(b.add(0, pose, pose), parts[i].Look, scale)
	}
}

// BeginFrame forgets the lines and the added parts.
func (s *Store) BeginFrame() {
	s.Segments = s.Segments[:0]
	for _, b := range s.Batches {
		if b.Fleeting && b.Len() > 0 {
			b.Current, b.Looks, b.sources = b.Current[:0], b.Looks[:0], b.sources[:0]
			b.changes, b.chunks = b.changes[:0], b.chunks[:0]
			s.emptied(b)
		}
	}
}

func (s *Store) batchOf(p *Part, scale *[3]float32, moving bool) *Batch {
	p.Key.Mirrored = p.Key.mirrors(&p.Look.Size, scale)
	return s.batchFor(p.Key, moving)
}

// batchFor returns the batch that the caller then adds an instance to.
func (s *Store) batchFor(key Key, moving bool) *Batch {
	key.Moving = moving
	key.Shape.Ratio = geom.Clamp(key.Shape.Ratio, -1, 1) // NaN would never be found again
	recent := &s.recent[0]
	if moving {
		recent = &s.recent[1]
	}
	if b := *recent; b != nil && b.Key == key && b.Len() > 0 {
		return b
	}
	if s.byKey == nil {
		s.byKey, s.shapes.batches = map[Key]*Batch{}, map[geom.Shape]int{}
	}
	b := s.byKey[key]
	if (b == nil || b.Len() == 0) && !s.shapes.take(key.Shape) {
		key.Shape = coarse(key.Shape)
		return s.batchFor(key, moving)
	}
	if b == nil {
		b = &Batch{Key: key, unit: key.Shape.Bounds()}
		if key.Mesh != nil {
			b.unit = key.Mesh.Bounds()
		}
		s.byKey[key], s.Batches = b, append(s.Batches, b)
	}
	*recent = b
	return b
}

// MoveAll is [Store.Move] without a jump, for each of moves.
//
// This is the engine's hottest loop, and calls are dear in wasm: the usual case makes none.
func (s *Store) MoveAll(moves []access.Move) {
	for len(moves) > 0 {
		if moves = s.moveQuickly(moves); len(moves) > 0 {
			s.Move(moves[0].Key, moves[0].To, false)
			moves = moves[1:]
		}
	}
}

// moveQuickly stops at the first move that takes more than writing one pose, and returns those that are left.
func (s *Store) moveQuickly(moves []access.Move) (left []access.Move) {
	objects, tick := s.objects, s.tick
	for n, move := range moves {
		if uint(move.Key) >= uint(len(objects)) {
			continue
		}
		o, t := &objects[move.Key], move.To
		if !o.quick || o.scale[0] != float32(t.Scale.X) || o.scale[1] != float32(t.Scale.Y) || o.scale[2] != float32(t.Scale.Z) {
			return moves[n:]
		}
		o.movedAt = tick
		b, i := o.batch, o.index
		b.changes[i/ChunkSize] |= poseWritten
		p := &b.Current[i]
		p.Position[0], p.Position[1], p.Position[2] = float32(t.Position.X), float32(t.Position.Y), float32(t.Position.Z)
		p.Rotation[0], p.Rotation[1] = float32(t.Rotation.X), float32(t.Rotation.Y)
		p.Rotation[2], p.Rotation[3] = float32(t.Rotation.Z), float32(t.Rotation.W)
	}
	return nil
}

// Move sets an object's current pose, and with jump its previous one too.
func (s *Store) Move(key uint32, t *geom.Transform, jump bool) {
	o := s.object(key)
	if o == nil {
		return
	}
	if scale := Vec(t.Scale); scale != o.scale {
		s.rescale(o, scale)
	}
	pose := poseOf(t)
	if !o.batch.Moving {
		if pose == o.batch.Current[o.index] {
			return
		}
		if !jump {
			s.setMoving(o, true)
		}
	}
	o.movedAt = s.tick
	for p := o; p != nil; p = s.after(p) {
		b := p.batch
		b.Current[p.index] = pose
		b.changes[p.index/ChunkSize] |= poseWritten
		if jump && b.Moving {
			b.Previous[p.index] = pose
			b.changes[p.index/ChunkSize] = b.changes[p.index/ChunkSize]&^previousSent | PreviousChanged | stalePreviousBox
		}
	}
}

func (s *Store) rescale(o *slot, scale [3]float32) {
	for p := o; p != nil; p = s.after(p) {
		look := p.batch.unscaledLook(p.index, o.scale)
		if b := p.batch; b.mirrors(&look.Size, &scale) != b.Mirrored {
			s.transfer(p, s.batchOf(&Part{b.Key, look}, &scale, b.Moving))
		}
		p.batch.setLook(p.index, look, scale)
	}
	o.scale = scale
}

// transfer takes a part over to another batch.
func (s *Store) transfer(p *slot, to *Batch) {
	from := p.batch
	index := to.add(from.sources[p.index].owner, from.Before()[p.index], from.Current[p.index])
	to.Looks[index], to.sources[index] = from.Looks[p.index], from.sources[p.index]
	s.removeInstance(p)
	p.batch, p.index = to, index
}

// setMoving takes an object that is at rest over to the moving or the still batches.
func (s *Store) setMoving(o *slot, moving bool) {
	for p := o; p != nil; p = s.after(p) {
		s.transfer(p, s.batchFor(p.batch.Key, moving))
	}
	o.quick = moving && o.next == 0
}

func (s *Store) removeInstance(p *slot) {
	s.slot(p.batch.remove(p.index)).index = p.index
	if p.batch.Len() == 0 {
		s.emptied(p.batch)
	}
}

func (s *Store) emptied(b *Batch) {
	b.emptySince = s.frame
	s.shapes.release(b.Shape)
}

// Hide removes an object.
func (s *Store) Hide(key uint32) {
	for p := s.object(key); p != nil; {
		s.removeInstance(p)
		next := s.after(p)
		if next != nil {
			s.free = append(s.free, p.next)
		}
		*p, p = slot{}, next
	}
}

// Reset removes every object and drops every batch.
func (s *Store) Reset() {
	for _, b := range s.Batches {
		*b = Batch{Dropped: true}
	}
	*s = Store{Segments: s.Segments}
}

// BeginTick makes current poses the previous ones.
func (s *Store) BeginTick() {
	s.tick++
	for _, b := range s.Batches {
		if b.Moving {
			b.settle()
		}
	}
	for range min(restChecks, len(s.objects)) {
		if s.restCursor++; s.restCursor >= len(s.objects) {
			s.restCursor = 0
		}
		if o := &s.objects[s.restCursor]; o.batch != nil && o.batch.Moving && s.tick-o.movedAt > restTicks {
			s.setMoving(o, false)
		}
	}
}
