package schema

import (
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

// DidYouMean suggests the known name closest to an unknown one, or returns "" if none is close.
func DidYouMean(unknown string, known []string) string {
	if suggestion := nearest(unknown, known, max(1, len(unknown)/3)); suggestion != "" {
		return suggestion
	}
	const shortestPart = 4
	for _, name := range known {
		if len(unknown) >= shortestPart && strings.Contains(strings.ToLower(name), strings.ToLower(unknown)) {
			return meant(name)
		}
	}
	return ""
}

// LikelyTypo is a stricter [DidYouMean], for places where unknown names are otherwise welcome.
func LikelyTypo(unknown string, known []string) string {
	const shortestWithTypos, shortestWithPlural = 6, 3
	for _, name := range known {
		if (unknown == name+"s" || name == unknown+"s") && len(name) >= shortestWithPlural {
			return meant(name)
		}
	}
	if len(unknown) < shortestWithTypos {
		return nearest(unknown, known, 0)
	}
	return nearest(unknown, known, 1)
}

// SuggestProp says what to write in place of a prop that the object does not have.
func (t *Type) SuggestProp(unknown string) string {
	names := t.PropNames()
	if suggestion := DidYouMean(unknown, names); suggestion != "" {
		return suggestion
	}
	for _, prop := range t.Props {
		if prop.Name == unknown {
			return meant(prop.Path)
		}
	}
	if names == nil {
		return "it takes no props"
	}
	return "its props are " + strings.Join(names, ", ")
}

func meant(name string) string { return "did you mean " + jsontree.Quote(name) + "?" }

func nearest(unknown string, known []string, allowed int) string {
	const longestName = 64
	best := ""
	for _, name := range known {
		if len(unknown) > longestName || max(len(name)-len(unknown), len(unknown)-len(name)) > allowed {
			continue
		}
		if distance := editDistance(strings.ToLower(unknown), strings.ToLower(name)); distance <= allowed {
			best, allowed = meant(name), distance-1
		}
	}
	return best
}

// editDistance counts the insertions, deletions, replacements and swaps that turn a into b.
func editDistance(a, b string) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, previous, row = previous, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			row[j] = min(previous[j], row[j-1], previous[j-1]) + 1
			if a[i-1] == b[j-1] {
				row[j] = min(row[j], previous[j-1])
			}
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
