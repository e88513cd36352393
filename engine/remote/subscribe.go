package remote

import (
	"slices"
	"strings"
)

// subscribe replaces the patterns. It drops each that another covers, so that no event is sent twice.
func (s *Session) subscribe(patterns []string) {
	for _, off := range s.unsubscribe {
		off()
	}
	s.unsubscribe = nil
	patterns = slices.Compact(slices.Sorted(slices.Values(patterns)))
	for _, pattern := range patterns {
		if !slices.ContainsFunc(patterns, func(other string) bool { return covers(other, pattern) }) {
			s.unsubscribe = append(s.unsubscribe, s.game.On(pattern, s.post))
		}
	}
}

func covers(wide, narrow string) bool {
	isWildcard := wide == "*" || strings.HasSuffix(wide, ".*")
	return isWildcard && wide != narrow && narrow != "tick" && strings.HasPrefix(narrow, wide[:len(wide)-1])
}

func (s *Session) post(name string, data []byte) {
	out := &s.outbox
	out.Object(func() {
		out.Key("event").Text(name)
		out.Key("tick").Int(s.game.Tick())
		out.Key("data").Raw(string(data))
	})
}
