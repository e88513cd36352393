// Package engine runs scenes. It knows no component: a [Registry] brings them.
//
//   - Run a scene: [New], [Game.Load], [Game.Step], and [Game.Advance] with [Game.Draw] in real time
//   - Watch it and talk to it: [Game.On], [Game.Emit], [Game.Get], [Game.Query]
//   - Edit the document, and the world with it: [Game.Set], [Game.Edit], [Game.Reload], [Game.Undo]
//   - Change the world alone: [Game.Spawn], [Game.Despawn], [Game.Patch]
//   - Save and compare: [Game.Snapshot], [Game.Restore], [Game.Hash]
//   - Record and replay: [Game.Record], [Game.Recording], [Game.Replay]
//   - Give it files: [Game.ReadFile], [Game.Supply]; use them in a component: [ModelOf], [TextureOf], [AssetArrived]
//   - Check a scene without running it: [Check]
//   - Write a component: [Define], [Component], [InputOf], [Frame]
//
// # Declaring props
//
// A component is a struct. Its exported fields are props, which a scene sets under the field's name in lower camel
// case. Its unexported fields are run-time state, which only snapshots hold. A field is a bool, int, float64 or
// string, a geom.Vec3, Color or Quat, an ecs.Entity, Optional or JSON, or a slice, string-keyed map or struct of
// those. Decoding, validation, widgets, JSON Schema and the reference all come from these struct tags:
//
//	help       one sentence; on an unexported field it makes a read-out
//	default    JSON, where single quotes may stand for double ones; for a string, the bare text
//	range      "0..10", "0.." or "..10": a value outside is an error
//	slider     the part of the range that is useful
//	unit       such as "s", "m" or "rad"
//	options    the only texts allowed, with commas between
//	ref        "entity", "tag" or "pool": what a text names, for pickers, renaming and a warning of the wrong letter case
//	asset      "model", "image" or "sound": a text names a file, which loads before the first tick
//	spawnOnly  why a change does not take effect at once
//	when       "shape=box,ball", "color=null" or "range!=0": it has an effect only while that other prop is so
//	alias      another spelling that scenes may use
//	uniform    "true" on a geom.Vec3: one number may stand for all three
//	unused     "true" for a prop that has no effect, and is accepted so that old scenes load
//	name       the JSON name, if it is not the field's; "*" on an ecs.JSON receives a whole payload
//	cache      "true", as its only tag, for a field of any type that snapshots leave out
//	required   "true" for a payload field that must be given
//
// Event payloads and resources are declared in the same way.
package engine
