package spelling

import (
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
)

// Paths finds the paths of files, and the dotted names of modules, in a stretch of the text.
func (s *Scanner) Paths(from, to int) {
	for at := from; at < to; at++ {
		start := at
		for at < to && (inWord(s.text[at]) || strings.IndexByte("./-@~$+", s.text[at]) >= 0) {
			at++
		}
		if token := strings.TrimRight(s.text[start:at], "."); len(token) <= nearby && strings.ContainsAny(token, "./") {
			s.filePath(start, token)
			s.modulePath(start, token)
		}
	}
}

func (s *Scanner) filePath(at int, token string) {
	candidates := s.names.files[path.Base(token)]
	if len(candidates) == 0 {
		return
	}
	exact := []string{path.Join(path.Dir(s.path), token), path.Join(".", token)}
	isExact := func(f knownFile) bool {
		return slices.ContainsFunc(f.forms(), func(form string) bool { return slices.Contains(exact, form) })
	}
	// An alias or a search path stands for the front of the path.
	tail := "/" + strings.TrimLeft(token, "./")
	if strings.IndexAny(token, "@~$") == 0 {
		_, rest, _ := strings.Cut(token, "/")
		tail = "/" + rest
	}
	fits := func(f knownFile) bool {
		return slices.ContainsFunc(f.forms(), func(form string) bool { return strings.HasSuffix("/"+form, tail) })
	}
	if token[0] == '/' && path.Ext(token) == "" && (strings.Count(token, "/") < 2 || !slices.ContainsFunc(candidates, isExact)) { // a URL, or a closing tag
		return
	}
	if slices.ContainsFunc(candidates, isExact) {
		fits = isExact
	}
	var meant []knownFile
	for _, f := range candidates {
		if fits(f) && f.path != s.path {
			meant = append(meant, f)
		}
	}
	if len(meant) > mostFilesMeant && !strings.Contains(token, "/") {
		return
	}
	for _, f := range meant {
		s.Found = append(s.Found, Found{PathName(f.path), int32(at), graph.FormPath, true})
		if f.whole != "" && s.importsWhole(at) {
			s.Found = append(s.Found, Found{f.whole, int32(at), graph.FormUnparsed, true})
		}
	}
}

// mostFilesMeant is how many files a bare name may fit. One that fits more, as "package.json" may, means none in particular.
const mostFilesMeant = 4

// importsWhole reports whether the path at an offset ends an import that may take the default export.
func (s *Scanner) importsWhole(at int) bool {
	before := s.text[max(at-nearby, 0):at]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	if _, clause, ok := strings.Cut(line, "import "); ok {
		return !hasPrefix(clause, "{", "type {", `"`, "'") || strings.Contains(clause, "default")
	}
	return strings.Contains(line, "import(") || strings.Contains(line, "require(") || strings.Contains(s.path, ".config.")
}

// modulePath finds the longest front of a dotted name that is a module's.
func (s *Scanner) modulePath(at int, token string) {
	for ; strings.Contains(token, "."); token = token[:strings.LastIndexByte(token, '.')] {
		if file, ok := s.names.dotted[token]; ok {
			s.Found = append(s.Found, Found{PathName(file), int32(at), graph.FormPath, true})
			return
		}
	}
}
