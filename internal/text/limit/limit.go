// Package limit refuses the text on which a library would overflow its stack or
// run for ever, before that library sees it. docs/limits.md lists every limit.
package limit

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"strings"
)

const (
	maxNesting      = 1000
	maxLines        = 10_000
	maxAlternatives = 1024
)

// Data fails if a file of JSON, YAML or TOML, or an Xcode project, which may be read as a manifest, is
// too much for that. The error starts with the number of the line.
func Data(file string, data []byte) error {
	switch file = strings.ToLower(path.Base(file)); {
	case file == "pubspec.yaml", file == "pubspec.lock", file == "pnpm-workspace.yaml":
		return YAML(data)
	case file == "cargo.toml", file == "pyproject.toml":
		return cmp.Or(checkLines(data), checkNesting(data, "#"))
	case path.Ext(file) == ".json": // a tsconfig.json can extend any
		return checkNesting(data, "//")
	case file == "project.pbxproj":
		return checkNesting([]byte(strings.NewReplacer("(", "[", ")", "]").Replace(string(data))), "//")
	}
	return nil
}

// TOMLLock checks a lock file, which may be long, since its parser compares only the keys within one package.
func TOMLLock(data []byte) error {
	keys, number := 0, 0
	for line := range bytes.Lines(data) {
		number++
		if bytes.HasPrefix(line, []byte("[[")) {
			keys = 0
		} else if !bytes.HasPrefix(bytes.TrimSpace(line), []byte("{")) {
			keys++
		}
		if keys > maxLines {
			return fmt.Errorf("%d: more than %d lines for one package", number, maxLines)
		}
	}
	return checkNesting(data, "#")
}

// checkLines is for the parsers of YAML and TOML, which are quadratic in keys.
func checkLines(data []byte) error {
	if bytes.Count(data, []byte("\n")) > maxLines {
		return fmt.Errorf("%d: more than %d lines; shorten it", maxLines+1, maxLines)
	}
	return nil
}

// checkNesting counts the brackets outside strings and comments.
func checkNesting(data []byte, comment string) error {
	depth := 0
	for i := 0; i < len(data); i++ {
		switch c, rest := data[i], data[i:]; {
		case c == '[', c == '{':
			depth++
			if depth > maxNesting {
				return tooDeep(1 + bytes.Count(data[:i], []byte("\n")))
			}
		case c == ']', c == '}':
			depth = max(depth-1, 0)
		case c == '"', c == '\'':
			quote := rest[:1]
			if triple := []byte{c, c, c}; bytes.HasPrefix(rest, triple) {
				quote = rest[:3]
			}
			for i += len(quote); i < len(data) && !bytes.HasPrefix(data[i:], quote); i++ {
				if data[i] == '\\' && c == '"' {
					i++
				}
			}
			i += len(quote) - 1
		case bytes.HasPrefix(rest, []byte(comment)):
			skipped, _, _ := bytes.Cut(rest, []byte("\n"))
			i += len(skipped)
		case bytes.HasPrefix(rest, []byte("/*")):
			skipped, _, _ := bytes.Cut(rest[2:], []byte("*/"))
			i += len(skipped) + 3
		}
	}
	return nil
}

func tooDeep(line int) error {
	return fmt.Errorf("%d: nested more than %d levels deep; flatten it", line, maxNesting)
}

// Glob fails if a glob's braces multiply to too many alternatives, each of which is tried.
func Glob(glob string) error {
	type group struct{ done, current int } // the alternatives before the last comma, and after it
	open := []group{{0, 1}}
	for i := 0; i < len(glob); i++ {
		switch top := &open[len(open)-1]; {
		case glob[i] == '\\':
			i++
		case glob[i] == '{':
			open = append(open, group{0, 1})
		case glob[i] == ',' && len(open) > 1:
			*top = group{top.done + top.current, 1}
		case glob[i] == '}' && len(open) > 1:
			open = open[:len(open)-1]
			open[len(open)-1].current *= max(2, top.done+top.current)
		}
		if top := open[len(open)-1]; top.done+top.current > maxAlternatives {
			return fmt.Errorf("the braces of %.60q make more than %d alternatives; use several globs", glob, maxAlternatives)
		}
	}
	return nil
}
