package jsontree

// Update turns old into value and touches only what differs, so that the comments, the order of keys
// and the spelling of numbers in the rest stay.
func (s Style) Update(old, value Node) []Splice {
	switch {
	case old.Kind() == Object && value.Kind() == Object:
		return s.updateObject(old, value)
	case old.Kind() == Array && value.Kind() == Array:
		return s.updateArray(old, value)
	case same(old, value):
		return nil
	}
	return []Splice{old.Replace(Inline(value))}
}

func (s Style) updateObject(old, value Node) (splices []Splice) {
	wanted := map[string]Node{}
	for key, member := range value.Members() {
		wanted[key.Text()] = member
	}
	removals := Delete(old, func(key string) bool { return wanted[key].Kind() == Missing })
	for key, member := range old.Members() {
		if replacement, kept := wanted[key.Text()]; kept {
			splices = append(splices, s.Update(member, replacement)...)
			delete(wanted, key.Text())
		}
	}
	var added []Member
	for key, member := range value.Members() {
		if _, missing := wanted[key.Text()]; missing {
			added = append(added, Member{key.Text(), member})
		}
	}
	switch splices = append(splices, removals...); {
	case added == nil:
		return splices
	case removals == nil:
		return append(splices, s.Append(old, false, added...)...)
	}
	// Removing and appending both move the last comma, so they take turns.
	rest, err := Parse(old.after(splices))
	if err != nil {
		return []Splice{old.Replace(Inline(value))} // too deep, which the caller finds when it parses the result
	}
	s.Margin = s.MarginAt(old.tree.text, old.Start())
	return []Splice{old.Replace(rest.after(s.Append(rest, false, added...)))}
}

func (s Style) updateArray(old, value Node) (splices []Splice) {
	olds, values := old.children(), value.children()
	// A list that shrinks loses the elements before those that still end it.
	if surplus := len(olds) - len(values); surplus > 0 {
		cut := len(values)
		for cut > 0 && same(olds[cut-1+surplus], values[cut-1]) {
			cut--
		}
		from, to := olds[cut].index, olds[cut+surplus-1].index
		splices = remove(old, func(item Node) bool { return item.index >= from && item.index <= to })
		olds, values = olds[:cut], values[:cut]
	}
	var added []Member
	for i, item := range values {
		if i < len(olds) {
			splices = append(splices, s.Update(olds[i], item)...)
		} else {
			added = append(added, Member{Value: item})
		}
	}
	if added != nil {
		splices = append(splices, s.Append(old, false, added...)...)
	}
	return splices
}

// children lists an array's elements, or an object's keys and values in turn.
func (n Node) children() (nodes []Node) {
	for first, value := range n.entries() {
		if nodes = append(nodes, first); value != first {
			nodes = append(nodes, value)
		}
	}
	return nodes
}

// same reports whether two values are equal, however they are spelled.
func same(a, b Node) bool {
	x, _ := a.Float()
	y, _ := b.Float()
	as, bs := a.children(), b.children()
	if a.Kind() != b.Kind() || x != y || a.Text() != b.Text() || a.Bool() != b.Bool() || len(as) != len(bs) {
		return false
	}
	for i := range as {
		if !same(as[i], bs[i]) {
			return false
		}
	}
	return true
}
