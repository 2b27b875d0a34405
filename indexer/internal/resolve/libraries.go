package resolve

import (
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// throughHost looks a name up among the imports of the file that f is a part of.
func (p *Program) throughHost(f *File, q query) meaning {
	host := p.byPath[f.Place.Host]
	if host == nil {
		return meaning{}
	}
	if ids := host.Top[q.name]; ids != nil {
		return p.binding(host, ids[0], q)
	}
	for _, w := range host.Wildcards {
		if m := p.throughWildcard(host, w, q); m.found() {
			return m
		}
	}
	return meaning{}
}

// provided takes a name that the repository lacks for one that a wildcard
// import of a dependency brought in.
func (p *Program) provided(f *File, q query) meaning {
	if f.Rules.Provider == nil {
		return meaning{}
	}
	if f.imported == nil {
		f.imported = []string{}
		seen := map[*File]bool{}
		p.collectImported(f, f, false, seen)
		p.collectImported(f, p.byPath[f.Place.Host], false, seen)
	}
	pkg := f.Rules.Provider(q.name, strings.HasSuffix(f.Text[:q.site.Pos], "@"), f.imported)
	if pkg == "" {
		return meaning{}
	}
	return p.externalMember(p.External(pkg, "", ""), q.name)
}

// collectImported gives f the dependencies that a file imports whole, or passes on whole.
func (p *Program) collectImported(f, from *File, passed bool, seen map[*File]bool) {
	if from == nil || passed && seen[from] {
		return
	}
	seen[from] = passed
	for _, w := range from.Wildcards {
		switch m := p.eval(from, w.From).value.module; {
		case m == nil || passed && !w.Passed || !passed && !w.Visible:
		case m.file != nil:
			p.collectImported(f, m.file, true, seen)
		case m.symbol != nil && m.symbol.External() && !slices.Contains(f.imported, m.symbol.Package):
			f.imported = append(f.imported, m.symbol.Package)
		}
	}
}

// unnamedConstructor returns the one that bears its type's name, as a list.
func (s *Symbol) unnamedConstructor() []*Symbol {
	i := slices.IndexFunc(s.constructors, func(c *Symbol) bool { return c.Name == s.Name })
	if i < 0 {
		return nil
	}
	return s.constructors[i : i+1]
}

// constructed returns the constructor that a use of a type's name runs, if it is called.
func constructed(f *File, site syntax.ExprID, s *Symbol) *Symbol {
	if s != nil && f.Rules.NamedConstructors && f.Exprs[site].Use == graph.UseCall {
		if own := s.unnamedConstructor(); own != nil {
			return own[0]
		}
	}
	return s
}
