package dart

import (
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/resolve"
)

type steps struct {
	*resolve.Language
	imported map[*resolve.File][]string // the dependencies that a file imports whole, on first use
}

func newSteps(shared *resolve.Language) resolve.Steps {
	return steps{shared, map[*resolve.File][]string{}}
}

// Name lets any name in scope, even an imported one, hide an inherited member.
func (s steps) Name(q resolve.Query) resolve.Meaning {
	member := s.InEnclosing(q)
	if member.Settled() && member.Depth == 0 {
		return member
	}
	if m, ok := s.InScope(q); ok {
		return m
	}
	if m := s.inLibrary(q); m.Found() {
		return m
	}
	if member.Found() {
		return member
	}
	if m := s.Builtin(q); m.Found() {
		return m
	}
	return s.inDependency(q)
}

// library returns the file that f is a part of, or nil.
func (s steps) library(f *resolve.File) *resolve.File {
	if f.Place.Scope == f.Path {
		return nil
	}
	return s.File(f.Place.Scope)
}

// inLibrary looks a name in a part up among the imports of its library.
func (s steps) inLibrary(q resolve.Query) resolve.Meaning {
	library := s.library(q.From)
	if library == nil {
		return resolve.Meaning{}
	}
	if ids := library.Top[q.Name]; ids != nil {
		return s.Binding(library, ids[0], q)
	}
	return s.InWildcards(library, q)
}

// inDependency takes a name that the repository lacks for one that the import
// of a whole dependency brought in.
func (s steps) inDependency(q resolve.Query) resolve.Meaning {
	f := q.From
	if s.imported[f] == nil {
		seen := map[*resolve.File]bool{}
		own := s.appendImported([]string{}, f, false, seen)
		s.imported[f] = s.appendImported(own, s.library(f), false, seen)
	}
	pkg := provider(q.Name, strings.HasSuffix(f.Text[:q.Site.Pos], "@"), s.imported[f])
	if pkg == "" {
		return resolve.Meaning{}
	}
	return s.ExternalMember(s.External(pkg, "", ""), q.Name)
}

// appendImported adds the dependencies that a file imports whole, or else those that it exports whole.
func (s steps) appendImported(packages []string, f *resolve.File, exports bool, seen map[*resolve.File]bool) []string {
	if f == nil || exports && seen[f] {
		return packages
	}
	seen[f] = exports
	for _, w := range f.Wildcards {
		switch m := s.Eval(f, w.From); {
		case m.Value.Kind != resolve.Imported || m.Symbol == nil || exports && !w.Passed || !exports && !w.Visible:
		case m.Symbol.HasSource():
			packages = s.appendImported(packages, m.Symbol.File, true, seen)
		case !slices.Contains(packages, m.Symbol.Package):
			packages = append(packages, m.Symbol.Package)
		}
	}
	return packages
}

// Constructors returns the one that bears its type's name. The others are members.
func (steps) Constructors(class *resolve.Symbol, _ resolve.Query) []*resolve.Symbol {
	i := slices.IndexFunc(class.Constructors, func(c *resolve.Symbol) bool { return c.Name == class.Name })
	if i < 0 {
		return nil
	}
	return class.Constructors[i : i+1]
}
