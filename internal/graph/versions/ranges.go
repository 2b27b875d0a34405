package versions

import (
	"slices"
	"strings"
)

// A comparator is such as ">=1.2". A range admits a version if all the comparators of one of its alternatives do.
type comparator struct {
	operator string
	bound    version
}

// Admits reports whether a version lies in a range, if both can be read. An empty range admits all.
func (s Scheme) Admits(written, text string) (admits, known bool) {
	if written = strings.TrimSpace(written); written == "" || written == "*" {
		return true, true
	}
	v, ok := s.parse(text)
	if !ok || v.open {
		return false, false
	}
	read := s.alternatives
	if s == Maven {
		read = s.intervals
	}
	alternatives, ok := read(written)
	return ok && slices.ContainsFunc(alternatives, func(all []comparator) bool { return s.meetsAll(v, all) }), ok
}

// alternatives reads such as ">= 1.2, <2 || 3.x || 4.0 - 4.2".
func (s Scheme) alternatives(written string) (alternatives [][]comparator, ok bool) {
	for alternative := range strings.SplitSeq(written, "||") {
		if from, to, found := strings.Cut(alternative, " - "); found {
			alternative = ">=" + from + " <=" + to
		}
		var all []comparator
		for rest := strings.TrimSpace(strings.ReplaceAll(alternative, ",", " ")); rest != ""; rest = strings.TrimSpace(rest) {
			var c comparator
			var bound string
			c.operator, rest = span(rest, "<>=!~^")
			bound, rest, _ = strings.Cut(strings.TrimSpace(rest), " ")
			if c.bound, ok = s.parse(bound); !ok || !slices.Contains(operators, c.operator) {
				return nil, false
			}
			if c.operator == "" && s == Cargo && !c.bound.open {
				c.operator = "^"
			}
			all = append(all, c)
		}
		alternatives = append(alternatives, all)
	}
	return alternatives, true
}

var operators = []string{"", "=", "==", "===", "!=", "<", "<=", ">", ">=", "^", "~", "~>", "~="}

// intervals reads such as "1.2", "[1.0,2.0),[3.0]", and Gradle's "1.+", "]1.0,2.0[" and "[1.0,2.0)!!1.5".
func (s Scheme) intervals(written string) (alternatives [][]comparator, ok bool) {
	const brackets = "[]()"
	written, _, _ = strings.Cut(written, "!!")
	if strings.IndexAny(written, brackets) != 0 {
		bound, ok := s.parse(written)
		return [][]comparator{{{"=", bound}}}, ok
	}
	for written != "" {
		end := 1 + strings.IndexAny(written[1:], brackets)
		if end == 0 {
			return nil, false
		}
		from, to, found := strings.Cut(written[1:end], ",")
		if !found {
			to = from
		}
		lower, upper := ">", "<"
		if written[0] == '[' {
			lower = ">="
		}
		if written[end] == ']' {
			upper = "<="
		}
		var all []comparator
		for _, side := range [][2]string{{lower, from}, {upper, to}} {
			if bound, ok := s.parse(side[1]); ok {
				all = append(all, comparator{side[0], bound})
			} else if strings.TrimSpace(side[1]) != "" {
				return nil, false
			}
		}
		alternatives, written = append(alternatives, all), strings.TrimLeft(written[end+1:], ", ")
	}
	return alternatives, true
}

func (s Scheme) meetsAll(v version, all []comparator) bool {
	// npm and Cargo take a pre-release only where the range names one of the same release.
	named := func(c comparator) bool { return c.bound.isPrerelease() && v.compareRelease(c.bound) == 0 }
	if s.isSemver() && v.isPrerelease() && !slices.ContainsFunc(all, named) {
		return false
	}
	return !slices.ContainsFunc(all, func(c comparator) bool { return !s.meets(v, c) })
}

func (s Scheme) meets(v version, c comparator) bool {
	bound, given := c.bound, len(c.bound.numbers)
	order := v.compare(bound)
	// A bound that leaves out numbers stands for all releases that start with it, and not for the pre-releases of the first.
	isPartial, near := bound.open || (s == NPM || s == Cargo) && given < 3, v.compareRelease(bound) == 0
	if isEarly := s.isSemver() && near && v.isPrerelease(); isPartial && (!isEarly || c.operator == "<") {
		order = v.compareFirst(given, bound)
	}
	equal := order == 0 && (s != Python || bound.local == "" || bound.local == v.local)
	switch c.operator {
	case "<":
		if s == Python && !bound.isPrerelease() { // "<2" leaves out 2.0rc1
			bound.suffix = append(slices.Clip(bound.suffix), qualifier{rank: ranks["dev"]})
			return v.compare(bound) < 0
		}
		return order < 0
	case ">":
		return order > 0 && (s != Python || !near || len(bound.suffix) > 0) // ">2" leaves out 2.0.post1
	case "<=":
		return order <= 0
	case ">=":
		return order >= 0
	case "!=":
		return !equal
	case "~=":
		return order >= 0 && v.compareFirst(given-1, bound) == 0
	case "~", "~>":
		return order >= 0 && v.compareFirst(min(given, 2), bound) == 0
	case "^":
		if first := slices.IndexFunc(bound.numbers, func(n int) bool { return n != 0 }); first >= 0 {
			given = first + 1
		}
		return order >= 0 && v.compareFirst(given, bound) == 0
	}
	return equal
}
