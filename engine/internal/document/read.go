package document

import (
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/scene"
)

const (
	blank       = " \t\r\n"
	overSize    = "the scene is over the size limit of 64 MiB"
	overCount   = "the scene is over the limit of 500,000 entities, pool slots included"
	splitAdvice = "split it into smaller scenes"
)

// TextOf copies a scene's bytes, unless they are over the size limit: all that reads a scene refuses those and keeps
// no part of them.
func TextOf(bytes []byte) string {
	if len(bytes) > scene.MaxBytes {
		return jsontree.View(bytes)
	}
	return string(bytes)
}

// reader builds a document from a whole text.
type reader struct {
	decoder
	text     string
	doc      *Document
	previous *Document // lends its entities where their bytes are the same; may be nil
}

func read(c *Catalog, text string, previous *Document) (*Document, []scene.Diagnostic, error) {
	r := reader{decoder: decoder{catalog: c}, text: text, previous: previous}
	r.scene()
	diagnostics := diagnose(text, r.Problems)
	if r.Failed {
		return nil, diagnostics, &scene.Error{Diagnostics: diagnostics}
	}
	return r.doc, diagnostics, nil
}

func (r *reader) failAt(offset, length int, message, suggestion string) {
	r.Failed = true
	r.Problems = append(r.Problems, schema.Problem{Offset: offset, Length: length, Message: message, Suggestion: suggestion})
}

func (r *reader) scene() {
	if len(r.text) > scene.MaxBytes {
		r.failAt(0, 0, overSize, splitAdvice)
		return
	}
	root, err := jsontree.Parse(r.text)
	if err != nil {
		r.failAt(err.Offset, err.Length, err.Message, err.Suggestion)
		return
	}
	if root.Kind() != jsontree.Object {
		r.Fail(root, "a scene must be an object, not "+root.Describe(), "the smallest scene is {}")
		return
	}
	r.doc = &Document{catalog: r.catalog, text: r.text}
	r.doc.frame = frame{style: jsontree.DetectStyle(r.text), settings: &Settings{}, size: len(r.text)}
	entities := root
	if isWrapped(root) {
		entities, r.doc.wrapped = root.Get("entities"), true
		r.doc.settings = r.wrapper(root)
	}
	if count, fits := r.count(entities); fits {
		r.entities(entities, count)
		r.acrossEntities(entities)
	}
}

// count counts the members of the entity map, and refuses too many before any is decoded.
func (r *reader) count(entities jsontree.Node) (count int, fits bool) {
	room := MaxEntities
	for key := range entities.Members() {
		if count++; key.Text() == schemaKey && room == MaxEntities {
			room++
		}
		if count > room {
			r.Fail(key, overCount, splitAdvice)
			return count, false
		}
	}
	return count, true
}

// entities cuts the entity map into segments.
func (r *reader) entities(entities jsontree.Node, count int) {
	doc := r.doc
	all := make([]segment, 1, count+2) // with the ring, and comments at the end
	doc.byID, doc.ring = make(map[string]*segment, count), &all[0]
	at, schemas := entities.Start()+1, 0
	doc.head = r.text[:at]
	for key, value := range entities.Members() {
		if len(r.Problems) >= 2*schema.MaxProblems {
			break
		}
		end, comma := value.Trail()
		all = append(all, segment{content: content{
			lead: r.text[at:key.Start()], member: r.text[key.Start():value.End()], trail: r.text[value.End():end], comma: comma,
		}})
		at = end
		if key.Text() != schemaKey {
			r.member(&all[len(all)-1], key, value)
		} else if schemas++; r.unique(value) && schemas > 1 {
			r.repeated(key)
		}
	}
	doc.last = &all[len(all)-1]
	if comments := strings.TrimRight(r.text[at:entities.End()-1], blank); comments != "" {
		all = append(all, segment{content: content{lead: comments}})
		at += len(comments)
	}
	doc.tail = r.text[at:]
	for i := range all {
		next := &all[(i+1)%len(all)]
		all[i].next, next.prev = next, &all[i]
	}
}

func (r *reader) member(s *segment, key, value jsontree.Node) {
	id := key.Text()
	if id == "" {
		r.Fail(key, "an entity id cannot be empty", "give it a name")
	}
	if !r.doc.wrapped && r.misplacedSetting(id, value) {
		return
	}
	var old segment
	if r.previous != nil && r.previous.byID[id] != nil {
		old = *r.previous.byID[id]
	}
	if old.member == s.member && (!old.warned || r.Full()) {
		s.entity, s.warned = old.entity, old.warned
	} else {
		before := len(r.Problems)
		s.entity = r.authored(id, value).orSame(old.entity)
		s.warned = len(r.Problems) > before || r.Full()
	}
	known := len(r.doc.byID)
	if r.doc.byID[s.entity.ID] = s; len(r.doc.byID) == known {
		r.repeated(key)
	}
}

// misplacedSetting reports a member of a bare scene that was likely meant for a wrapped one.
func (r *reader) misplacedSetting(id string, value jsontree.Node) bool {
	switch {
	case value.Kind() == jsontree.Object:
		if value.Get("components").Given() || schema.LikelyTypo(id, []string{"entities"}) == "" {
			return false
		}
		r.Fail(value.Key(), "the entity "+quote(id)+` needs "components"`, `did you mean "entities"?`)
	case id == "entities":
		r.Fail(value, "entities must be an object, not "+value.Describe(), `write it as { "Id": { "components": { } } }`)
	case settingsType.Field(id) != nil:
		r.Fail(value.Key(), "the setting "+quote(id)+` needs an "entities" object beside it`, `put the entities inside "entities": { }`)
	default:
		return false
	}
	return true
}

func (r *reader) acrossEntities(entities jsontree.Node) {
	faults := r.doc.faults()
	for key, value := range entities.Members() {
		if len(faults) == 0 {
			return
		}
		r.report(faults[key.Text()], value)
		delete(faults, key.Text())
	}
}
