package joined

import (
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
)

// rules say how the names of an ecosystem are found.
type rules struct {
	unique     bool // a module's name is that of one package in the world
	entries    bool // users import a module by a name that the graph's exports list, and not by its path
	flat       bool // an id does not say in which of a package's modules a symbol is declared
	strict     bool // a module offers only what it exports
	submodules bool // a module has those under it as members
	stubbed    bool // an indexer may have read its own stubs in place of the package
	macros     bool // an exported macro lies at the root, wherever it is defined
	converts   bool // a call of a type is a conversion
	guessed    bool // what looks like a standard module may be a package's
}

var rulesOf = map[graph.Ecosystem]rules{
	graph.GoModules: {unique: true, converts: true, guessed: true},
	graph.NPM:       {entries: true, flat: true, strict: true},
	graph.PyPI:      {submodules: true, stubbed: true},
	graph.Maven:     {guessed: true},
	graph.Cargo:     {flat: true, strict: true, macros: true},
}

// A supplier is a provider of a module, as one user sees it.
type supplier struct {
	Provider
	module     string // as the provider names it
	rank       int
	confidence graph.Confidence
}

// The ranks of a supplier, best first.
const (
	admitted   = iota // the user requires it, in the version at hand
	required          // in a version that cannot be compared
	mismatched        // in another
	unrequired
)

// mayProvide reports whether a module that a user imports has a provider in any ecosystem.
func (s *shelf) mayProvide(user *Member, name string) bool {
	for ecosystem := range nesting {
		if len(s.Providers(user, ecosystem, name)) > 0 || user.renamed(ecosystem, name) != nil {
			return true
		}
	}
	return false
}

// suppliers returns the packages that a user can mean by a module's name, best first.
func (s *shelf) suppliers(user *Member, c claim, name string) (all []supplier) {
	if r := user.renamed(c.ecosystem, name); r != nil {
		for _, p := range s.ProvidersOf(&graph.Package{Ecosystem: r.Ecosystem, Name: r.Name}) {
			if p.Member != user && len(p.Package.Modules) > 0 {
				all = append(all, user.supplier(p, p.Package.Modules[0]+name[len(r.Alias):]))
			}
		}
	} else if c.ecosystem != "" {
		for _, p := range s.Providers(user, c.ecosystem, name) {
			found := user.supplier(p, name)
			isStandard := c.lang.IsStandard(name) || name == c.lang.Standard.Builtins && c.stated && c.Imported.Module == ""
			if (!isStandard || rulesOf[c.ecosystem].guessed && found.rank != unrequired) && !user.requiresAnother(found) {
				all = append(all, found)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b supplier) int { return a.rank - b.rank })
	return all
}

func (m *Member) supplier(p Provider, module string) supplier {
	found := supplier{Provider: p, module: module, rank: unrequired}
	for _, r := range m.Requirements(p.Package) {
		switch admits, known := r.Admits(p.Package.Version); {
		case !known:
			found.rank = min(found.rank, required)
		case admits:
			found.rank = admitted
		default:
			found.rank = min(found.rank, mismatched)
		}
	}
	if found.rank == unrequired && !rulesOf[p.Package.Ecosystem].unique {
		found.confidence = graph.Inferred
	}
	return found
}

// renamed returns the requirement that gives a package the name by which a module is imported, or nil.
func (m *Member) renamed(ecosystem graph.Ecosystem, module string) *graph.Requirement {
	for i := 0; m.Packages != nil && i < len(m.Packages.Required); i++ {
		if r := &m.Packages.Required[i]; r.Alias != "" && r.Ecosystem == ecosystem && isInside(ecosystem, module, r.Alias) {
			return r
		}
	}
	return nil
}

// requiresAnother reports whether a user requires a package that is named as the module is, and has the better claim to it.
func (m *Member) requiresAnother(s supplier) bool {
	p := s.Package
	return m.Packages != nil && slices.ContainsFunc(m.Packages.Required, func(r graph.Requirement) bool {
		if r.Ecosystem != p.Ecosystem || r.Name == p.Name || r.Alias != "" {
			return false
		}
		if rulesOf[p.Ecosystem].unique {
			return len(r.Name) > len(p.Name) && isInside(p.Ecosystem, s.module, r.Name)
		}
		return s.rank == unrequired && isInside(p.Ecosystem, s.module, strings.ReplaceAll(r.Name, "-", "_"))
	})
}

func isInside(ecosystem graph.Ecosystem, module, outer string) bool {
	rest, ok := strings.CutPrefix(module, outer)
	return ok && (rest == "" || nesting[ecosystem] != "" && strings.HasPrefix(rest, nesting[ecosystem]))
}
