package studio

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/model"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/state"
)

const (
	publicationVersion = 1
	maxAlias           = 128
	maxPublishReceipts = 128
	maxThumbnail       = 256 << 10
	thumbnailStart     = "data:image/png;base64,"
)

// Store keeps published models by alias. An alias is a relative path with no part that starts with a dot.
type Store interface {
	// Read returns the published source, or nil if there is none.
	Read(alias string) ([]byte, error)
	// Write stores a source and its GLB, both or neither. It returns false unless the alias is still at revision:
	// the first 16 bytes of the SHA-256 of what Read gave, in hex, or "" for none.
	Write(alias, revision string, source, glb []byte) (bool, error)
}

// version is what an alias holds. The zero version is "absent".
type version struct{ assetID, revision string }

// publication is a published source's header, and the version that its bytes make.
type publication struct {
	version
	alias, title string
	request      string // the digest of the call that wrote it, if that had a request id
	thumbnail    string // a PNG's data URL, if any
}

type publishRequest struct {
	id, title, alias string
	expected         model.Head
	expectedAlias    version
	thumbnail        string // no part of the digest, since a retry draws it again
}

type publishReceipt struct {
	id string
	publication
	head     model.Head
	warnings []model.Finding
}

// aliasConflict is a refusal that also says what the alias holds now.
type aliasConflict struct {
	refusal *model.Error
	actual  version
}

func (c *aliasConflict) Error() string { return c.refusal.Error() }
func (c *aliasConflict) Unwrap() error { return c.refusal }

func (s *Studio) publish(f *args.Fields) action {
	request := publishRequest{
		title:         f.Need("title").Name(),
		alias:         readAlias(f.Need("alias")),
		expected:      readHead(f.Need("expected")),
		expectedAlias: readVersion(f.Need("expected_alias")),
	}
	if id, ok := f.Maybe("request_id"); ok {
		request.id = id.Name()
	}
	if thumbnail, ok := f.Maybe("thumbnail"); ok && !thumbnail.Null() {
		if request.thumbnail = strings.Clone(thumbnail.Text()); !isThumbnail(request.thumbnail) {
			thumbnail.Want("null, or a PNG as a base64 data URL of at most 256 KiB")
		}
	}
	return func(d *document) ([]byte, error) {
		if i := slices.IndexFunc(d.published, func(r publishReceipt) bool { return r.id == request.id }); i >= 0 {
			if d.published[i].request != request.digest() {
				return nil, refuse(args.RequestIDReused, "request_id", "this id has published with other arguments; choose a new one")
			}
			return d.published[i].reply(d, true), nil
		}
		published, replayed, err := s.commit(d, request)
		if err != nil {
			return nil, err
		}
		receipt := publishReceipt{id: request.id, publication: published, head: request.expected}
		if d.Head() == request.expected {
			receipt.warnings = d.Check().Warnings
		}
		if request.id != "" {
			d.published = append(d.published[max(len(d.published)+1-maxPublishReceipts, 0):], receipt)
		}
		return receipt.reply(d, replayed), nil
	}
}

// commit writes the document to the store, unless this very request has done so and its answer was lost.
func (s *Studio) commit(d *document, request publishRequest) (published publication, replayed bool, err error) {
	current, _, err := s.read(request.alias)
	if err != nil {
		return published, false, err
	}
	if request.id != "" && current.request == request.digest() {
		return current, true, nil
	}
	if err := d.Expect(request.expected); err != nil {
		return published, false, err
	}
	if current.version != request.expectedAlias {
		return published, false, conflictWith(current)
	}
	glb, err := d.GLB()
	if err != nil {
		return published, false, err
	}
	published = publication{alias: request.alias, title: request.title, request: request.digest(), thumbnail: request.thumbnail}
	source := published.stamp(d.PublishedSource())
	written, err := s.store.Write(request.alias, current.revision, source, glb)
	if err != nil {
		return published, false, refuse(storage, "alias", "%s cannot be written: %v", request.alias, err)
	}
	if !written { // someone else came first
		if current, _, err = s.read(request.alias); err == nil {
			err = conflictWith(current)
		}
		return published, false, err
	}
	published.version = versionOf(request.alias, source)
	return published, false, nil
}

func (s *Studio) reopen(alias string) (*model.Document, *publication, error) {
	published, source, err := s.read(alias)
	if err != nil {
		return nil, nil, err
	}
	if source == nil {
		return nil, nil, refuse(missingAlias, "alias", "nothing is published as %s", alias)
	}
	d, err := model.Read(source)
	return d, &published, err
}

