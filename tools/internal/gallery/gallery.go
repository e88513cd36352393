// Package gallery finds the scenes, models and pages in a folder. Its Index is served as /scenes.json.
package gallery

import (
	"html"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pitlane/pitlane/tools/internal/folder"
	"github.com/pitlane/pitlane/tools/internal/models"
	"github.com/pitlane/pitlane/tools/internal/plaintext"
)

const (
	indexVersion = 1
	// readLimit keeps the index quick. A longer file is judged by its start, and has no title.
	readLimit = 4 << 20
	// coverMark comes before the extension of a scene's picture: level.cover.png is that of level.json.
	coverMark = ".cover"
)

// Index lists a folder's scenes, pages, model sources and assets, each in lexical order.
type Index struct {
	Version int     `json:"version"`
	Scenes  []Scene `json:"scenes"`
	Pages   []Page  `json:"pages"`
	Models  []Model `json:"models,omitempty"`
	Assets  []Asset `json:"assets,omitempty"`
}

// Scene is a JSON file that is meant as a scene. It may have errors.
type Scene struct {
	File     string `json:"file"`
	Bytes    int64  `json:"bytes"`
	Title    string `json:"title,omitempty"`
	Subtitle string `json:"subtitle,omitempty"`
	// Cover is the file of its picture, if it has one.
	Cover string `json:"cover,omitempty"`
	// Components are the names used. Those that the fewest scenes share come first, since they say most about this one.
	Components []string `json:"components,omitempty"`
	Entities   int      `json:"entities"`
}

// Page is an HTML file.
type Page struct {
	File  string `json:"file"`
	Title string `json:"title,omitempty"`
}

// Model is a JSON file that is meant as a model source. It may have errors.
type Model struct {
	File string `json:"file"`
}

// Asset is a file that a prop can name. Its Kind, which is model, image or sound, is judged by its name alone.
type Asset struct {
	File string `json:"file"`
	Kind string `json:"kind"`
}

var titleElement = regexp.MustCompile(`(?is)<title[^>]*>(.*?)</title>`)

// Read indexes the folder as it is now.
func Read(files folder.Folder) Index {
	index := Index{Version: indexVersion, Scenes: []Scene{}, Pages: []Page{}}
	covers := map[string]string{}
	for _, name := range files.Names() {
		switch strings.ToLower(path.Ext(name)) {
		case ".json":
			if start, size, err := readStart(files, name); err == nil && !strings.HasSuffix(name, ".schema.json") {
				if models.IsSource(name, start) {
					index.Models = append(index.Models, Model{File: name})
				} else if scene, ok := summarise(start); ok {
					scene.File, scene.Bytes = name, size
					index.Scenes = append(index.Scenes, scene)
				}
			}
		case ".glb", ".gltf":
			if !strings.HasSuffix(strings.ToLower(name), ".json"+models.Compiled) {
				index.Assets = append(index.Assets, Asset{name, "model"})
			}
		case ".png", ".jpg", ".jpeg", ".webp":
			if scene, isCover := strings.CutSuffix(withoutExtension(name), coverMark); isCover {
				covers[scene] = name
			}
			index.Assets = append(index.Assets, Asset{name, "image"})
		case ".mp3", ".ogg", ".wav", ".m4a", ".flac", ".opus":
			index.Assets = append(index.Assets, Asset{name, "sound"})
		case ".html", ".htm":
			if start, _, err := readStart(files, name); err == nil {
				page := Page{File: name}
				if title := titleElement.FindSubmatch(plaintext.UTF8(start)); title != nil {
					page.Title = strings.TrimSpace(html.UnescapeString(string(title[1])))
				}
				index.Pages = append(index.Pages, page)
			}
		}
	}
	scenesUsing := map[string]int{}
	for _, scene := range index.Scenes {
		for _, name := range scene.Components {
			scenesUsing[name]++
		}
	}
	for i, scene := range index.Scenes {
		index.Scenes[i].Cover = covers[withoutExtension(scene.File)]
		slices.SortStableFunc(scene.Components, func(a, b string) int { return scenesUsing[a] - scenesUsing[b] })
	}
	return index
}

func withoutExtension(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

func readStart(files folder.Folder, name string) (start []byte, size int64, err error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, 0, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, 0, err
	}
	start, err = io.ReadAll(io.LimitReader(file, readLimit))
	return start, info.Size(), err
}
