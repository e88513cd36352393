// Command tiles draws the paving images in scenes/textures. Run it from the repository's root.
package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"log"
	"math"
	"os"
)

const (
	side, tile = 128, 64 // pixels
	gap, bevel = 1.5, 3
)

// height is 0 in the joints and 1 on a tile.
func height(x, y int) float64 {
	fromEdge := func(at int) float64 { return tile/2 - math.Abs(float64((at+side)%tile)+0.5-tile/2) }
	return min(max((min(fromEdge(x), fromEdge(y))-gap)/bevel, 0), 1)
}

func albedo(x, y int) [3]float64 {
	stones := [...][3]float64{{0.78, 0.72, 0.62}, {0.66, 0.62, 0.57}, {0.62, 0.6, 0.58}, {0.74, 0.66, 0.56}}
	stone, light := stones[x/tile+2*(y/tile)], 0.45+0.55*min(2*height(x, y), 1)
	return [3]float64{stone[0] * light, stone[1] * light, stone[2] * light}
}

// normal has its green toward the top of the image, as glTF does.
func normal(x, y int) [3]float64 {
	right, up := height(x-1, y)-height(x+1, y), height(x, y+1)-height(x, y-1)
	length := 2 * math.Sqrt(right*right+up*up+1)
	return [3]float64{0.5 + right/length, 0.5 + up/length, 0.5 + 1/length}
}

func write(name string, paint func(x, y int) [3]float64) {
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		c := paint(i%side, i/side)
		picture.Set(i%side, i/side, color.RGBA{R: uint8(c[0]*255 + 0.5), G: uint8(c[1]*255 + 0.5), B: uint8(c[2]*255 + 0.5), A: 255})
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile("scenes/textures/"+name, encoded.Bytes(), 0o666); err != nil {
		log.Fatal(err)
	}
}

func main() {
	write("paving.png", albedo)
	write("paving-normal.png", normal)
}
