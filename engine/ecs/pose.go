package ecs

import "github.com/pitlane/pitlane/engine/geom"

var restPose = geom.Transform{Rotation: geom.Identity(), Scale: geom.Vec3{X: 1, Y: 1, Z: 1}}

func (w *World) mark(b *body, change flags) {
	if b.flags&changeFlags == 0 {
		w.changed = append(w.changed, b.handle.Index())
	}
	if b.flags |= change; b.watched&change != 0 {
		w.revision++
	}
}

// Watch has [World.Revision] count it when e is edited, restyled, scaled, stowed or removed, and also when it moves
// or turns if moves is true. No snapshot keeps this.
func (w *World) Watch(e Entity, moves bool) {
	if b := w.body(e); b != nil {
		if b.watched = flagRestyled; moves {
			b.watched = changeFlags
		}
	}
}

// Revision is a number that changes whenever a watched entity does. While it stays the same, a system with many still
// entities need not look at them.
func (w *World) Revision() int { return w.revision }

// Place gives e a place in the world, and puts it there at once. A mesh does this when it is added.
func (w *World) Place(e Entity, pose geom.Transform) {
	if b := w.body(e); b != nil {
		b.pose, b.flags = pose, b.flags|flagPlaced
		w.mark(b, flagMoved|flagJumped)
	}
}

// Unplace undoes [World.Place], and any hiding, which whatever places e next must not inherit. A mesh does this when
// it is dropped. An entity that is being removed keeps its place, so that its other components can see where it ended.
func (w *World) Unplace(e Entity) {
	if b := w.body(e); b != nil && b.flags&flagLeaving == 0 {
		b.flags &^= flagPlaced
		w.SetVisible(e, true)
	}
}

// Placed reports whether e has a place. Systems that need one skip the entities that have none.
func (w *World) Placed(e Entity) bool { return w.is(e, flagPlaced) }

// Transform returns e's live position, rotation and scale.
func (w *World) Transform(e Entity) geom.Transform {
	if b := w.body(e); b != nil {
		return b.pose
	}
	return restPose
}

// Position returns where e is.
func (w *World) Position(e Entity) geom.Vec3 {
	if b := w.body(e); b != nil {
		return b.pose.Position
	}
	return geom.Vec3{}
}

// Rotation returns how e is turned.
func (w *World) Rotation(e Entity) geom.Quat {
	if b := w.body(e); b != nil {
		return b.pose.Rotation
	}
	return restPose.Rotation
}

// Heading returns the way e faces along the ground, at length 1. Its right is then (−Z, 0, X).
// Whatever aims should ask this, and not work it out from the rotation.
func (w *World) Heading(e Entity) geom.Vec3 {
	rotation, nose := w.Rotation(e), 1.0
	if w.is(e, flagFacesMinusZ) {
		nose = -1
	}
	forward := rotation.Rotate(geom.Vec3{Z: nose})
	const nearlyUpright = 1e-12
	if flat := (geom.Vec3{X: forward.X, Z: forward.Z}); flat.LenSq() > nearlyUpright {
		return flat.Normalize()
	}
	sin, cos := geom.SinCos(rotation.Euler().Y)
	return geom.Vec3{X: sin, Z: cos}.Scale(nose)
}

// SetFacesMinusZ tells [World.Heading] whether e's front is its local −Z, as a Vehicle's is, and not the usual +Z.
func (w *World) SetFacesMinusZ(e Entity, minusZ bool) {
	if b := w.body(e); b != nil && minusZ != (b.flags&flagFacesMinusZ != 0) {
		b.flags ^= flagFacesMinusZ
	}
}

// Move sets e's position. Frames between two ticks show it on the way.
func (w *World) Move(e Entity, to geom.Vec3) {
	if b := w.body(e); b != nil {
		b.pose.Position = to
		w.mark(b, flagMoved)
	}
}

// Teleport sets e's position. No frame shows it on the way.
func (w *World) Teleport(e Entity, to geom.Vec3) {
	if b := w.body(e); b != nil {
		b.pose.Position = to
		w.mark(b, flagMoved|flagJumped)
	}
}

// SetRotation turns e.
func (w *World) SetRotation(e Entity, rotation geom.Quat) {
	if b := w.body(e); b != nil {
		b.pose.Rotation = rotation
		w.mark(b, flagMoved)
	}
}

// SetScale stretches e along its own axes.
func (w *World) SetScale(e Entity, scale geom.Vec3) {
	if b := w.body(e); b != nil {
		if b.pose.Scale = scale; b.watched != 0 {
			w.revision++
		}
		w.mark(b, flagMoved)
	}
}

// Restyle has e's look made anew before the next frame. Edits and the adding and dropping of components do this
// by themselves; a system calls it after changing a field that the look depends on.
func (w *World) Restyle(e Entity) {
	if b := w.body(e); b != nil {
		w.mark(b, flagRestyled)
	}
}

// SetVisible shows or hides e.
func (w *World) SetVisible(e Entity, visible bool) {
	if b := w.body(e); b != nil && visible == (b.flags&flagHidden != 0) {
		b.flags ^= flagHidden
		w.mark(b, flagRestyled)
	}
}

// Visible reports whether e is active, not hidden and not stowed.
func (w *World) Visible(e Entity) bool {
	return w.Active(e) && !w.is(e, flagHidden) && w.records[e.Index()].container == 0
}

// Stow puts e out of sight inside container, without moving it. It goes on updating, but nothing should touch
// it, and cameras that follow it follow the container. A container lets go with [World.Unstow], also when it leaves.
func (w *World) Stow(e, container Entity) {
	if r := w.record(e); r != nil {
		r.container = container
		w.Restyle(e)
	}
}

// Unstow undoes [World.Stow].
func (w *World) Unstow(e Entity) { w.Stow(e, 0) }

// StowedIn returns the entity that e is stowed in, if there is one.
func (w *World) StowedIn(e Entity) (container Entity, stowed bool) {
	if r := w.record(e); r != nil {
		container = r.container
	}
	return container, container != 0
}

// Pose is an entity's place, already looked up, for a system that moves thousands.
// It is good until an entity is next spawned or removed.
type Pose struct {
	world *World
	body  *body
}

// PoseOf returns e's pose, which may be used only if e has a place.
func (w *World) PoseOf(e Entity) (pose Pose, placed bool) {
	b := w.body(e)
	return Pose{w, b}, b != nil && b.flags&flagPlaced != 0
}

// Position is [World.Position].
func (p Pose) Position() geom.Vec3 { return p.body.pose.Position }

// Rotation is [World.Rotation].
func (p Pose) Rotation() geom.Quat { return p.body.pose.Rotation }

// Set is [World.Move] and [World.SetRotation] in one.
func (p Pose) Set(position geom.Vec3, rotation geom.Quat) {
	pose := &p.body.pose
	pose.Position, pose.Rotation = position, rotation
	p.world.mark(p.body, flagMoved)
}
