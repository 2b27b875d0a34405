package joined

import (
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
)

// bind ties those of a user's dependencies' symbols that other members provide.
// A symbol's ties are adjacent, and those to the provider that fits best come first.
func (s *shelf) bind(user *Member) (all []Tie, _ error) {
	paths, err := user.DB.PackagesOutside()
	if err != nil {
		return nil, err
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return !s.isProvided(user, strings.TrimPrefix(path, graph.ExternalPrefix)) })
	outside, err := raised(user.raiseSymbol)(user.DB.SymbolsOutside(paths...))
	if err != nil {
		return nil, err
	}
	for i := range outside {
		found, err := s.bindSymbol(user, &outside[i])
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

func (s *shelf) isProvided(user *Member, name string) bool {
	for ecosystem := range nesting {
		if len(s.Providers(user, ecosystem, name)) > 0 {
			return true
		}
	}
	return false
}

func (s *shelf) bindSymbol(user *Member, outside *graph.Symbol) (all []Tie, _ error) {
	uses, err := s.OccurrencesOf(outside.Key)
	if len(uses) == 0 || outside.Qualified == "" {
		return nil, err
	}
	home, err := s.File(uses[0].File)
	if err != nil {
		return nil, err
	}
	name := strings.TrimPrefix(outside.Path, graph.ExternalPrefix)
	for _, p := range s.Providers(user, home.Ecosystem(), name) {
		found, err := s.declared(p.Member, name, outside)
		if err != nil {
			return nil, err
		}
		confidence := graph.Precise
		if p.Package.Ecosystem != graph.GoModules && user.Requirements(p.Package) == nil {
			confidence = graph.Inferred
		}
		if found == nil {
			found = []graph.Key{0}
		}
		for _, key := range found {
			all = append(all, Tie{From: outside.Key, To: key, Provider: p, Confidence: confidence})
		}
	}
	return all, nil
}

// declared returns the symbols that a provider's module declares under the name of a dependency's symbol.
func (s *shelf) declared(provider *Member, module string, outside *graph.Symbol) (found []graph.Key, _ error) {
	namesakes, err := provider.SymbolsQualified(outside.Name, outside.Qualified)
	if err != nil {
		return nil, err
	}
	for i := range namesakes {
		if own := &namesakes[i]; !own.External() && own.Qualified == outside.Qualified {
			file, err := s.File(own.File)
			if err != nil {
				return nil, err
			}
			if file.Package == module {
				found = append(found, own.Key)
			}
		}
	}
	return found, nil
}
