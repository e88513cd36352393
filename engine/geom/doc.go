// Package geom holds the engine's mathematics: vectors, rotations, elementary functions and the primitive shapes.
//
// Axes are right-handed with +Y up, and angles are in radians.
//
// Every function gives the same bits on every platform. The standard library does not: math.Exp and math.Pow differ
// between amd64 and wasm, and on arm64 the compiler fuses x*y + z into one instruction that rounds once. So a
// simulation calls [Sin], [Exp] and the others here, and writes float64(x*y) + z, which forbids the fusing.
// math.Sqrt, Abs, Floor, Mod and the like are exact, and safe to use.
//
//   - Points and directions: [Vec3], [Box]
//   - Rotations and poses: [Quat], [FromEuler], [FromYaw], [Transform]
//   - Primitives: [BoxShape] and its siblings describe one, and [Shape.Mesh] builds it
package geom
