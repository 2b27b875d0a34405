package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A place is a name on a line.
type place struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Name string `json:"name"`
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

func (p place) compare(q place) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Name, q.Name))
}

// A call is one that ran. Its callee has no file if it is a library's.
type call struct {
	site, callee place
	text         string // of the site's line
}

// readTrace returns the calls in indexed files that spell their callee's name, each once, by callee.
// It leaves out those of doubles, and of other code that was made as the tests ran.
func readTrace(path string, root fs.FS, indexed map[string]bool) (calls []call, _ error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	lines := lineReader(root)
	for row := range strings.Lines(string(text)) {
		fields := strings.Split(strings.TrimSpace(row), "\t")
		if len(fields) != 5 {
			return nil, fmt.Errorf("%s: %q does not have five fields", path, row)
		}
		c := call{site: placeOf(fields[0], fields[1], fields[2]), callee: placeOf(fields[3], fields[4], fields[2])}
		if !indexed[c.site.File] {
			continue
		}
		if !indexed[c.callee.File] {
			c.callee = place{}
		} else if !spells(lines(c.callee), strings.TrimSuffix(c.callee.Name, "=")) {
			continue
		}
		if c.text = lines(c.site); spells(c.text, c.site.Name) && c.site != c.callee && !callsFunction(c, lines(c.callee)) {
			calls = append(calls, c)
		}
	}
	slices.SortFunc(calls, func(a, b call) int { return cmp.Or(a.callee.compare(b.callee), a.site.compare(b.site)) })
	return slices.Compact(calls), nil
}

// callsFunction reports whether a call reached its method through PHP's function of that name, as count($list) does.
func callsFunction(c call, declaration string) bool {
	return strings.Contains(declaration, "public function") && !strings.Contains(strings.ToLower(c.text), ">"+strings.ToLower(c.site.Name)) &&
		!strings.Contains(c.text, "::")
}

func placeOf(file, line, name string) place {
	n, _ := strconv.Atoi(line) // 0 is no line, and spells nothing
	return place{file, n, name}
}

// lineReader returns a function that gives a place's line, or "".
func lineReader(root fs.FS) func(place) string {
	files := map[string][]string{}
	return func(p place) string {
		if files[p.File] == nil {
			text, _ := fs.ReadFile(root, p.File)
			files[p.File] = strings.Split(string(text), "\n")
		}
		if p.Line < 1 || p.Line > len(files[p.File]) {
			return ""
		}
		return strings.TrimSpace(files[p.File][p.Line-1])
	}
}

// word matches a name with the signs that make it a variable's, a predicate's or a setter's.
var word = regexp.MustCompile(`([$@]?\w+[?!]?)(\s*(?:\|\||&&|[-+*])?=(?:[^=~>]|$))?`)

// spells reports whether a line has a name as a word. A Ruby setter's is followed by an assignment.
func spells(line, name string) bool {
	name, setter := strings.CutSuffix(name, "=")
	for _, found := range word.FindAllStringSubmatch(line, -1) {
		if strings.EqualFold(found[1], name) && (!setter || found[2] != "") {
			return true
		}
	}
	return false
}
