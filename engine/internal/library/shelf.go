package library

// Entry is a file under the name that a scene has for it. It changes only in [Shelf.Update].
type Entry struct {
	Content
	Kind, Src string
	// Refused is why a later version was not taken. The last good one stays.
	Refused error
	// Previous is the version or the failure that Content replaced, or nil if it is the first.
	Previous *Content

	file  key
	seen  *Content
	taken *Content // Content, even while a retry has emptied that
}

// Arrived reports whether the file is here, or has failed.
func (e *Entry) Arrived() bool { return e.seen != nil }

// Problem returns what is wrong with the file's newest version, if anything.
func (e *Entry) Problem() error {
	if e.Refused != nil {
		return e.Refused
	}
	return e.Err
}

// Shelf is the files that one scene has asked for.
type Shelf struct {
	library *Library
	base    string
	named   map[key]*Entry
	entries []*Entry
	changes int // the library's count at the last update, or -1 after a new request
	waiting bool
	// Announcing is set while listeners hear of arrivals. A retry from one of them would never end, so it is ignored.
	Announcing bool
}

// Shelf returns an empty shelf for a scene at the URL base, which may be empty.
func (l *Library) Shelf(base string) *Shelf {
	return &Shelf{library: l, base: base, named: map[key]*Entry{}, changes: -1}
}

// Find returns the entry for a name, or nil if nothing has asked for it.
func (s *Shelf) Find(kind, src string) *Entry { return s.named[key{kind, src}] }

// Ask returns the entry for a name. A new one is empty until an update.
func (s *Shelf) Ask(kind, src string) *Entry {
	entry := s.Find(kind, src)
	if entry == nil {
		entry = &Entry{Kind: kind, Src: src, file: key{kind, Resolve(s.base, src)}}
		s.named[key{kind, src}], s.entries, s.changes = entry, append(s.entries, entry), -1
	}
	return entry
}

// Retry has the files of that name that failed read again. Until then they have not arrived.
func (s *Shelf) Retry(src string) {
	for _, entry := range s.entries {
		if f := s.library.files[entry.file]; f != nil && entry.Src == src && entry.Err != nil && !s.Announcing {
			for _, source := range f.sources {
				s.library.forget(source)
			}
			entry.Content, entry.seen, s.changes = Content{}, nil, -1
		}
	}
}

// Entries returns every entry, in the order of asking.
func (s *Shelf) Entries() []*Entry { return s.entries }

// Base returns the URL that names are resolved against.
func (s *Shelf) Base() string { return s.base }

// Rebase says that the scene has moved. Its names then stand for the files beside it there.
func (s *Shelf) Rebase(base string) {
	s.base, s.changes = base, -1
	for _, entry := range s.entries {
		entry.file.name = Resolve(base, entry.Src)
	}
}

// Due reports whether an update may find anything.
func (s *Shelf) Due() bool { return s.changes != s.library.changes }

// Waiting reports whether the last update left a file on its way.
func (s *Shelf) Waiting() bool { return s.waiting }

// Update reads what has been asked for, and returns the entries with a first or new version, a failure or a refusal.
func (s *Shelf) Update() (changed []*Entry) {
	s.changes, s.waiting = s.library.changes, false
	for _, entry := range s.entries {
		content := s.library.content(entry.file)
		if content == nil {
			s.waiting = true
			continue
		}
		same := content == entry.seen || content.Err != nil && entry.Problem() != nil && content.Err.Error() == entry.Problem().Error()
		if entry.seen = content; same {
			continue
		}
		if content.Err != nil && entry.Data != nil {
			entry.Refused = content.Err
		} else {
			entry.Content, entry.Refused = *content, nil
			entry.Previous, entry.taken = entry.taken, content
		}
		changed = append(changed, entry)
	}
	return changed
}
