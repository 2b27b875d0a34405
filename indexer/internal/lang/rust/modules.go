package rust

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/internal/language/lexical"
)

// The syntax pass names a module by a crate's name, by "self", "crate" or a
// chain of "super", or in one of these ways.
const (
	declaredAt = "mod " // and the offset of a declaration's name
	macroMark  = "!"    // between the crate that it comes from, if that is known, and a macro's name
)

// macroNamespace holds the macros of a file, whose names are apart from all others.
func macroNamespace(file string) string { return macroMark + file }

func newModules(tree *repo.Tree) resolve.Modules {
	l := readLayout(tree, platformOptions(unit.Settings{})) // its own, to add to
	// A file that no crate includes still sees the crates around it.
	nearest, dirs := map[string]*crate{}, map[string]bool{}
	for _, c := range slices.Backward(l.crates) {
		if c.manifest != nil {
			nearest[c.manifest.dir], dirs[c.manifest.dir] = c, true
		}
	}
	for _, f := range tree.Files {
		if c := nearest[unit.Nearest(dirs, path.Dir(f.Path))]; c != nil && f.Language == language && l.sources[f.Path] == nil {
			l.include(&source{path: f.Path, crate: c}, strings.TrimSuffix(strings.TrimSuffix(f.Path, ".rs"), "/mod"))
		}
	}
	return l
}

// Place gives a file the path of its module.
func (l *layout) Place(file, _ string) resolve.Place {
	if s := l.sources[file]; s != nil && !strings.HasPrefix(s.module, ":") {
		return resolve.Place{Package: s.module}
	}
	return resolve.Place{}
}

// Find says what a file means by a module's name.
func (l *layout) Find(from, name string) resolve.Location {
	s := l.sources[from]
	head, _, _ := strings.Cut(name, "::")
	switch {
	case isStandard(name):
		return resolve.Location{External: standardPackage(strings.TrimPrefix(name[len(head):], "::"))}
	case s == nil:
	case name == "self":
		return resolve.Location{File: from}
	case name == "crate":
		return resolve.Location{File: s.crate.root}
	case head == "super":
		for n := strings.Count(name, "super"); n > 0 && s != nil; n-- {
			s = s.parent
		}
		if s != nil {
			return resolve.Location{File: s.path}
		}
	case strings.HasPrefix(name, declaredAt):
		offset, _ := strconv.ParseInt(name[len(declaredAt):], 10, 32) // the syntax pass wrote it
		return resolve.Location{File: s.modules[int32(offset)]}
	case strings.Contains(name, macroMark):
		crate, macro, _ := strings.Cut(name, macroMark)
		return s.findMacro(crate, macro)
	case s.crate.use(name) == nil:
	case s.crate.use(name).crate == nil:
		return resolve.Location{External: name}
	default:
		return resolve.Location{File: s.crate.use(name).crate.root}
	}
	return resolve.Location{}
}

// findMacro looks in the crate that a path names; else in this one, the
// standard library and those that it uses.
func (s *source) findMacro(from, name string) resolve.Location {
	uses := s.crate.uses
	own := s.crate.defining(name, func(in *source) bool { return from != "" || in.macros[name] || s.seesMacrosOf(in) })
	switch named := s.crate.use(from); {
	case named != nil && named.crate == nil:
		return resolve.Location{External: from}
	case named != nil:
		uses = []use{*named}
	case len(own) > 0 && !isStandard(from):
		return sole(own)
	case isStandard(from) || lexical.Among(name, standardMacros):
		return resolve.Location{External: standardPackage("")}
	}
	var files []string
	for _, u := range uses {
		if u.crate != nil {
			files = append(files, u.crate.defining(name, func(in *source) bool { return in.macros[name] })...)
		}
	}
	return sole(files)
}

// seesMacrosOf reports whether another file is around this one, or lends its macros to one that is.
func (s *source) seesMacrosOf(other *source) bool {
	for other.lends && other.parent != nil {
		other = other.parent
	}
	for s != other && s.parent != nil {
		s = s.parent
	}
	return s == other || other.parent == nil
}

func (c *crate) defining(macro string, visible func(*source) bool) (files []string) {
	for _, s := range c.files {
		if _, ok := s.macros[macro]; ok && visible(s) && !slices.Contains(files, s.path) {
			files = append(files, s.path)
		}
	}
	return files
}

func sole(files []string) resolve.Location {
	if len(files) != 1 {
		return resolve.Location{}
	}
	return resolve.Location{Namespace: macroNamespace(files[0])}
}
