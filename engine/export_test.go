package engine_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/files"
	"github.com/pitlane/pitlane/engine/testdata/inside"
)

func TestExportWritesTheWorldAsItIsNow(t *testing.T) {
	g := play(t, `{'name': 'N', 'typo': 1, 'entities': {
		'Gone': {'components': {'Fuse': {'seconds': 0.1}}},
		'A': {'tags': ['t'], 'components': {'Fuse': {'seconds': 2}, 'BoxDebugger': {}, 'Bx': {}, 'Box': {'speed': 0.1, 'paint': {'alpha': 0.123456789}}}},
		'P': {'components': {'Box': {'speed': 1}, 'Crate': {'size': 3}}}}}`, 30)
	same(t, 2, len(g.Diagnostics()))
	ok(t)(g.Emit("test.take", text(`{'pool': 'P'}`)))
	ok(t)(g.Spawn("S", text(`{'components': {'Fuse': {'next': 'P-2'}}}`)))
	ok(t)(g.Step(1))
	hash := g.Hash()

	exported, err := g.ExportScene()
	ok(t)(err)
	same(t, string(text(`{
  'name': 'N',
  'entities': {
    'A': {
      'tags': ['t'],
      'components': {
        'Fuse': { 'seconds': 1.483333 },
        'BoxDebugger': {},
        'Box': {
          'at': [3.1, 0, 0],
          'speed': 0.1,
          'paint': { 'alpha': 0.123456789 }
        }
      }
    },
    'P': {
      'components': {
        'Box': { 'speed': 1 },
        'Crate': { 'size': 3 }
      }
    },
    'P-2-live': {
      'components': {
        'Box': { 'at': [1, 0, 0], 'speed': 1 }
      }
    },
    'S': {
      'components': {
        'Fuse': { 'seconds': 0.983333, 'next': 'P-2-live' }
      }
    }
  }
}
`)), exported)
	same(t, hash, g.Hash())
	same(t, nil, engine.Check(registry, []byte(exported)))
}

func TestAStoppedGameExportsItsPools(t *testing.T) {
	g := play(t, `{'P': {'components': {'Crate': {}}}}`, 0)
	ok(t)(g.Internal(inside.Key).Stop())
	exported, _ := g.ExportScene()
	same(t, string(text("{\n  'P': {\n    'components': {\n      'Crate': {}\n    }\n  }\n}\n")), exported)
}

func TestEveryShippedSceneExportsInPlayAndLoadsAgainAsItWas(t *testing.T) {
	names, _ := filepath.Glob("../scenes/*.json")
	if len(names) == 0 {
		t.Fatal("no scenes")
	}
	builtIn := components.Registry()
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			source, err := os.ReadFile(name)
			ok(t)(err)
			g := engine.New(builtIn)
			g.ReadFile = files.In(os.DirFS("../scenes"), ".")
			ok(t)(g.Load(source))
			ok(t)(g.Step(100))
			exported, err := g.ExportScene()
			ok(t)(err)
			warnings, err := g.Load([]byte(exported))
			ok(t)(err)
			same(t, nil, warnings)
			again, err := g.ExportScene()
			ok(t)(err)
			same(t, exported, again)
		})
	}
}
