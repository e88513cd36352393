package surface

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
)

// pngSize reads the header alone, so that limits are applied before any pixel is decoded.
func pngSize(file io.Reader) (width, height int, err error) {
	config, err := png.DecodeConfig(file)
	if err != nil {
		return 0, 0, describePNGError(err)
	}
	return config.Width, config.Height, nil
}

// decodePNG takes the bytes as they are stored: the channel, and not the file, says whether they are sRGB.
func decodePNG(file io.Reader) (*raster, error) {
	decoded, err := png.Decode(file)
	if err != nil {
		return nil, describePNGError(err)
	}
	size := decoded.Bounds().Size()
	switch decoded := decoded.(type) {
	case *image.NRGBA:
		return rasterOfBytes(size.X, size.Y, decoded.Pix), nil
	case *image.RGBA: // only ever opaque, so the same bytes
		return rasterOfBytes(size.X, size.Y, decoded.Pix), nil
	}
	return drawRaster(size.X, size.Y, func(x, y int) pixel {
		c := decoded.At(x, y)
		if deep, ok := c.(color.NRGBA64); ok { // the colour model would lose the colour of a faint pixel
			return pixel{byte(deep.R >> 8), byte(deep.G >> 8), byte(deep.B >> 8), byte(deep.A >> 8)}
		}
		plain := color.NRGBAModel.Convert(c).(color.NRGBA)
		return pixel{plain.R, plain.G, plain.B, plain.A}
	}), nil
}

func describePNGError(err error) error {
	if format, ok := errors.AsType[png.FormatError](err); ok {
		err = errors.New(string(format))
	}
	return fmt.Errorf("must be a whole PNG file: %w", err)
}

// encodePNG writes the image whose rows fill draws.
func encodePNG(width, height int, fill func(y int, row []byte)) []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		fill(y, picture.Pix[y*picture.Stride:][:4*width])
	}
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // fails only on an empty image or a failing writer
	return file.Bytes()
}

// pngBound is at least the size of the rows in a PNG. Deflate spends at most 9 bits on a byte, and a row that repeats
// the one above is filtered to zeros, which take at most 4 bytes for each 258.
func (r *raster) pngBound() (size int) {
	const perRow = 32
	for y, row := range r.rows {
		if y > 0 && row.digest == r.rows[y-1].digest {
			size += perRow + len(row.bytes)/32
		} else {
			size += perRow + len(row.bytes)*8/7
		}
	}
	return size
}

func (r *raster) png() []byte {
	return encodePNG(r.width, r.height(), func(y int, row []byte) { copy(row, r.rows[y].bytes) })
}
