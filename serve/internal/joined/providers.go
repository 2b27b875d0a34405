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

// PackageOf returns the innermost package that holds a file. Its Package is nil if there is none.
func (s *shelf) PackageOf(f *graph.File) Provider {
	found := Provider{Member: s.MemberOfFile(f.Key)}
	own := strings.TrimPrefix(f.Path, found.Prefix())
	for i := 0; found.Packages != nil && i < len(found.Packages.Provided); i++ {
		p := &found.Packages.Provided[i]
		if p.Ecosystem == f.Ecosystem() && (p.Root == "." || strings.HasPrefix(own, p.Root+"/")) &&
			(found.Package == nil || found.Package.Root == "." || len(p.Root) > len(found.Package.Root) && p.Root != ".") {
			found.Package = p
		}
	}
	return found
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
