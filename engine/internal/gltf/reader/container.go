package reader

import (
	"encoding/base64"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

// little reads an unsigned integer, lowest byte first.
func little(b []byte) (n int) {
	for i, digit := range b {
		n |= int(digit) << (8 * i)
	}
	return n
}

// head returns enough of the start of a file to tell its kind.
func head(data []byte) string {
	return strings.TrimLeft(string(data[:min(len(data), 256)]), "\uFEFF \t\r\n")
}

// refuseStandIn refuses what servers and checkouts give in place of a file.
func refuseStandIn(data []byte, subject string) {
	switch start := head(data); {
	case len(data) == 0:
		refuse("%s is empty", subject)
	case len(data) > maxBytes:
		refuse("%s has %d bytes, over the limit of 128 MiB", subject, len(data))
	case strings.HasPrefix(start, "<!") || strings.HasPrefix(start, "<html"):
		refuse("%s is an HTML page; the server may have sent its error page, so check the address", subject)
	case strings.HasPrefix(start, "version https://git-lfs"):
		refuse("%s is a Git LFS pointer; run git lfs pull", subject)
	}
}

// unpack returns the JSON of a file and, for a GLB, its binary chunk.
func unpack(data []byte) (text string, binary []byte) {
	const header, chunkHeader = 12, 8
	refuseStandIn(data, "the file")
	if strings.HasPrefix(head(data), "{") {
		return string(data), nil
	}
	if string(data[:min(len(data), 4)]) != "glTF" {
		refuse("the file is neither GLB nor glTF: it starts with %q", string(data[:min(len(data), header)]))
	}
	if len(data) < header {
		refuse("GLB header: the file is cut off after %d bytes", len(data))
	}
	if version := little(data[4:8]); version != 2 {
		refuse("GLB header: version %d is not supported; export as glTF 2.0", version)
	}
	length := little(data[8:header])
	if length > len(data) {
		refuse("GLB header: it promises %d bytes, but the file has %d; it may be cut off", length, len(data))
	}
	for chunk, at := 0, header; chunk < 2 && at+chunkHeader <= length; chunk++ {
		size, kind := little(data[at:at+4]), string(data[at+4:at+chunkHeader])
		if at += chunkHeader; size > length-at {
			refuse("GLB chunk %d: it promises %d bytes, but %d are left", chunk, size, length-at)
		}
		if kind == "JSON" && chunk == 0 {
			text = strings.TrimRight(string(data[at:at+size]), "\x00") // some exporters pad with zeros
		} else if kind == "BIN\x00" {
			binary = data[at : at+size]
		}
		at += size
	}
	if text == "" {
		refuse("GLB chunk 0: there is no JSON")
	}
	return text, binary
}

// fetch returns the bytes at the URI of a buffer or an image.
func (f *file) fetch(entry node) []byte {
	uri := f.get(entry, "uri").Text()
	if uri == "" {
		f.fail(entry, "uri", "expected the address of a file, found %s", f.get(entry, "uri").Describe())
	}
	if strings.HasPrefix(uri, "data:") {
		_, encoded, found := strings.Cut(uri, ";base64,")
		data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
		if !found || err != nil {
			f.fail(entry, "uri", "the data: URI is not valid base64")
		}
		return data
	}
	data, known := f.fetched[uri]
	if known {
		return data
	}
	name := jsontree.Quote(jsontree.Shorten(uri))
	if f.external == nil {
		f.fail(entry, "uri", "%s is outside the file, and cannot be fetched from here", name)
	}
	f.spend(new(int), len(f.fetched)+1, maxFiles, entry, "files")
	data, err := f.external(uri)
	if err != nil {
		f.fail(entry, "uri", "cannot load %s: %v", name, err)
	}
	refuseStandIn(data, f.place(entry)[1:]+".uri: "+name)
	f.spend(&f.spent.bytes, len(data), maxBytes, entry, "bytes (128 MiB)")
	f.fetched[uri] = data
	return data
}

func readBuffer(f *file, entry node) any {
	data := f.binary
	if data == nil || entry != f.buffers.entries[0] || f.get(entry, "uri").Given() {
		data = f.fetch(entry)
	}
	length := f.whole(entry, "byteLength", required)
	if length > len(data) {
		f.fail(entry, "byteLength", "it promises %d bytes, but there are %d", length, len(data))
	}
	return data[:length]
}

// view returns the bytes of the buffer view that owner names, and its stride, which is 0 if it has none.
func (f *file) view(owner node) (data []byte, stride int) {
	entry, _ := f.refer(&f.views, owner, "bufferView")
	data = f.once(&f.buffers, entry, "buffer", readBuffer).([]byte)
	start := f.whole(entry, "byteOffset", 0)
	end := start + f.whole(entry, "byteLength", required)
	if end > len(data) {
		f.fail(entry, "", "it ends at byte %d, but its buffer has %d", end, len(data))
	}
	return data[start:end:end], int(f.number(entry, "byteStride", 0, 0, 252))
}
