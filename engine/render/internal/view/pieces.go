package view

import "github.com/pitlane/pitlane/engine/render/internal/batch"

// splitTriangles is about how many triangles cost as much as splitting a draw call to change its level of detail.
const splitTriangles = 16384

// Costs is how many triangles a shape has at each level of detail.
type Costs [Details]int

// Piece is instances that one call draws, at the level of detail of the one that needs most.
type Piece struct {
	Run
	Level  int
	needed int // the triangles that its instances would have, each at its own level
}

// AddPiece appends a run that needs a level of detail. It extends the last piece, if that wastes few triangles.
func AddPiece(pieces []Piece, run Run, level int, costs *Costs) []Piece {
	needed := costs[level] * (run.End - run.First)
	if len(pieces) > 0 {
		last := &pieces[len(pieces)-1]
		if finer := max(level, last.Level); costs[finer]*(run.End-last.First)-last.needed-needed <= splitTriangles {
			last.End, last.Level, last.needed = run.End, finer, last.needed+needed
			return pieces
		}
	}
	return append(pieces, Piece{run, level, needed})
}

// Split appends the runs of a round shape's batch as pieces. It looks at single instances only in the chunks where
// that may save a call's worth of triangles.
func (g *Gauge) Split(pieces []Piece, runs []Run, b *batch.Batch, blend float64, costs *Costs) []Piece {
	for _, run := range runs {
		for first, end := run.First, 0; first < run.End; first = end {
			chunk := first / batch.ChunkSize
			end = min((chunk+1)*batch.ChunkSize, run.End)
			if least, most := g.chunkLevels(b, chunk); (costs[most]-costs[least])*(end-first) <= splitTriangles {
				pieces = AddPiece(pieces, Run{first, end}, most, costs)
				continue
			}
			for i := first; i < end; i++ {
				pieces = AddPiece(pieces, Run{i, i + 1}, g.Level(b, i, b.Position(i, blend)), costs)
			}
		}
	}
	return pieces
}
