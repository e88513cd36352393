package recording

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestMentionsEqualsContains(t *testing.T) {
	const phrase = `"` + format + `"`
	random := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		text := ""
		for range random.IntN(6) {
			cut := random.IntN(len(phrase) + 1)
			text += []string{phrase[:cut], phrase[cut:], strings.Repeat(" ", cut)}[random.IntN(3)]
		}
		if got := mentions(text, phrase); got != strings.Contains(text, phrase) {
			t.Fatalf("mentions(%q) = %v", text, got)
		}
	}
}
