// Package model builds 3D models from operations, keeps their history, and compiles them to GLB.
// docs/models.md describes documents and their source, and docs/model-operations.md every operation.
//
//   - Start a document: [New], or [Read] for a source or a list of operations
//   - Change it: [Document.Apply]
//   - Undo, redo or checkpoint: [Document.History]
//   - Look at it: [Document.Inspect], [Document.Check]
//   - Save it: [Document.Source], [Document.PublishedSource]
//   - Compile it: [Document.GLB], [Document.DraftGLB]
//
// Every error is an [*Error], and a call that returns one has changed nothing.
package model
