// Package ecs is the simulated world: entities, their components, and the events between systems.
//
//   - Find entities: [World.Find], [World.Tagged], [Each], [Where], [Both]
//   - Read and change components: [Get], [Add], [Drop], and [StoreOf] in a hot loop
//   - Place them: [World.Position], [World.Move], [World.Teleport], [World.Heading], and [World.PoseOf] in a hot loop
//   - Make and remove them: [World.Spawn], [World.Acquire], [World.Remove]
//   - Talk to other systems and to the page: [NewEvent]
//   - Count time and roll dice: [Dt], [Countdown], [World.Random]
//   - Keep state that is no entity's: [Resource], [Scratch]
//
// Systems get a [World]. Package engine makes it and runs it.
//
// A system keeps all its state in components and resources, and reads neither the clock nor a map's order.
// Then a snapshot is complete, and a run gives the same bits on every machine.
//
// A world is not safe for concurrent use. Methods given a stale [Entity] do nothing and return zero values.
// A programmer's mistake panics with a sentence that names it; bad data is a returned error.
package ecs
