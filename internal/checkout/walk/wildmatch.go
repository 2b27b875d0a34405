package walk

import "strings"

// Git's globs are not doublestar's: they have no braces, they have POSIX
// classes, and they match bytes.

// An outcome of a match. The last two tell the stars further left that taking
// more cannot help, which keeps a pattern of many stars from taking exponential time.
type outcome uint8

const (
	matched outcome = iota
	unmatched
	needsSlash // only a "**" can take more
	hopeless
)

// wildmatch matches glob, from the byte at, against all of s.
func wildmatch(glob string, at int, s string) outcome {
	for ; at < len(glob); at, s = at+1, s[1:] {
		if glob[at] == '*' {
			return matchStars(glob, at, s)
		}
		if s == "" {
			return hopeless
		}
		var ok bool
		switch glob[at] {
		case '?':
			ok = s[0] != '/'
		case '[':
			at, ok = matchSet(glob, at, s[0])
			if at < 0 {
				return hopeless
			}
		case '\\':
			at++
			ok = at < len(glob) && glob[at] == s[0]
		default:
			ok = glob[at] == s[0]
		}
		if !ok {
			return unmatched
		}
	}
	if s != "" {
		return unmatched
	}
	return matched
}

func matchStars(glob string, at int, s string) outcome {
	rest := strings.TrimLeft(glob[at:], "*")
	next := len(glob) - len(rest)
	spansFolders := next-at > 1 && (at == 0 || glob[at-1] == '/') &&
		(rest == "" || rest[0] == '/' || strings.HasPrefix(rest, `\/`))
	if spansFolders && strings.HasPrefix(rest, "/") {
		if result := wildmatch(glob, next+1, s); result == matched || result == hopeless {
			return result
		}
	}
	for ; ; s = s[1:] {
		switch result := wildmatch(glob, next, s); {
		case result == matched || result == hopeless || result == needsSlash && !spansFolders:
			return result
		case s == "":
			return hopeless
		case s[0] == '/' && !spansFolders:
			return needsSlash
		}
	}
}

// matchSet matches c against the set that opens at glob[at]. It returns the
// place of the closing bracket, or -1 if the set is malformed.
func matchSet(glob string, at int, c byte) (end int, ok bool) {
	at++
	negated := at < len(glob) && (glob[at] == '!' || glob[at] == '^')
	if negated {
		at++
	}
	var low byte // what a range would start from; zero after a range or class
	for first := at; at < len(glob); at++ {
		if glob[at] == ']' && at > first {
			return at, ok != negated && c != '/'
		}
		if name, isClass := className(glob[at:]); isClass {
			in, known := inClass(name, c)
			if !known {
				break
			}
			ok, low, at = ok || in, 0, at+len(name)+3
			continue
		}
		isRange := glob[at] == '-' && low != 0 && at+1 < len(glob) && glob[at+1] != ']'
		if isRange {
			at++
		}
		if glob[at] == '\\' {
			at++
			if at == len(glob) {
				break
			}
		}
		if isRange {
			ok, low = ok || low <= c && c <= glob[at], 0
		} else {
			ok, low = ok || c == glob[at], glob[at]
		}
	}
	return -1, false
}

func className(s string) (string, bool) {
	s, opened := strings.CutPrefix(s, "[:")
	if !opened {
		return "", false
	}
	s, _, closed := strings.Cut(s, "]")
	name, ok := strings.CutSuffix(s, ":")
	return name, closed && ok
}

func inClass(name string, c byte) (in, known bool) {
	var ranges string // pairs of a first and a last byte
	switch name {
	case "alnum":
		ranges = "09AZaz"
	case "alpha":
		ranges = "AZaz"
	case "blank":
		ranges = "  \t\t"
	case "cntrl":
		ranges = "\x00\x1f\x7f\x7f"
	case "digit":
		ranges = "09"
	case "graph":
		ranges = "!~"
	case "lower":
		ranges = "az"
	case "print":
		ranges = " ~"
	case "punct":
		ranges = "!/:@[`{~"
	case "space":
		ranges = "  \t\n\r\r"
	case "upper":
		ranges = "AZ"
	case "xdigit":
		ranges = "09AFaf"
	}
	for i := 0; i < len(ranges); i += 2 {
		in = in || ranges[i] <= c && c <= ranges[i+1]
	}
	return in, ranges != ""
}
