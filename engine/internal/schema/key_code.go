package schema

import "strings"

const namedKeys = "Space Enter Escape Tab Backspace ArrowUp ArrowDown ArrowLeft ArrowRight " +
	"ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight"

// KeyMeant suggests the code of a common key that is written as no keyboard names it. It returns "" for any other
// text, since a button or a page may hold a key of its own.
func KeyMeant(text string) string {
	if code := keyCodeOf(strings.ToLower(strings.Trim(text, " "))); code != "" && code != text {
		return meant(code)
	}
	return ""
}

func keyCodeOf(lower string) string {
	if letter := strings.TrimPrefix(lower, "key"); len(letter) == 1 && letter[0]-'a' < 26 {
		return "Key" + string(rune(letter[0]-'a'+'A'))
	}
	if digit := strings.TrimPrefix(lower, "digit"); len(digit) == 1 && digit[0]-'0' < 10 {
		return "Digit" + digit
	}
	for name := range strings.SplitSeq(namedKeys, " ") {
		if len(name) == len(lower) && strings.ToLower(name) == lower {
			return name
		}
	}
	return ""
}
