package joined

import (
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
)

// A Provider is a package, and the member that has its source.
type Provider struct {
	*Member
	Package *graph.Package
}

type module struct {
	ecosystem graph.Ecosystem
	name      string
}

// nesting has, for each ecosystem, what stands between a module's name and that of one under it.
var nesting = map[graph.Ecosystem]string{graph.GoModules: "/", graph.NPM: "/", graph.PyPI: ".", graph.Cargo: "::", graph.Maven: ""}

func providersOf(members []*Member) map[module][]Provider {
	providers := map[module][]Provider{}
	for _, m := range members {
		for i := 0; m.Packages != nil && i < len(m.Packages.Provided); i++ {
			p := &m.Packages.Provided[i]
			for _, name := range p.Modules {
				at := module{p.Ecosystem, name}
				providers[at] = append(providers[at], Provider{m, p})
			}
		}
	}
	return providers
}

// Providers returns the other members' packages that hold a module which a user imports, in the members' order.
func (s *shelf) Providers(user *Member, ecosystem graph.Ecosystem, name string) []Provider {
	for {
		if found := s.providers[module{ecosystem, name}]; found != nil {
			return slices.DeleteFunc(slices.Clone(found), func(p Provider) bool { return p.Member == user })
		}
		end := strings.LastIndex(name, nesting[ecosystem])
		if end < 0 || end == len(name) {
			return nil
		}
		name = name[:end]
	}
}

// Requirements returns those of a member's that ask for a package.
func (m *Member) Requirements(p *graph.Package) (found []graph.Requirement) {
	if m.Packages != nil {
		for _, r := range m.Packages.Required {
			if r.Ecosystem == p.Ecosystem && r.Name == p.Name {
				found = append(found, r)
			}
		}
	}
	return found
}

// RequirementsAt returns those for a package that bind one of the member's files: the ones of the innermost folder
// around it that has any. If no folder around it has, all do.
func (m *Member) RequirementsAt(p *graph.Package, f *graph.File) (found []*graph.Requirement) {
	own, innermost := strings.TrimPrefix(f.Path, m.Prefix()), -1
	for i := 0; m.Packages != nil && i < len(m.Packages.Required); i++ {
		r := &m.Packages.Required[i]
		if r.Ecosystem != p.Ecosystem || r.Name != p.Name {
			continue
		}
		if depth := depthIn(own, r.Root); depth > innermost {
			found, innermost = []*graph.Requirement{r}, depth
		} else if depth == innermost {
			found = append(found, r)
		}
	}
	return found
}

// depthIn grows with how deep a folder that holds a file lies. It is -1 for one that does not hold it.
func depthIn(file, folder string) int {
	switch {
	case folder == ".":
		return 0
	case strings.HasPrefix(file, folder+"/"):
		return len(folder)
	}
	return -1
}

// PackageOf returns the innermost package that holds a file. Its Package is nil if there is none.
func (s *shelf) PackageOf(f *graph.File) Provider {
	found := Provider{Member: s.MemberOfFile(f.Key)}
	own, innermost := strings.TrimPrefix(f.Path, found.Prefix()), -1
	for i := 0; found.Packages != nil && i < len(found.Packages.Provided); i++ {
		p := &found.Packages.Provided[i]
		if depth := depthIn(own, p.Root); p.Ecosystem == f.Ecosystem() && depth > innermost {
			found.Package, innermost = p, depth
		}
	}
	return found
}

// Rivals returns the name of a package and all its providers, if several members are among them.
// One that has no name goes by a module, and its rivals are those that share a user with it.
func (d *DB) Rivals(p Provider) (name string, all []Provider) {
	isRival := func(other Provider) bool { return other.Member != p.Member }
	if p.Package.Name != "" {
		if all = d.ProvidersOf(p.Package); slices.ContainsFunc(all, isRival) {
			return p.Package.Name, all
		}
		return "", nil
	}
	for _, name := range p.Package.Modules {
		all = slices.DeleteFunc(slices.Clone(d.providers[module{p.Package.Ecosystem, name}]), func(other Provider) bool { return !d.Together(p.Member, other.Member) })
		if slices.ContainsFunc(all, isRival) {
			return name, all
		}
	}
	return "", nil
}

// ProvidersOf returns the packages of all members that have the name of one.
func (s *shelf) ProvidersOf(p *graph.Package) (all []Provider) {
	for _, m := range s.Members {
		for i := 0; m.Packages != nil && i < len(m.Packages.Provided); i++ {
			if other := &m.Packages.Provided[i]; other.Ecosystem == p.Ecosystem && other.Name == p.Name {
				all = append(all, Provider{m, other})
			}
		}
	}
	return all
}
