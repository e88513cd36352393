package desktop

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pitlane/pitlane/engine/scene"
)

var (
	plain = color.RGBA{0xf2, 0xf4, 0xf8, 0xff}
	faint = color.RGBA{0xb4, 0xba, 0xc8, 0xff}
	red   = color.RGBA{0xff, 0x85, 0x85, 0xff}
	amber = color.RGBA{0xff, 0xcf, 0x70, 0xff}
)

type line struct {
	text  string
	color color.RGBA
}

func legendLines(controls []control) (lines []line) {
	widest := 0
	for _, c := range controls {
		widest = max(widest, utf8.RuneCountInString(c.Key))
	}
	for i, c := range controls {
		tone := plain
		if i >= len(controls)-len(windowKeys) {
			tone = faint
		}
		lines = append(lines, line{fmt.Sprintf("%-*s  %s", widest, c.Key, c.Label), tone})
	}
	return lines
}

// problemLines tells of the gravest kind of problem that there is.
func problemLines(file, fault string, refused, warnings []scene.Diagnostic) (lines []line) {
	const most = 3
	listed := warnings
	switch {
	case refused != nil:
		lines = []line{{"The save was not applied. The last good scene plays on.", red}}
		listed = slices.DeleteFunc(slices.Clone(refused), func(d scene.Diagnostic) bool { return d.Severity != "error" })
	case fault != "":
		first, _, _ := strings.Cut(fault, "\n")
		return []line{{"The game failed. F5 restarts it.", red}, {first, plain}}
	case len(warnings) > 0:
		lines = []line{{"The scene has warnings. Esc dismisses them.", amber}}
	}
	for _, d := range listed[:min(most, len(listed))] {
		lines = append(lines, line{d.Format(file), plain})
		if excerpt := strings.TrimSpace(d.Excerpt); excerpt != "" {
			lines = append(lines, line{"  " + excerpt, faint})
		}
	}
	if len(listed) > most {
		lines = append(lines, line{fmt.Sprintf("%d more are in the terminal.", len(listed)-most), faint})
	}
	return lines
}

// wrap breaks lines to a number of columns, at a space where there is one, and stops at a number of rows.
func wrap(lines []line, columns, rows int) (wrapped []line) {
	printable := func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}
	for _, l := range lines {
		for rest := []rune(strings.Map(printable, l.text)); len(rest) > 0 && len(wrapped) < rows; {
			end := min(columns, len(rest))
			for space := end; end < len(rest) && space > columns/2; space-- {
				if rest[space-1] == ' ' {
					end = space
					break
				}
			}
			wrapped, rest = append(wrapped, line{string(rest[:end]), l.color}), rest[end:]
		}
	}
	return wrapped
}
