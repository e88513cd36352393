// Package solid answers the questions that treat meshes as volumes.
//
//   - Union, difference and intersection: [Boolean]
//   - Whether a mesh cuts itself: [Inspect]
//   - The smallest gap between a moving tire and the body: [NewBody], [Body.Clearance]
//
// Booleans and the self-intersection test put every vertex on a decimal grid of twelve digits, so that 0.1 + 0.2
// and 0.3 are one place. On that grid every decision is exact: 128-bit integers for vertices, and fractions of big
// integers for the points where faces cross. Tolerances enter only afterwards, to tidy a result, and the tidied
// result is checked exactly before it is returned.
package solid
