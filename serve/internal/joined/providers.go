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
