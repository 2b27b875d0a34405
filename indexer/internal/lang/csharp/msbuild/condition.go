package msbuild

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

// holds reports whether an element's condition does, or it has none.
func (p *Project) holds(e *element) bool {
	in := scanner{p, strings.TrimSpace(e.attr("Condition"))}
	return in.rest == "" || in.either(0)
}

// A scanner works out a condition while it reads it.
type scanner struct {
	*Project
	rest string
}

func (s *scanner) take(word string) bool {
	s.rest = strings.TrimSpace(s.rest)
	found := len(s.rest) >= len(word) && strings.EqualFold(s.rest[:len(word)], word)
	if found {
		s.rest = s.rest[len(word):]
	}
	return found
}

func (s *scanner) either(depth int) bool {
	holds := s.both(depth)
	for s.take("or") {
		holds = s.both(depth) || holds
	}
	return holds
}

func (s *scanner) both(depth int) bool {
	holds := s.test(depth)
	for s.take("and") {
		holds = s.test(depth) && holds
	}
	return holds
}

func (s *scanner) test(depth int) bool {
	switch {
	case depth > maxNesting:
		s.rest = ""
		return false
	case s.take("!"):
		return !s.test(depth + 1)
	case s.take("("):
		holds := s.either(depth + 1)
		return s.take(")") && holds
	case s.take("exists") && s.take("("):
		name := s.operand(")")
		return s.take(")") && name != "" && s.files.Find(Resolve(path.Dir(s.file), name)) != ""
	}
	const ends = " \t\n=!<>)"
	left := s.operand(ends)
	for _, sign := range []string{"==", "!=", "<=", ">=", "<", ">"} {
		if s.take(sign) {
			return compare(left, sign, s.operand(ends))
		}
	}
	return strings.EqualFold(left, "true")
}

// operand reads and expands a quoted text, or a bare one up to one of some signs.
func (s *scanner) operand(ends string) string {
	text, quotes := strings.TrimSpace(s.rest), 0
	if text != "" && strings.ContainsAny(text[:1], "'\"`") {
		text, ends, quotes = text[1:], text[:1], 1
	}
	rest := text
	for rest != "" && !strings.Contains(ends, rest[:1]) {
		if inner, ok := strings.CutPrefix(rest, "$("); ok {
			_, rest, _ = cutClosing(inner)
		} else {
			rest = rest[1:]
		}
	}
	s.rest = rest[min(quotes, len(rest)):]
	return s.expand(text[:len(text)-len(rest)])
}

func compare(left, sign, right string) bool {
	if sign == "==" || sign == "!=" {
		return strings.EqualFold(left, right) == (sign == "==")
	}
	a, b := numbers(left), numbers(right)
	return strings.Contains(sign, [...]string{"<", "=", ">"}[1+slices.Compare(a[:], b[:])])
}

// numbers returns the parts of a version.
func numbers(version string) (all [4]int) {
	for i, part := range strings.SplitN(strings.TrimPrefix(version, "v"), ".", len(all)) {
		all[i], _ = strconv.Atoi(part) // a missing one is zero
	}
	return all
}
