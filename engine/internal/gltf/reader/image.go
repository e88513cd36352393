package reader

import (
	"strings"

	"github.com/pitlane/pitlane/engine/render"
)

// image is an encoded image, and the textures that show it.
type image struct {
	entry    node
	data     []byte
	pixels   int
	textures []*render.Texture
}

func readImage(f *file, entry node) any {
	i := &image{entry: entry}
	if f.get(entry, "bufferView").Given() {
		i.data, _ = f.view(entry)
	} else {
		i.data = f.fetch(entry)
	}
	f.spend(&f.spent.images, len(i.data), 2*maxBytes, entry, "bytes of images, shared ones included")
	var fault string
	if i.pixels, fault = measure(i.data); fault != "" {
		f.fail(entry, "", "%s", fault)
	}
	return i
}

// sampled returns the texture that shows the image as want does. Each one costs the GPU a copy, so they are shared.
func (i *image) sampled(f *file, want render.Texture) *render.Texture {
	for _, t := range i.textures {
		if t.WrapU == want.WrapU && t.WrapV == want.WrapV && t.Nearest == want.Nearest {
			return t
		}
	}
	f.spend(&f.spent.textures, 1, maxTextures, i.entry, "textures")
	f.spend(&f.spent.pixels, i.pixels, maxPixels, i.entry, "pixels in all images")
	want.Image = i.data
	i.textures = append(i.textures, &want)
	return &want
}

// CheckImage refuses what is not a PNG, JPEG or WebP image of a size that can be drawn. It reads only the header.
func CheckImage(data []byte) (err error) {
	defer caught(&err)
	refuseStandIn(data, "the file")
	if _, fault := measure(data); fault != "" {
		refuse("%s", fault)
	}
	return nil
}

func measure(data []byte) (pixels int, fault string) {
	const unknown = "the image is not a PNG, JPEG or WebP"
	var header [30]byte
	copy(header[:], data)
	var width, height int
	switch start := string(header[:]); {
	case strings.HasPrefix(start, "\x89PNG\r\n\x1a\n"):
		width, height = big(header[16:20]), big(header[20:24])
	case strings.HasPrefix(start, "\xff\xd8"):
		width, height = jpegSize(data)
	case strings.HasPrefix(start, "\xabKTX"):
		return 0, "KTX2 images are not supported; use PNG, JPEG or WebP"
	case start[:4] != "RIFF": // a browser goes by the first bytes, and would decode a GIF of any size
		return 0, unknown
	case start[8:16] == "WEBPVP8X":
		width, height = little(header[24:27])+1, little(header[27:30])+1
	case start[8:16] == "WEBPVP8L":
		bits := little(header[21:25])
		width, height = bits&0x3fff+1, bits>>14&0x3fff+1
	case start[8:16] == "WEBPVP8 ":
		width, height = little(header[26:28])&0x3fff, little(header[28:30])&0x3fff
	default:
		return 0, unknown
	}
	if width == 0 || height == 0 {
		return 0, "the image's header is damaged"
	}
	if max(width, height) > maxSide {
		return 0, "the image is " + itoa(width) + " by " + itoa(height) + " pixels, over the limit of " + itoa(maxSide) + " a side"
	}
	return width * height, ""
}

// big reads an unsigned integer, highest byte first.
func big(b []byte) (n int) {
	for _, digit := range b {
		n = n<<8 | int(digit)
	}
	return n
}

// jpegSize skips segments up to the start of the frame, and returns zeros if there is none.
func jpegSize(data []byte) (width, height int) {
	for at := 2; at+9 <= len(data); {
		switch marker := data[at+1]; {
		case data[at] != 0xff || marker == 0xff || marker <= 1 || marker&0xf8 == 0xd0: // padding, or a marker with no length
			at++
		case marker&0xf0 == 0xc0 && marker != 0xc4 && marker != 0xc8 && marker != 0xcc:
			return big(data[at+7 : at+9]), big(data[at+5 : at+7])
		default:
			at += 2 + big(data[at+2:at+4])
		}
	}
	return 0, 0
}
