// Package textf formats messages as fmt does. Linking fmt would add os, time, syscall and much of reflect to the
// game's download.
//
// The verbs are %s, %q, %d, %x, %c, %t, %f, %g, %v, %T, %w and %%. Each takes a width, which a leading 0 fills with
// zeros, and %f and %g take a precision.
package textf

import (
	"reflect"
	"strconv"
	"unicode/utf8"
)

// Sprintf is fmt.Sprintf.
func Sprintf(format string, args ...any) string {
	vetSprintf(format, args...)
	text, _ := expand(format, args)
	return text
}

// Errorf is fmt.Errorf, with at most one %w.
func Errorf(format string, args ...any) error {
	vetErrorf(format, args...)
	text, cause := expand(format, args)
	return &failure{text, cause}
}

type failure struct {
	text  string
	cause error
}

func (f *failure) Error() string { return f.text }
func (f *failure) Unwrap() error { return f.cause }

func expand(format string, args []any) (text string, cause error) {
	var out []byte
	for i := 0; i < len(format); i++ {
		if format[i] != '%' {
			out = append(out, format[i])
			continue
		}
		i++
		fill, width, precision := byte(' '), 0, -1
		if i < len(format) && format[i] == '0' {
			fill = '0'
		}
		if width, i = number(format, i); i < len(format) && format[i] == '.' {
			precision, i = number(format, i+1)
		}
		if i == len(format) || format[i] == '%' || len(args) == 0 {
			out = append(out, '%')
			continue
		}
		if format[i] == 'w' {
			cause, _ = args[0].(error)
		}
		word := show(args[0], format[i], precision)
		width -= utf8.RuneCountInString(word)
		if fill == '0' && word != "" && word[0] == '-' {
			out, word = append(out, '-'), word[1:]
		}
		for range width {
			out = append(out, fill)
		}
		out, args = append(out, word...), args[1:]
	}
	return string(out), cause
}

func number(format string, i int) (value, end int) {
	for ; i < len(format) && '0' <= format[i] && format[i] <= '9'; i++ {
		value = value*10 + int(format[i]-'0')
	}
	return value, i
}

func show(arg any, verb byte, precision int) (text string) {
	if arg == nil {
		return "<nil>"
	}
	if verb == 'T' {
		return reflect.TypeOf(arg).String()
	}
	// A recovered panic can carry any value, and reporting it must not panic again.
	defer func() {
		if recover() != nil {
			text = "<nil>"
		}
	}()
	if verb == 's' || verb == 'q' || verb == 'v' || verb == 'w' {
		switch named := arg.(type) {
		case error:
			arg = named.Error()
		case interface{ String() string }:
			arg = named.String()
		}
	}
	return showValue(reflect.ValueOf(arg), verb, precision, 0)
}

// deepest ends the walk through a value that contains itself.
const deepest = 8

func showValue(v reflect.Value, verb byte, precision, depth int) string {
	base := 10
	if verb == 'x' {
		base = 16
	}
	isText := verb == 's' || verb == 'q'
	switch kind := v.Kind(); {
	case !v.IsValid():
		return "<nil>"
	case depth > deepest:
		return "…"
	case kind == reflect.String && verb == 'q':
		return strconv.Quote(v.String())
	case kind == reflect.String:
		return v.String()
	case kind == reflect.Bool:
		return strconv.FormatBool(v.Bool())
	case v.CanInt() && (verb == 'c' || verb == 'q'):
		return showRune(rune(v.Int()), verb)
	case v.CanUint() && (verb == 'c' || verb == 'q'):
		return showRune(rune(v.Uint()), verb)
	case v.CanInt():
		return strconv.FormatInt(v.Int(), base)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), base)
	case v.CanFloat():
		return showFloat(v.Float(), verb, precision, int(v.Type().Size())*8)
	case kind == reflect.Slice && isText && v.Type().Elem().Kind() == reflect.Uint8:
		return showValue(reflect.ValueOf(string(v.Bytes())), verb, precision, depth)
	case kind == reflect.Slice, kind == reflect.Array:
		return "[" + showEach(v.Len(), v.Index, verb, precision, depth) + "]"
	case kind == reflect.Struct:
		return "{" + showEach(v.NumField(), v.Field, verb, precision, depth) + "}"
	case kind == reflect.Interface:
		return showValue(v.Elem(), verb, precision, depth+1)
	case kind == reflect.Pointer && v.IsNil():
		return "<nil>"
	case kind == reflect.Pointer:
		return "&" + showValue(v.Elem(), verb, precision, depth+1)
	}
	return v.Type().String()
}

func showEach(count int, at func(int) reflect.Value, verb byte, precision, depth int) (text string) {
	for i := range count {
		if i > 0 {
			text += " "
		}
		text += showValue(at(i), verb, precision, depth+1)
	}
	return text
}

func showRune(r rune, verb byte) string {
	if verb == 'q' {
		return strconv.QuoteRune(r)
	}
	return string(r)
}

func showFloat(x float64, verb byte, precision, bits int) string {
	if verb == 'f' {
		if precision < 0 {
			precision = 6
		}
		return strconv.FormatFloat(x, 'f', precision, bits)
	}
	return strconv.FormatFloat(x, 'g', precision, bits)
}
