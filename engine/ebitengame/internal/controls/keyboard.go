package controls

import (
	"slices"
	"strings"
)

// Key is a key by its DOM code. One that both went down and came up since the last state has both flags.
type Key struct {
	Code             string
	Down             bool
	WentDown, CameUp bool
}

// Code gives the DOM code for Ebitengine's name of a key, or "" for a name that stands for both keys of a pair.
func Code(name string) string {
	switch {
	case len(name) == 1:
		return "Key" + name
	case name == "Alt" || name == "Control" || name == "Meta" || name == "Shift":
		return ""
	}
	return name
}

// isReserved picks the keys that a page leaves to the browser, so that no scene can depend on them.
func isReserved(code string) bool {
	isFunctionKey := len(code) > 1 && code[0] == 'F' && '0' <= code[1] && code[1] <= '9'
	return isFunctionKey || code == "Tab" || code == "ContextMenu" || code == "PrintScreen"
}

func wentDown(keys []Key, code string) bool {
	return slices.ContainsFunc(keys, func(k Key) bool { return k.WentDown && k.Code == code })
}

func inUse(keys []Key, modifier string) bool {
	return slices.ContainsFunc(keys, func(k Key) bool { return (k.Down || k.WentDown) && strings.HasPrefix(k.Code, modifier) })
}

func (c *Controls) updateKeys(keys []Key) {
	// macOS reports no key as coming up while Command is down.
	meta := inUse(keys, "Meta")
	if meta {
		c.releaseKeys()
	}
	for i := 0; i < len(c.held); {
		code := c.held[i]
		if slices.ContainsFunc(keys, func(k Key) bool { return k.Code == code && k.Down && !k.CameUp }) {
			i++
			continue
		}
		c.held = slices.Delete(c.held, i, i+1)
		c.emitKey("keyboard.keyup", code)
		// It was let go and pressed again, so it is not a tap.
		for j, k := range keys {
			if k.Code == code {
				keys[j].CameUp = false
			}
		}
	}
	tapped := c.tapped
	c.tapped = nil
	if meta || inUse(keys, "Control") || inUse(keys, "Alt") {
		return
	}
	for _, k := range keys {
		isNew := k.WentDown || k.Down && slices.Contains(tapped, k.Code)
		if !isNew || isReserved(k.Code) || slices.Contains(c.held, k.Code) {
			continue
		}
		c.emitKey("keyboard.keydown", k.Code)
		if k.CameUp {
			c.emitKey("keyboard.keyup", k.Code)
			c.tapped = append(c.tapped, k.Code)
		} else {
			c.held = append(c.held, k.Code)
		}
	}
}

func (c *Controls) releaseKeys() {
	for _, code := range c.held {
		c.emitKey("keyboard.keyup", code)
	}
	c.held, c.tapped = c.held[:0], nil
}

func (c *Controls) emitKey(event, code string) { c.emit(event, `{"code":"`+code+`"}`) }
