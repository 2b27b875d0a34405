// Package limit refuses the text on which a library would overflow its stack or
// run for ever, before that library sees it. docs/limits.md lists every limit.
package limit

import (
	"bytes"
	"fmt"
	"path"
	"strings"
)

const (
	maxNesting      = 1000
	maxLines        = 10_000
	maxAlternatives = 1024
)

// Data fails if a file of JSON, YAML or TOML, which may be read as a manifest, is
// too much for that. The error starts with the number of the line.
func Data(file string, data []byte) error {
	switch file = strings.ToLower(path.Base(file)); {
	case file == "pubspec.yaml", file == "pnpm-workspace.yaml", file == "cargo.toml":
		return Manifest(data)
	case path.Ext(file) == ".json": // a tsconfig.json can extend any
		return nesting(data)
	}
	return nil
}

// Manifest is [Data] for the parsers of YAML and TOML, which are quadratic in keys.
func Manifest(data []byte) error {
	if bytes.Count(data, []byte("\n")) > maxLines {
		return fmt.Errorf("%d: more than %d lines; shorten it", maxLines+1, maxLines)
	}
	return nesting(data)
}

// nesting goes by brackets, and by YAML's marks in a row, as in "- - a". Depth by
// indentation takes so many bytes that the size of a file bounds it.
func nesting(data []byte) error {
	brackets, number := 0, 0
	for line := range bytes.Lines(data) {
		number++
		marks := len(line) - len(bytes.TrimLeft(line, "-? "))
		depth := bytes.Count(line[:marks], []byte("- ")) + bytes.Count(line[:marks], []byte("? "))
		for i, quoted := 0, false; i < len(line); i++ {
			switch c := line[i]; {
			case c == '"':
				quoted = !quoted
			case c == '\\':
				i++
			case quoted:
			case c == '[', c == '{':
				brackets++
				depth = max(depth, brackets)
			case c == ']', c == '}':
				brackets = max(brackets-1, 0)
			}
		}
		if depth > maxNesting {
			return fmt.Errorf("%d: nested more than %d levels deep; flatten it", number, maxNesting)
		}
	}
	return nil
}

// Glob fails if a glob's braces multiply to too many alternatives, each of which is tried.
func Glob(glob string) error {
	product := 1
	for _, group := range strings.Split(glob, "{")[1:] {
		group, _, _ = strings.Cut(group, "}")
		if product *= max(2, 1+strings.Count(group, ",")); product > maxAlternatives {
			return fmt.Errorf("the braces of %.60q make more than %d alternatives; use several globs", glob, maxAlternatives)
		}
	}
	return nil
}
