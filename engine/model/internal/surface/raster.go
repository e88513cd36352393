package surface

import (
	"bytes"
	"crypto/sha256"
	"slices"
)

// raster is an immutable image of four bytes a pixel, or a mask of one. Versions of an image share the rows that they
// have in common, so a stroke costs what it touches and a plain fill costs one row.
type raster struct {
	width  int
	rows   []*row // row 0 is V = 0
	digest [sha256.Size]byte
}

type row struct {
	bytes  []byte
	digest [sha256.Size]byte
}

func newRow(content []byte) *row { return &row{content, sha256.Sum256(content)} }

func (r *row) pixel(x int) pixel { return pixel(r.bytes[4*x:]) }

func rasterOfRows(width int, rows []*row) *raster {
	r := &raster{width: width, rows: rows}
	hash := sha256.New()
	for _, row := range rows {
		hash.Write(row.digest[:])
	}
	hash.Sum(r.digest[:0])
	return r
}

// filledRaster repeats one pixel, whose length is the depth.
func filledRaster(width, height int, value ...byte) *raster {
	return rasterOfRows(width, slices.Repeat([]*row{newRow(bytes.Repeat(value, width))}, height))
}

// rasterOfBytes takes ownership of data.
func rasterOfBytes(width, height int, data []byte) *raster {
	rows := make([]*row, 0, height)
	for content := range slices.Chunk(data, len(data)/height) {
		rows = append(rows, newRow(content))
	}
	return rasterOfRows(width, rows)
}

func drawRaster(width, height int, at func(x, y int) pixel) *raster {
	rows := make([]*row, height)
	for y := range rows {
		content := make([]byte, 4*width)
		for x := range width {
			*(*pixel)(content[4*x:]) = at(x, y)
		}
		if y > 0 && bytes.Equal(content, rows[y-1].bytes) {
			rows[y] = rows[y-1]
		} else {
			rows[y] = newRow(content)
		}
	}
	return rasterOfRows(width, rows)
}

func (r *raster) height() int { return len(r.rows) }

// size is the number of bytes when decoded, shared or not. A nil raster has none.
func (r *raster) size() int {
	if r == nil {
		return 0
	}
	return len(r.rows) * len(r.rows[0].bytes)
}

// uniform returns the colour of an image that has only one.
func (r *raster) uniform() (pixel, bool) {
	first := r.rows[0].pixel(0)
	return first, r.digest == filledRaster(r.width, r.height(), first[:]...).digest
}

// centre is the place in 0..1 of the middle of pixel i of count.
func centre(i, count int) float64 { return (float64(i) + 0.5) / float64(count) }

// nearest is the pixel, of from, that lies under the middle of pixel i of count.
func nearest(i, count, from int) int { return (2*i + 1) * from / (2 * count) }
