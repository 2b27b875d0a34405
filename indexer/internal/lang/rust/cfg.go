package rust

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/precise/unit"
)

// Options are the conditions that hold in a build, written as rustc prints them.
type options []string

// platformOptions does not ask rustc, so that every host indexes for the same target.
func platformOptions(settings unit.Settings) options {
	os, arch := settings.Platform()
	family, vendor, env, width := "unix", "unknown", "", "64"
	switch os {
	case "linux":
		env = "gnu"
	case "darwin":
		os, vendor = "macos", "apple"
	case "ios":
		vendor = "apple"
	case "windows":
		family, vendor, env = os, "pc", "msvc"
	}
	if arch == "386" || arch == "arm" || arch == "wasm" {
		width = "32"
	}
	arch = cmp.Or(map[string]string{"amd64": "x86_64", "arm64": "aarch64", "386": "x86", "wasm": "wasm32"}[arch], arch)
	all := options{
		family, "debug_assertions", "target_has_atomic_load_store", option("panic", "unwind"), option("target_arch", arch), option("target_endian", "little"),
		option("target_env", env), option("target_family", family), option("target_os", os),
		option("target_pointer_width", width), option("target_vendor", vendor),
	}
	for _, size := range []string{"8", "16", "32", "64", "ptr"} {
		all = append(all, option("target_has_atomic", size), option("target_has_atomic_load_store", size))
	}
	return append(all, settings.Tags...)
}

func option(key, value string) string { return key + `="` + value + `"` }

// usualOption guesses an option where a file is read by itself.
func usualOption(name string) bool {
	return name == "test" || strings.HasPrefix(name, "feature=") || slices.Contains(platformOptions(unit.Settings{}), name)
}

// holds evaluates the tokens of a cfg predicate.
func holds(predicate []string, set func(option string) bool) bool {
	if len(predicate) < 3 || predicate[1] != "(" {
		name := strings.Join(predicate, "")
		return name == "true" || set(name)
	}
	parts := splitList(predicate[2 : len(predicate)-1])
	if predicate[0] == "all" || predicate[0] == "cfg" {
		return !slices.ContainsFunc(parts, func(part []string) bool { return !holds(part, set) })
	}
	return slices.ContainsFunc(parts, func(part []string) bool { return holds(part, set) }) != (predicate[0] == "not")
}

// splitList cuts tokens at the commas that are in no brackets.
func splitList(tokens []string) (parts [][]string) {
	depth, start := 0, 0
	for i, t := range tokens {
		depth += nesting(t)
		if t == "," && depth == 0 {
			parts, start = append(parts, tokens[start:i]), i+1
		}
	}
	if start < len(tokens) {
		parts = append(parts, tokens[start:])
	}
	return parts
}

// Attributes are the tokens of each attribute of an item.
type attributes [][]string

// applied replaces each cfg_attr by what it gives.
func (as attributes) applied(set func(string) bool) (all attributes) {
	for _, a := range as {
		if len(a) > 3 && a[0] == "cfg_attr" {
			if parts := splitList(a[2 : len(a)-1]); len(parts) > 0 && holds(parts[0], set) {
				all = append(all, attributes(parts[1:]).applied(set)...)
			}
		} else if len(a) > 0 {
			all = append(all, a)
		}
	}
	return all
}

// active reports whether the item is built.
func (as attributes) active(set func(string) bool) bool {
	return !slices.ContainsFunc(as.applied(set), func(a []string) bool { return a[0] == "cfg" && !holds(a, set) })
}

// path returns the value of a path attribute, or "".
func (as attributes) path(set func(string) bool) string {
	for _, a := range as.applied(set) {
		if len(a) == 3 && a[0] == "path" {
			return strings.Trim(a[2], `"`)
		}
	}
	return ""
}

// has reports whether an attribute's name, without its module, is one of some.
func (as attributes) has(names ...string) bool {
	return slices.ContainsFunc(as, func(a []string) bool {
		for len(a) > 3 && a[1] == ":" {
			a = a[3:]
		}
		return len(a) > 0 && slices.Contains(names, a[0])
	})
}
