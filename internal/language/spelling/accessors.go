package spelling

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var accessorPrefixes = []string{"get", "set", "is", "with"}

// AccessorsOf returns the names of the methods that may be generated from a field.
// A generator may drop the prefix of a name such as mSize or isActive.
func AccessorsOf(field string) (names []string) {
	titles := []string{withFirst(field, unicode.ToUpper)}
	for _, prefix := range []string{"m", "is"} {
		rest, ok := strings.CutPrefix(field, prefix)
		if first, _ := utf8.DecodeRuneInString(rest); ok && unicode.IsUpper(first) {
			titles = append(titles, rest)
		}
	}
	for _, title := range titles {
		for _, prefix := range accessorPrefixes {
			names = append(names, prefix+title)
		}
	}
	return names
}

// IsAccessor reports whether a name starts as those of [AccessorsOf] do.
func IsAccessor(name string) bool {
	return slices.ContainsFunc(accessorPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
