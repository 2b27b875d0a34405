package others

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/codegraph/internal/checkout/config"
)

// vague are the words that say what a file or a tag is, and not whose.
var vague = []string{"", "graph", "graphs", "cg", "latest", "main", "master"}

// NameOf returns what to call the repository of the artifact or the checkout at an absolute path.
func NameOf(path string) string { return wordsOfPath(path)[0] }

// Name returns what the source is called if no other is.
func (s *Source) Name() string {
	if len(s.words) == 0 {
		return s.name
	}
	return cmp.Or(s.name, s.words[0])
}

// Names returns a name for each source that differs from the others and from some that are reserved.
// Those that entries set come first, and then the earlier source keeps its own. A later one gets
// its folder or its tag in front, or else a number.
func Names(sources []Source, reserved ...string) []string {
	names, taken := make([]string, len(sources)), map[string]bool{}
	take := func(i int, name string) {
		if folded := strings.ToLower(name); names[i] == "" && name != "" && !taken[folded] {
			names[i], taken[folded] = name, true
		}
	}
	for _, name := range reserved {
		taken[strings.ToLower(name)] = true
	}
	for i, s := range sources {
		take(i, s.name)
	}
	for i, s := range sources {
		take(i, s.Name())
	}
	for i, s := range sources {
		if len(s.words) > 1 {
			take(i, s.words[1]+"-"+s.Name())
		}
		for n := 2; names[i] == "" && s.Name() != ""; n++ {
			take(i, fmt.Sprintf("%s-%d", s.Name(), n))
		}
	}
	return names
}

func wordsOfPath(path string) []string {
	for _, extension := range []string{".zst", ".db"} {
		path = strings.TrimSuffix(path, extension)
	}
	parts := strings.Split(filepath.ToSlash(strings.TrimSuffix(path, ".graph")), "/")
	slices.Reverse(parts)
	return telling(parts)
}

// wordsOfRef puts the tag first only under a name such as "graphs", whose tags are repositories.
func wordsOfRef(ref string) []string {
	host, path, _ := strings.Cut(strings.TrimPrefix(ref, "oci://"), "/")
	path, _, _ = strings.Cut(path, "@")
	path, tag, _ := strings.Cut(path, ":")
	parts := strings.Split(host+"/"+path, "/")
	slices.Reverse(parts)
	if parts[0] == "graphs" {
		return telling(slices.Insert(parts, 0, tag))
	}
	return slices.Insert(telling(parts), 1, slices.DeleteFunc([]string{safe(tag)}, isVague)...)
}

// telling returns the parts that could be names, and at least one.
func telling(parts []string) []string {
	for i := range parts {
		parts[i] = safe(parts[i])
	}
	if parts = slices.DeleteFunc(parts, isVague); len(parts) == 0 {
		return []string{"repository"}
	}
	return parts
}

func isVague(word string) bool {
	return slices.Contains(vague, strings.ToLower(word)) || isCommit(word)
}

// safe makes a name of any text.
func safe(text string) string {
	name := strings.Trim(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !config.InName(r) }), "-"), ".-")
	return strings.ToValidUTF8(name[:min(len(name), config.MaxName)], "")
}
