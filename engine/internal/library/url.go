package library

import "strings"

// Resolve returns the URL that ref stands for in a file at base. If base is a relative path, so is the result.
func Resolve(base, ref string) string {
	if schemeLength(ref) > 0 {
		return ref
	}
	ref = asURL(ref)
	origin, path := splitOrigin(withoutQuery(base))
	rest := withoutQuery(ref)
	switch {
	case strings.HasPrefix(ref, "//"):
		return origin[:schemeLength(origin)] + ref
	case strings.HasPrefix(ref, "/"):
		path = rest
	default:
		path = path[:strings.LastIndexByte(path, '/')+1] + rest
	}
	return origin + withoutDots(path) + ref[len(rest):]
}

// asURL lets a file's name stand for its URL. It escapes a % that starts no escape and a # that comes before the
// extension, and turns backslashes as a browser does.
func asURL(ref string) string {
	path, _, _ := strings.Cut(ref, "?")
	if !strings.ContainsAny(path, `%#\`) {
		return ref
	}
	var url []byte
	for i, extension := 0, strings.LastIndexByte(path, '.'); i < len(path); i++ {
		switch c := path[i]; {
		case c == '\\':
			url = append(url, '/')
		case c == '#' && i < extension:
			url = append(url, "%23"...)
		case c == '%' && (i+3 > len(path) || strings.Trim(path[i+1:i+3], "0123456789abcdefABCDEF") != ""):
			url = append(url, "%25"...)
		default:
			url = append(url, c)
		}
	}
	return string(url) + ref[len(path):]
}

// schemeLength counts the bytes of a URL's scheme and its colon.
func schemeLength(url string) int {
	if end := strings.IndexAny(url, ":/?#"); end > 0 && url[end] == ':' {
		return end + 1
	}
	return 0
}

func withoutQuery(url string) string {
	if end := strings.IndexAny(url, "?#"); end >= 0 {
		return url[:end]
	}
	return url
}

// splitOrigin parts a URL before its path. One such as data: or blob: has no folder, and gives nothing.
func splitOrigin(url string) (origin, path string) {
	scheme := schemeLength(url)
	if !strings.HasPrefix(url[scheme:], "//") {
		if scheme > 0 {
			return "", ""
		}
		return "", url
	}
	if end := strings.IndexByte(url[scheme+2:], '/'); end >= 0 {
		return url[:scheme+2+end], url[scheme+2+end:]
	}
	return url, "/"
}

func withoutDots(path string) string {
	var kept []string
	for _, step := range strings.Split(path, "/") {
		switch last := len(kept) - 1; {
		case step == ".":
		case step != ".." || last < 0 || kept[last] == "..":
			kept = append(kept, step)
		case last > 0 || kept[0] != "": // there is nothing above the root
			kept = kept[:last]
		}
	}
	return strings.Join(kept, "/")
}
