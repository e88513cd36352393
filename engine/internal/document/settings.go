package document

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// Settings is the keys of a wrapped scene beside "entities".
type Settings struct {
	Name       string    `help:"The scene's name."`
	GameTitle  string    `help:"The title of the game, for the gallery, the player page and screen readers."`
	SceneTitle string    `help:"A line under the title in the gallery."`
	ClearColor []float64 `range:"0..1" help:"The background: red, green, blue and optionally alpha."` // nil when absent
	Controls   []Control `help:"The key legend. When absent, each \"word (keys)\" in sceneTitle gives a row."`
}

// Control is a row of the key legend.
type Control struct {
	Key   string `help:"The keys, as the player reads them."`
	Label string `help:"What they do."`
}

var (
	settingsType = schema.For[Settings]()
	// silentKeys are the keys of a wrapped scene that are neither settings nor mistakes.
	silentKeys = []string{"entities", schemaKey, "worldEntity", "guide", "components", "systems", "config"}
)

// wrapper decodes a wrapped scene, all but its entities.
func (d *decoder) wrapper(root jsontree.Node) *Settings {
	settings := &Settings{}
	root.OwnRepeatedKeys(d.repeated)
	for key, value := range root.Members() {
		name := key.Text()
		if name == "entities" || !d.unique(value) {
			continue
		}
		if field := settingsType.Field(name); field != nil {
			d.proofread(value)
			d.DecodeField(field, value, reflect.ValueOf(settings).Elem())
		} else if !slices.Contains(silentKeys, name) && !d.Full() {
			suggestion := suggestSetting(name)
			if isEntity(value) {
				suggestion = `move this entity into "entities"`
			}
			d.Warn(key, "a scene has no setting "+quote(name), suggestion)
		}
	}
	if color := root.Get("clearColor"); color.Kind() == jsontree.Array && color.Len() != 3 && color.Len() != 4 {
		d.Fail(color, "clearColor must be [r, g, b] or [r, g, b, a], not "+color.Describe(), "write three or four numbers from 0 to 1")
	}
	if !root.Get("controls").Given() {
		settings.Controls = controlsIn(settings.SceneTitle)
	}
	return settings
}

func suggestSetting(unknown string) string {
	names := settingsType.PropNames()
	if suggestion := schema.DidYouMean(unknown, names); suggestion != "" {
		return suggestion
	}
	return "the settings are " + strings.Join(names, ", ")
}

// controlsIn makes a row of each "word (keys)" in a title.
func controlsIn(title string) (controls []Control) {
	for {
		before, rest, _ := strings.Cut(title, "(")
		keys, after, closed := strings.Cut(rest, ")")
		if title = after; !closed {
			return controls
		}
		before, keys = strings.TrimSpace(before), strings.TrimSpace(keys)
		word := before[len(strings.TrimRightFunc(before, func(r rune) bool {
			return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-'
		})):]
		if verb, rest, found := strings.Cut(keys, " "); found && slices.Contains([]string{"hold", "press", "panel", "key"}, strings.ToLower(verb)) {
			keys = strings.TrimSpace(rest)
		}
		if first, size := utf8.DecodeRuneInString(word); word != "" && keys != "" {
			controls = append(controls, Control{keys, string(unicode.ToUpper(first)) + word[size:]})
		}
	}
}

// WrittenSettings returns the settings that the text gives, as a JSON object. It does not read the entities.
func (d *Document) WrittenSettings() string {
	root, _ := jsontree.Parse(d.head + d.tail)
	var out jsontree.Writer
	out.Object(func() {
		for _, name := range settingsType.PropNames() {
			if value := root.Get(name); value.Given() {
				out.Key(name).Node(value)
			}
		}
	})
	return string(out.Bytes)
}

// setting changes one key of the wrapper. The head and the tail are JSON without the segments
// between them, so this does not read the entities.
func (b *batch) setting(op jsontree.Node) error {
	name, value := op.Get("name").Text(), op.Get("value")
	b.reread += len(b.head) + len(b.tail)
	if err := b.checkSetting(name, value); err != nil || !b.wrapped && !value.Given() {
		return err
	}
	if !b.wrapped {
		if err := b.wrap(); err != nil {
			return err
		}
	}
	text := b.head + b.tail
	root, _ := jsontree.Parse(text)
	var splices []jsontree.Splice
	switch old := root.Get(name); {
	case !value.Given():
		splices = jsontree.Delete(root, func(key string) bool { return key == name })
	case old.Kind() != jsontree.Missing:
		splices = b.style.Update(old, value)
	default:
		splices = append(splices, b.style.Insert(root, root.Get("entities"), jsontree.Member{Key: name, Value: value}))
	}
	text = jsontree.Apply(text, splices)
	root, err := jsontree.Parse(text)
	if err != nil {
		return err
	}
	d := decoder{catalog: b.catalog}
	b.settings = d.wrapper(root)
	cut := root.Get("entities").Start() + 1
	b.setEnds(text[:cut], text[cut:])
	return nil
}

// checkSetting refuses an unknown setting or an invalid value. An unknown one that is written may be removed.
func (b *batch) checkSetting(name string, value jsontree.Node) error {
	if settingsType.Field(name) == nil {
		root, _ := jsontree.Parse(b.head + b.tail)
		if value.Given() || name == "entities" || root.Get(name).Kind() == jsontree.Missing {
			return errors.New("a scene has no setting " + quote(name) + "; " + suggestSetting(name))
		}
	}
	if !value.Given() {
		return nil
	}
	alone, err := jsontree.Parse("{" + jsontree.Quote(name) + ":" + value.Compact() + "}")
	if err != nil {
		return err
	}
	d := decoder{catalog: b.catalog}
	d.wrapper(alone)
	return d.Err()
}

// wrap moves the entities of a bare scene under "entities", one level further in.
func (b *batch) wrap() error {
	before, after := b.head, b.tail[strings.IndexByte(b.tail, '}'):]
	opening, closing := b.style.LineEnd+b.style.Indent, b.style.LineEnd
	if b.last != b.ring && !strings.Contains(b.Text()[len(before):b.size-len(after)], "\n") {
		opening, closing = " ", " "
	}
	before += opening
	for s := range b.segments() {
		if s.entity == nil && s.member != "" {
			before += s.member + "," + opening // editors look for $schema at the top level
			b.cut(s)
			break
		}
	}
	var out strings.Builder
	out.WriteString(before + `"entities": `)
	indent := ""
	for line := range strings.Lines(b.Text()[len(b.head)-1 : b.size-len(after)+1]) {
		if strings.Trim(line, blank) != "" {
			out.WriteString(indent)
		}
		out.WriteString(line)
		indent = b.style.Indent
	}
	b.referrers = nil
	_, err := b.replaceText(out.String() + closing + after)
	return err
}
