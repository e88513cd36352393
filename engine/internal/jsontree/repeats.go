package jsontree

// RepeatedKeys calls found with each key that an object within n, or n itself, has had before.
func (n Node) RepeatedKeys(found func(key Node)) {
	if n.Kind() < Array {
		return
	}
	for i := n.index; i < n.token().next; i++ {
		if n.tree.tokens[i].kind == Object {
			Node{n.tree, i}.OwnRepeatedKeys(found)
		}
	}
}

// OwnRepeatedKeys is [Node.RepeatedKeys] for one object, without what it contains.
func (n Node) OwnRepeatedKeys(found func(key Node)) {
	// Most objects are small, and comparing a few names is cheaper than a map.
	var first [16]string
	var rest map[string]bool
	count := 0
	for key := range n.Members() {
		name := key.Text()
		repeated := rest[name]
		for _, earlier := range first[:count] {
			repeated = repeated || earlier == name
		}
		switch {
		case repeated:
			found(key)
		case count < len(first):
			first[count] = name
			count++
		case rest == nil:
			rest = map[string]bool{name: true}
		default:
			rest[name] = true
		}
	}
}