// read takes any file at the alias, so that one written by hand is seen as a conflict and not overwritten.
func (s *Studio) read(alias string) (publication, []byte, error) {
	published := publication{alias: alias}
	source, err := s.store.Read(alias)
	if err != nil {
		return published, nil, refuse(storage, "alias", "%s cannot be read: %v", alias, err)
	}
	if source == nil {
		return published, nil, nil
	}
	published.version = versionOf(alias, source)
	if root, syntax := jsontree.Parse(jsontree.FromUTF16(string(source), len(source))); syntax == nil {
		header := root.Get("publication")
		if number, _ := header.Get("version").Float(); number == publicationVersion {
			published.title, published.request = strings.Clone(header.Get("title").Text()), strings.Clone(header.Get("request").Text())
			if thumbnail := header.Get("thumbnail").Text(); isThumbnail(thumbnail) {
				published.thumbnail = strings.Clone(thumbnail)
			}
		}
	}
	return published, source, nil
}

// stamp puts the header into a source, as its first member.
func (p publication) stamp(source []byte) []byte {
	header := object(func(w state.Writer) {
		w.Key("version").Int(publicationVersion)
		w.Key("title").Text(p.title)
		w.Key("request").Name(p.request)
		if p.thumbnail != "" {
			w.Key("thumbnail").Text(p.thumbnail)
		}
	})
	before, members, _ := bytes.Cut(source, []byte("{"))
	return slices.Concat(before, []byte("{\n  \"publication\": "), header, []byte(","), members)
}

func (p publication) write(w state.Writer) {
	w.Key("alias").Text(p.alias)
	w.Key("reference").Text("model:" + p.alias)
	w.Key("title").Text(p.title)
	w.Key("asset_id").Text(p.assetID)
	w.Key("revision").Text(p.revision)
	w.Key("thumbnail").Name(p.thumbnail)
}

func isThumbnail(url string) bool {
	encoded, ok := strings.CutPrefix(url, thumbnailStart)
	if !ok || len(url) > maxThumbnail {
		return false
	}
	image, err := base64.StdEncoding.DecodeString(encoded)
	return err == nil && bytes.HasPrefix(image, []byte("\x89PNG\r\n\x1a\n"))
}

func (r publishReceipt) reply(d *document, replayed bool) []byte {
	return d.reply(func(w state.Writer) {
		r.write(w)
		w.Key("placeable_now").Bool(true)
		writeHead(w.Key("head"), r.head)
		w.Key("replayed").Bool(replayed)
		writeFindings(w.Key("warnings"), r.warnings)
	})
}

func (r publishRequest) digest() string {
	if r.id == "" {
		return ""
	}
	return shortHash(fmt.Appendf(nil, "%q %q %q %d %s %q %q",
		r.id, r.title, r.alias, r.expected.Generation, r.expected.Content, r.expectedAlias.assetID, r.expectedAlias.revision))
}

func conflictWith(current publication) error {
	if current.version == (version{}) {
		return &aliasConflict{refusal: refuse(conflict, "expected_alias", `nothing is published as %s; expect "absent"`, current.alias)}
	}
	refusal := refuse(conflict, "expected_alias", `%s is at {"asset_id": %q, "revision": %q}; expect that to replace it`,
		current.alias, current.assetID, current.revision)
	return &aliasConflict{refusal, current.version}
}

func versionOf(alias string, source []byte) version {
	return version{assetID: shortHash([]byte(alias)), revision: shortHash(source)}
}

func shortHash(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:16])
}

func (v version) write(w state.Writer) {
	if v == (version{}) {
		w.Text("absent")
		return
	}
	w.Object(func() {
		w.Key("asset_id").Text(v.assetID)
		w.Key("revision").Text(v.revision)
	})
}

func readVersion(v args.Value) version {
	if v.Node().Kind() == jsontree.Object {
		f := v.Object()
		return version{assetID: f.Need("asset_id").Name(), revision: f.Need("revision").Name()}
	}
	if v.Node().Text() != "absent" {
		v.Want(`"absent" or {asset_id, revision}`)
	}
	return version{}
}

// readAlias takes only what is safe as a file's path and as a URL's, and what a built site includes.
func readAlias(v args.Value) string {
	alias := v.Text()
	if len(alias) > maxAlias {
		v.Fail(args.Invalid, "must be at most %d bytes long, not %d", maxAlias, len(alias))
	}
	isForeign := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
	}
	for part := range strings.SplitSeq(alias, "/") {
		if part == "" || part[0] == '.' || part == "node_modules" || strings.ContainsFunc(part, isForeign) {
			v.Want(`a path such as "gen/models/chair", of letters, digits, "-", "_" and ".", with no part that starts with a dot`)
			break
		}
	}
	return alias
}
