// Package model holds editable 3D models.
package model

// Document is an editable model with its history. It is not safe for concurrent use.
type Document struct{}

// Head names one moment of a document. In JSON the generation is a decimal string.
type Head struct {
	Generation uint64
	Content    string // SHA-256 of the state, in lowercase hex
}

// Batch is one transaction.
type Batch struct {
	RequestID  string
	Expected   Head
	Operations []byte // a JSON list of operations; an error's Line and Column count in this text
}

// Receipt is the answer to a batch.
type Receipt struct {
	Head, Committed Head
	Replayed        bool
	Results         []Result // one for each operation, in order; 256 IDs in all
}

// Result is what one operation made or touched.
type Result struct {
	Object                 string // "" for an operation on no object
	Faces, Vertices        []uint64
	FaceCount, VertexCount int // before the lists were cut
	Metrics                Metrics
}

// Metrics is the size of an object's mesh after an operation.
type Metrics struct{ Vertices, Faces, Corners int }

// Query picks what Inspect reports. The zero Query is the overview; a Limit of 0 means 32.
type Query struct {
	Domain, Object string
	Offset, Limit  int
}

// Position is a place in the history.
type Position struct {
	Head          Head
	Cursor, Total int
}

// Report is the outcome of Check.
type Report struct {
	Head                                                 Head
	Errors, Warnings                                     []Finding // errors are what GLB refuses
	Objects, ClosedObjects, OpenObjects                  int
	Triangles, Materials, Wheels, Lights, Spots, Sockets int
	Clearance                                            []Clearance // one for each wheel, the tightest first
}

// Finding is one error or warning. Line and Column are where its object was made in the text that Read took, or 0.
type Finding struct {
	Code, Object, Message string
	Line, Column          int
}

// Clearance is the smallest gap between a wheel and the body, in metres, negative where they overlap.
type Clearance struct {
	Wheel, Connection, Against string
	Gap, Steer, Travel         float64
	Legacy                     bool // the wheel has no visual limits
}

// Error is a refusal.
type Error struct {
	Class            string // stale_head, request_id_reused, invalid, over_budget, missing_object, unsupported, ...
	Batch            string // the request id
	Operation        int    // index in the batch from 0, or -1
	Op, Field, Rule  string
	Line, Column     int  // from 1, or 0
	Expected, Actual Head // for stale_head
}

// Error names the batch, operation, field and rule, but not the line and column.
func (e *Error) Error() string { return e.Rule }

// New returns an empty document.
func New() *Document { return &Document{} }

// Read opens a source, a list of operations or a list of batches.
func Read(text []byte) (*Document, error) { return New(), nil }

// Is reports whether text looks like something for Read, and not like a scene.
func Is(text []byte) bool { return false }

// LimitJoints sets the most joints that a skeleton may have, 1 to 128.
func (d *Document) LimitJoints(most int) error { return nil }

// Head returns the current head.
func (d *Document) Head() Head { return Head{} }

// Expect returns a stale_head error unless head is the current one.
func (d *Document) Expect(head Head) error { return nil }

// Apply runs a batch.
func (d *Document) Apply(batch Batch) (Receipt, error) { return Receipt{}, nil }

// History does "undo", "redo" or "checkpoint".
func (d *Document) History(expected Head, action string) (Position, error) { return Position{}, nil }

// Inspect returns a JSON object that starts with head and domain. It leaves room for a document's name within 12 KiB.
func (d *Document) Inspect(query Query) ([]byte, error) { return []byte("{}"), nil }

// Source returns the working source.
func (d *Document) Source() []byte { return nil }

// PublishedSource returns the source without the undo log.
func (d *Document) PublishedSource() []byte { return nil }

// GLB compiles the model.
func (d *Document) GLB() ([]byte, error) { return nil, nil }

// Check reports errors, warnings, counts and clearance.
func (d *Document) Check() Report { return Report{} }
