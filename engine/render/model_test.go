package render_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/access"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
	"github.com/pitlane/pitlane/engine/testdata/inside"
)

// object is what the list should remember. Its numbers are small and whole, so 32 bits hold them exactly.
type object struct {
	look                     render.Appearance
	previous, current, scale geom.Vec3
}

// mirror is a renderer's copy of a batch, which learns only of the ranges reported as changed.
type mirror struct {
	current, previous []batch.Pose
	looks             []batch.Look
}

// drawn is one part, as a renderer would draw it.
type drawn struct {
	key               batch.Key
	previous, current [3]float32
	look              batch.Look
}

type model struct {
	*rand.Rand
	list    *render.List
	objects map[uint32]*object
	mirrors map[*batch.Batch]*mirror
	swaps   int
}

func newModel(seed uint64) *model {
	return &model{rand.New(rand.NewPCG(seed, 0)), render.NewList(), map[uint32]*object{}, map[*batch.Batch]*mirror{}, 0}
}

func TestASwarmsPosesAreHandedDownWhateverFramesFallBetweenTicks(t *testing.T) {
	const keys = 900
	m := newModel(1)
	for key := range uint32(keys) {
		m.objects[key] = &object{scale: vec(1, 1, 1)}
		m.objects[key].look.Parts = []render.Part{{Size: vec(1, 1, 1), Material: render.Material{Alpha: 1}}}
		m.list.Internal(inside.Key).Show(key, &m.objects[key].look, &geom.Transform{Rotation: geom.Identity(), Scale: vec(1, 1, 1)})
	}
	for range 120 {
		m.tick(1)
		for key := range []uint32{keys, keys, keys, 3, 0}[m.IntN(5)] {
			if o := m.objects[key]; o != nil {
				o.current = m.whole(-500, 500)
				m.list.Internal(inside.Key).MoveAll([]access.Move{{Key: key, To: &geom.Transform{Position: o.current, Rotation: geom.Identity(), Scale: o.scale}}})
			}
		}
		for range []int{0, 1, 1, 2}[m.IntN(4)] {
			if m.IntN(3) == 0 {
				m.change(m.Uint32N(keys))
			}
			m.checkFrame(t)
		}
	}
	if m.swaps < 20 {
		t.Errorf("the copies were swapped only %d times", m.swaps)
	}
}

func TestRandomUseMatchesAPlainModel(t *testing.T) {
	for seed := range uint64(12) {
		m := newModel(seed)
		keys := []uint32{6, 100, 1500}[seed%3] // the most spans several chunks
		for range 60 {
			for range []int{1, 5, int(keys)}[m.IntN(3)] {
				m.change(m.Uint32N(keys))
			}
			if m.IntN(2) == 0 {
				m.tick([]int{1, 1, 1, 1, 320}[m.IntN(5)])
			}
			if m.IntN(60) == 0 {
				m.list.Internal(inside.Key).Reset()
				clear(m.objects)
			}
			if m.IntN(4) > 0 {
				m.checkFrame(t)
				m.checkQueries(t, keys)
			}
		}
	}
}

func (m *model) whole(lo, hi int) geom.Vec3 {
	n := func() float64 { return float64(lo + m.IntN(hi-lo+1)) }
	return vec(n(), n(), n())
}

func (m *model) appearance() render.Appearance {
	a := render.Appearance{CastShadow: m.IntN(9) == 0, ReceiveShadow: m.IntN(9) == 0}
	for range []int{0, 1, 1, 1, 1, 2, 3}[m.IntN(7)] {
		p := render.Part{Size: m.whole(1, 4), Offset: m.whole(-2, 2)}
		p.Material = render.Material{Diffuse: geom.Color{R: m.Float64()}, Alpha: []float64{0, 0.5, 1, 1, 1, 1, 1, 1}[m.IntN(8)]}
		if m.IntN(9) == 0 {
			p.Shape, _ = geom.SphereShape(1, m.IntN(30))
		}
		a.Parts = append(a.Parts, p)
	}
	return a
}

func (m *model) change(key uint32) {
	o, pose := m.objects[key], geom.Transform{Position: m.whole(-500, 500), Rotation: geom.Identity(), Scale: vec(1, 1, 1)}
	if m.IntN(5) == 0 {
		pose.Scale = m.whole(1, 3)
	}
	if o != nil && m.IntN(5) == 0 {
		pose.Position = o.current
	}
	switch choice := m.IntN(10); {
	case choice == 0:
		m.list.Internal(inside.Key).Hide(key)
		delete(m.objects, key)
	case choice < 5:
		if o == nil {
			o = &object{look: m.appearance(), previous: pose.Position}
			m.objects[key] = o
		} else if choice < 3 {
			o.look = m.appearance()
		} else if len(o.look.Parts) > 0 {
			o.look.Parts[0].Material.Diffuse.R = m.Float64()
		}
		m.list.Internal(inside.Key).Show(key, &o.look, &pose)
	case choice > 7:
		m.list.Internal(inside.Key).MoveAll([]access.Move{{Key: 1 << 20}, {Key: key, To: &pose}, {Key: key, To: &pose}})
	default:
		m.list.Internal(inside.Key).Move(key, &pose, choice == 5)
		if o != nil && choice == 5 {
			o.previous = pose.Position
		}
	}
	if o != nil {
		o.current, o.scale = pose.Position, pose.Scale
	}
}

