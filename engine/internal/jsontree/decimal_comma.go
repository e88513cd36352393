package jsontree

import "strings"

// DecimalComma returns the first place within n where two items of a list may have been meant as one number, as in
// [1,5, 2]. That is valid JSON, so only the spacing tells: the list has a space after its other commas.
func (n Node) DecimalComma() *SyntaxError {
	if n.Kind() < Array {
		return nil
	}
	tokens := n.tree.tokens
	for i, end := n.index, n.token().next; i+1 < end; i++ {
		if tokens[i].kind == Array && tokens[i+1].kind == Number {
			if doubt := n.tree.decimalComma(tokens[i+1 : tokens[i].next]); doubt != nil {
				return doubt
			}
		}
	}
	return nil
}

func (t *tree) decimalComma(items []token) *SyntaxError {
	var start, end uint32
	spaced, wasTight := false, false
	for i := 1; i < len(items); i++ {
		before, after := items[i-1], items[i]
		tight := after.start == before.end+1
		if after.kind != Number || tight && wasTight { // 0,0,1 is a group
			return nil
		}
		wasTight, spaced = tight, spaced || after.start == before.end+2 && t.text[before.end+1] == ' '
		if tight && end == 0 && t.text[after.start] != '-' && !strings.ContainsAny(t.text[before.start:after.end], ".eE") {
			start, end = before.start, after.end
		}
	}
	if !spaced || end == 0 {
		return nil
	}
	pair := Shorten(t.text[start:end])
	return &SyntaxError{int(start), len(pair), pair + " is read as two numbers",
		"write decimals with a point, as in " + strings.Replace(pair, ",", ".", 1) + ", or else put a space after the comma"}
}
