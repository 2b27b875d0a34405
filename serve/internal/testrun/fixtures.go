package testrun

import (
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/text/lines"
	"example.com/codegraph/serve/internal/query"
)

// fixtureUsers returns the tests and fixtures that a hook or one of pytest's fixtures runs for.
//
//	conftest.py  @fixture def db()
//	a_test.py    def test_a(db)                      uses it
//	b_test.py    @fixture def db(); def test_b(db)   does not: the nearer db hides it
func fixtureUsers(all *Suite, s *graph.Symbol, isHook bool) (users []*graph.Symbol) {
	name := fixtureName(all.View, s)
	if !isHook && name == "" {
		return nil
	}
	automatic := isHook || strings.Contains(strings.ReplaceAll(decorators(all.View, s), " ", ""), "autouse=True")
	var rivals []*graph.Symbol
	for _, scope := range fixtureScopes(all, s) {
		if automatic {
			users = append(users, scope.tests...)
		}
		users, rivals = append(users, scope.askers[name]...), append(rivals, scope.fixtures[name]...)
	}
	return query.Where(users, func(user *graph.Symbol) bool {
		// A fixture nearer to the user hides this one, though it may ask for it in turn.
		return !slices.ContainsFunc(rivals, func(rival *graph.Symbol) bool {
			return rival.Key != s.Key && rival.Key != user.Key && fixtureServes(all.View, rival, user)
		})
	})
}

// A fixtureScope is the tests and fixtures of a class, a module, or the folder of a conftest.py.
type fixtureScope struct {
	tests            []*graph.Symbol
	fixtures, askers map[string][]*graph.Symbol // by a fixture's name
}

// fixtureScopes returns those that a hook or fixture can serve.
func fixtureScopes(all *Suite, s *graph.Symbol) []*fixtureScope {
	var scopes []*fixtureScope
	for _, owner := range all.withSubtypes(all.Symbol(s.Parent)) {
		scopes = append(scopes, all.fixtureScope(owner))
	}
	for _, o := range all.OccurrencesOf(s.Key) {
		if o.Use == graph.UseImport {
			scopes = append(scopes, all.fixtureScope(all.Symbol(all.File(o.File).Symbol)))
		}
	}
	return scopes
}

func (s *Suite) fixtureScope(owner *graph.Symbol) *fixtureScope {
	if scope := s.fixtureScopes[owner.Key]; scope != nil {
		return scope
	}
	scope := &fixtureScope{fixtures: map[string][]*graph.Symbol{}, askers: map[string][]*graph.Symbol{}}
	s.fixtureScopes[owner.Key] = scope
	symbols := s.under(owner)
	if owner.Kind == graph.KindFile && path.Base(owner.Path) == s.File(owner.File).Lang().Loading.TestFolderFile {
		symbols = s.beside(s.File(owner.File), true)
	}
	for _, symbol := range symbols {
		var asks []string
		if name := fixtureName(s.View, symbol); name != "" {
			scope.fixtures[name], asks = append(scope.fixtures[name], symbol), parameters(symbol.Signature)
		} else if query.IsTest(symbol) {
			scope.tests, asks = append(scope.tests, symbol), append(parameters(symbol.Signature), markedFixtures(s.View, symbol)...)
		}
		for _, name := range asks {
			scope.askers[name] = append(scope.askers[name], symbol)
		}
	}
	return scope
}

func fixtureServes(v *query.View, fixture, user *graph.Symbol) bool {
	if dir, name := path.Split(fixture.Path); name == v.File(fixture.File).Lang().Loading.TestFolderFile {
		return strings.HasPrefix(user.Path, dir)
	}
	return v.Inside(user.Key, fixture.Parent)
}

// fixtureName returns the name by which tests ask for a function, or "" if it is no fixture.
func fixtureName(v *query.View, s *graph.Symbol) string {
	if s.Flags&graph.Decorated == 0 || !s.Kind.Callable() || query.IsTest(s) {
		return ""
	}
	decorators := decorators(v, s)
	if decorators == "" && v.File(s.File).Flags&graph.TestFile != 0 {
		return s.Name // with no source to go by
	}
	if !lines.Spells([]byte(decorators), "fixture") {
		return ""
	}
	if _, rest, ok := strings.Cut(strings.ReplaceAll(decorators, "'", `"`), `name="`); ok {
		name, _, _ := strings.Cut(rest, `"`)
		return name
	}
	return s.Name
}

// markedFixtures reads pytest.mark.usefixtures on a test or its class.
func markedFixtures(v *query.View, test *graph.Symbol) (names []string) {
	_, marked, _ := strings.Cut(decorators(v, test)+decorators(v, v.Symbol(test.Parent)), "usefixtures")
	for i, part := range strings.Split(strings.ReplaceAll(marked, "'", `"`), `"`) {
		if i%2 == 1 && part != "" {
			names = append(names, part)
		}
	}
	return names
}

// parameters returns the name of each. One with a default and no type keeps that, and so names no fixture.
func parameters(signature string) (names []string) {
	_, list, _ := strings.Cut(signature, "(")
	for parameter := range strings.SplitSeq(list, ",") {
		name := strings.TrimSpace(parameter)
		if end := strings.IndexAny(name, ":)"); end >= 0 {
			name = name[:end]
		}
		if name != "" {
			names = append(names, name)
		}
	}
	return names
}

// decorators returns the lines of a declaration that come before its name.
func decorators(v *query.View, s *graph.Symbol) string {
	if s.Flags&graph.Decorated == 0 || s.StartLine >= s.Line {
		return ""
	}
	return string(v.IndexedText(s.File).Range(s.StartLine, s.Line-1))
}