func (m *model) tick(n int) {
	for range n {
		m.list.Internal(inside.Key).BeginTick()
	}
	for _, o := range m.objects {
		o.previous = o.current
	}
}

func follow[T any](b *batch.Batch, array batch.Change, kept, items []T) []T {
	kept = append(kept, make([]T, max(len(items)-len(kept), 0))...)
	for first, end := b.NextChanged(array, 0); first < end; first, end = b.NextChanged(array, end) {
		copy(kept[first:end], items[first:end])
	}
	return kept
}

// expected counts the parts that should be drawn.
func (m *model) expected() map[drawn]int {
	parts := map[drawn]int{}
	for _, o := range m.objects {
		for _, p := range o.look.Parts {
			if alpha := p.Material.Alpha; alpha > 0 {
				key := batch.Key{Shape: p.Shape, Cast: o.look.CastShadow, Receive: o.look.ReceiveShadow, Transparent: alpha < 1}
				parts[drawn{key, batch.Vec(o.previous), batch.Vec(o.current), batch.Look{
					Size: batch.Vec(p.Size.Mul(o.scale)), Offset: batch.Vec(p.Offset.Mul(o.scale)),
					Diffuse: batch.RGB(p.Material.Diffuse), Alpha: float32(alpha), Turn: batch.NoTurn,
				}}]++
			}
		}
	}
	return parts
}

func (d drawn) boxAt(position [3]float32) geom.Box {
	center, half := batch.Widen(position).Add(batch.Widen(d.look.Offset)), batch.Widen(d.look.Size).Scale(0.5)
	return geom.Box{Min: center.Sub(half), Max: center.Add(half)}
}

func (m *model) checkFrame(t *testing.T) {
	store, got := batch.Of(m.list), map[drawn]int{}
	store.Tidy()
	for b := range m.mirrors {
		if b.Dropped == slices.Contains(store.Batches, b) {
			t.Fatalf("a batch's Dropped is wrongly %v", b.Dropped)
		}
	}
	for _, b := range store.Batches {
		if m.mirrors[b] == nil {
			m.mirrors[b] = &mirror{}
		}
		c := m.mirrors[b]
		if b.Moving && b.HandDown() {
			c.current, c.previous = c.previous, c.current
			m.swaps++
		}
		c.current, c.looks = follow(b, batch.CurrentChanged, c.current, b.Current), follow(b, batch.LooksChanged, c.looks, b.Looks)
		previous, key := c.current, b.Key
		if key.Moving = false; b.Moving {
			c.previous = follow(b, batch.PreviousChanged, c.previous, b.Previous)
			previous = c.previous
		}
		for i := 0; i < b.Len() && !b.Hidden; i++ {
			d := drawn{key, previous[i].Position, c.current[i].Position, c.looks[i]}
			got[d]++
			box := b.ChunkBox(i / batch.ChunkSize)
			if with := box.Union(d.boxAt(d.previous)).Union(d.boxAt(d.current)); with != box {
				t.Fatalf("%+v is outside its chunk's box %v", d, box)
			}
		}
	}
	if want := m.expected(); !maps.Equal(got, want) {
		t.Fatalf("the %d parts drawn are not the %d expected", len(got), len(want))
	}
}

func (m *model) checkQueries(t *testing.T, keys uint32) {
	m.list.Blend = 0.25
	for key := range keys + 1 {
		got, known := m.list.Internal(inside.Key).Position(key)
		if o := m.objects[key]; known != (o != nil) || known && got != o.previous.Lerp(o.current, 0.25) {
			t.Fatalf("object %d is at %v (known: %v), but is %+v", key, got, known, o)
		}
	}
	far := vec(1, 1, 1).Scale(math.Inf(1))
	want, parts := geom.Box{Min: far, Max: far.Scale(-1)}, m.expected()
	for d := range parts {
		want = want.Union(d.boxAt(d.current))
	}
	if got, ok := m.list.Bounds(); ok != (len(parts) > 0) || ok && got != want {
		t.Fatalf("bounds are %v (%v), want %v", got, ok, want)
	}
}
