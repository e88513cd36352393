package mixer

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
)

// checkClaims refuses the sizes in a file's headers that the decoders would allocate unchecked. Running out of memory
// cannot be recovered from.
func checkClaims(file []byte) error {
	if len(file) >= 10 && bytes.HasPrefix(file, []byte("ID3")) && int(file[6])<<21|int(file[7])<<14|int(file[8])<<7|int(file[9]) > len(file) {
		return errors.New("its ID3 tag is longer than the file")
	}
	const headers, prefix = 3, len("\x03vorbis")
	for _, packet := range oggPackets(file, headers) {
		switch body := packet[min(len(packet), prefix):]; {
		case bytes.HasPrefix(packet, []byte("\x03vorbis")) && !commentsFit(body):
			return errors.New("it promises more comments than it has")
		case bytes.HasPrefix(packet, []byte("\x05vorbis")) && !codebooksFit(&bitReader{data: body}):
			return errors.New("its codebooks are damaged, or over the limit of 4,194,304 values")
		}
	}
	return nil
}

// oggPackets returns the first packets of an Ogg file, or none for any other. The last may be cut off.
func oggPackets(file []byte, count int) (packets [][]byte) {
	const header = 27
	var packet []byte
	for len(packets) < count && len(file) >= header && bytes.HasPrefix(file, []byte("OggS")) {
		body := min(len(file), header+int(file[header-1]))
		sizes := file[header:body]
		file = file[body:]
		for _, size := range sizes {
			end := min(len(file), int(size))
			if packet, file = append(packet, file[:end]...), file[end:]; size < 255 {
				packets, packet = append(packets, packet), nil
			}
		}
	}
	return append(packets, packet)
}

func commentsFit(header []byte) bool {
	const word = 4
	if len(header) < word {
		return true
	}
	count := word + int64(binary.LittleEndian.Uint32(header)) // where it is, after the vendor's name
	return count+word <= int64(len(header)) && int64(binary.LittleEndian.Uint32(header[count:])) <= int64(len(header))/word
}

// codebooksFit walks the codebooks of a Vorbis setup header. An encoder's come to about 100,000 values.
func codebooksFit(r *bitReader) bool {
	left := int64(1 << 22)
	for books := r.read(8) + 1; books > 0; books-- {
		r.read(24) // the sync pattern
		dimensions, entries := max(1, r.read(16)), r.read(24)
		if left -= int64(dimensions) * int64(entries); left < 0 || entries == 0 {
			return false
		}
		r.skipLengths(entries)
		lookup, values := r.read(4), dimensions*entries
		if lookup == 1 {
			values = int(math.Pow(float64(entries), 1/float64(dimensions)))
		}
		if lookup > 0 {
			r.at += 64 // the least value, and the step
			width := r.read(4) + 1
			r.at += 1 + values*width
		}
	}
	return r.at/8 < len(r.data)
}

// bitReader reads the lowest bit of each byte first, and zeros past the end.
type bitReader struct {
	data []byte
	at   int
}

func (r *bitReader) read(count int) (n int) {
	for i := range count {
		if r.at/8 < len(r.data) {
			n |= int(r.data[r.at/8]>>(r.at%8)&1) << i
		}
		r.at++
	}
	return n
}

func (r *bitReader) skipLengths(entries int) {
	const lengthBits = 5
	if ordered := r.read(1) == 1; ordered {
		for r.at += lengthBits; entries > 0 && r.at/8 < len(r.data); {
			entries -= r.read(bits.Len(uint(entries)))
		}
		return
	}
	sparse := r.read(1) == 1
	for range entries {
		if !sparse || r.read(1) == 1 {
			r.at += lengthBits
		}
	}
}
