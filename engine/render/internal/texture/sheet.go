// Package texture decodes a surface's images and lays them out with their mipmaps, for a renderer that does its own
// filtering and can read only one image for all of the maps.
package texture

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"strconv"
	"sync"

	"golang.org/x/image/webp"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

const (
	// mostPixels is the largest image that is decoded, whole, into memory.
	mostPixels = 8192 * 8192
	// The longest sides that keep a sheet within 4096, which every driver takes.
	sideAlone, sideShared = 2048, 1024
)

// Set is a texture or nil for each of [view.Maps].
type Set [view.MapCount]*render.Texture

// isColor says which maps are sRGB images.
var isColor = [view.MapCount]bool{0: true, 4: true}

// Sheet is the images of a set. Its alpha is not premultiplied.
type Sheet struct {
	// Image is nil if no map could be decoded.
	Image *image.NRGBA
	// Places has each map's full image, or nothing. Its mipmaps are at [Level].
	Places [view.MapCount]image.Rectangle
}

// Level returns where mipmap k of the image at place is. They run down its right side. The shader does the same sum.
func Level(place image.Rectangle, k int) image.Rectangle {
	if k == 0 {
		return place
	}
	w, h := place.Dx(), place.Dy()
	at := image.Pt(place.Max.X, place.Min.Y+h-h>>(k-1)+k-1)
	return image.Rectangle{at, at.Add(image.Pt(max(w>>k, 1), max(h>>k, 1)))}
}

// NewSheet decodes a set. It calls warn for each image that is left out or shrunk.
func NewSheet(set Set, warn func(string)) (sheet Sheet) {
	first, count := set.firstUses()
	side := sideAlone
	if count > 1 {
		side = sideShared
	}
	var images [view.MapCount]*image.NRGBA
	var bounds image.Rectangle
	placed := 0
	for i, t := range set {
		if t == nil || first[i] != i {
			sheet.Places[i] = sheet.Places[first[i]]
			continue
		}
		if images[i] = load(t, side, isColor[i], warn); images[i] == nil {
			continue
		}
		const margin = 16 // for the mipmaps' rounding
		place := images[i].Rect.Add(image.Pt(placed/3*(side*3/2+margin), placed%3*(side+margin)))
		sheet.Places[i], placed = place, placed+1
		bounds = bounds.Union(image.Rect(0, 0, place.Max.X+place.Dx()/2+1, place.Max.Y+margin))
	}
	if placed == 0 {
		return sheet
	}
	sheet.Image = image.NewNRGBA(bounds)
	for i, level := range images {
		for k := 0; level != nil; k++ {
			at := Level(sheet.Places[i], k)
			for y := range at.Dy() {
				copy(sheet.Image.Pix[sheet.Image.PixOffset(at.Min.X, at.Min.Y+y):], level.Pix[y*level.Stride:][:4*at.Dx()])
			}
			if at.Dx() == 1 && at.Dy() == 1 {
				break
			}
			level = halved(level, isColor[i])
		}
	}
	return sheet
}

// firstUses returns for each map the first that uses its texture in the same way, and how many images that makes.
func (s *Set) firstUses() (first [view.MapCount]int, count int) {
	for i, t := range s {
		for s[first[i]] != t || isColor[first[i]] != isColor[i] {
			first[i]++
		}
		if t != nil && first[i] == i {
			count++
		}
	}
	return first, count
}

func load(t *render.Texture, side int, color bool, warn func(string)) *image.NRGBA {
	name := "the image " + strconv.Quote(t.Name)
	img, err := decode(t.Image)
	if err != nil {
		warn(name + " cannot be decoded, and is left out: " + err.Error())
		return nil
	}
	if max(img.Rect.Dx(), img.Rect.Dy()) > side {
		warn(name + " is shrunk to at most " + strconv.Itoa(side) + " pixels a side, for the Ebitengine renderer")
	}
	for max(img.Rect.Dx(), img.Rect.Dy()) > side {
		img = halved(img, color)
	}
	return img
}

func decode(data []byte) (*image.NRGBA, error) {
	var measure func(io.Reader) (image.Config, error)
	var read func(io.Reader) (image.Image, error)
	switch {
	case bytes.HasPrefix(data, []byte("\x89PNG")):
		measure, read = png.DecodeConfig, png.Decode
	case bytes.HasPrefix(data, []byte("\xff\xd8")):
		measure, read = jpeg.DecodeConfig, jpeg.Decode
	case bytes.HasPrefix(data, []byte("RIFF")):
		measure, read = webp.DecodeConfig, webp.Decode
	default:
		return nil, errors.New("it is not a PNG, JPEG or WebP")
	}
	size, err := measure(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if size.Width < 1 || size.Height < 1 || size.Width > mostPixels/size.Height {
		return nil, errors.New("it is " + strconv.Itoa(size.Width) + " by " + strconv.Itoa(size.Height) +
			" pixels, and the limit is the area of 8192 by 8192")
	}
	decoded, err := read(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if img, ok := decoded.(*image.NRGBA); ok {
		return img, nil
	}
	img := image.NewNRGBA(image.Rectangle{Max: decoded.Bounds().Size()})
	var to draw.Image = img
	if solid, ok := decoded.(interface{ Opaque() bool }); ok && solid.Opaque() {
		to = (*image.RGBA)(img) // the same bytes, and package draw is far quicker at it
	}
	draw.Draw(to, img.Rect, decoded, decoded.Bounds().Min, draw.Src)
	return img, nil
}

// halved returns the next mipmap. Colours are averaged as light is.
func halved(from *image.NRGBA, color bool) *image.NRGBA {
	w, h := from.Rect.Dx(), from.Rect.Dy()
	to := image.NewNRGBA(image.Rect(0, 0, max(w/2, 1), max(h/2, 1)))
	light := lightTables()
	for y := range to.Rect.Dy() {
		top, bottom := y*h/to.Rect.Dy(), (y+1)*h/to.Rect.Dy()
		for x := range to.Rect.Dx() {
			left, right := x*w/to.Rect.Dx(), (x+1)*w/to.Rect.Dx()
			n := (bottom - top) * (right - left)
			for channel := range 4 {
				asLight, sum := color && channel < 3, n/2
				for row := top; row < bottom; row++ {
					for at := row*from.Stride + 4*left + channel; at < row*from.Stride+4*right; at += 4 {
						if asLight {
							sum += int(light.linear[from.Pix[at]])
						} else {
							sum += int(from.Pix[at])
						}
					}
				}
				mean := uint8(sum / n)
				if asLight {
					mean = light.display[sum/n]
				}
				to.Pix[y*to.Stride+4*x+channel] = mean
			}
		}
	}
	return to
}

type tables struct {
	linear  [256]uint16
	display [8192]uint8
}

var lightTables = sync.OnceValue(func() *tables {
	t := new(tables)
	const top = float64(len(t.display) - 1)
	for i := range t.linear {
		t.linear[i] = uint16(render.Linear(geom.Color{R: float64(i) / 255}).R*top + 0.5)
	}
	for i := range t.display {
		t.display[i] = uint8(view.Display(float64(i)/top)*255 + 0.5)
	}
	return t
})
