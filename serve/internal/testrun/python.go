package testrun

import (
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/text/lines"
	"example.com/codegraph/serve/internal/query"
)

// pythonHooks are run by unittest or pytest around the tests of their class or module.
var pythonHooks = []string{
	"setUp", "tearDown", "asyncSetUp", "asyncTearDown", "setUpClass", "tearDownClass", "setUpTestData", "setUpModule", "tearDownModule",
	"setup_method", "teardown_method", "setup_class", "teardown_class",
	"setup_function", "teardown_function", "setup_module", "teardown_module",
}

func pythonPreparedBy(all *Suite, s *graph.Symbol) (users []*graph.Symbol) {
	isHook, name := slices.Contains(pythonHooks, s.Name), fixtureName(all.View, s)
	if !isHook && name == "" {
		return nil
	}
	automatic := isHook || strings.Contains(strings.ReplaceAll(decorators(all.View, s), " ", ""), "autouse=True")
	var rivals []*graph.Symbol
	for _, scope := range pythonScopes(all, s) {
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

// A pythonScope is the tests and fixtures of a class, a module, or the folder of a conftest.py.
type pythonScope struct {
	tests            []*graph.Symbol
	fixtures, askers map[string][]*graph.Symbol // by a fixture's name
}

// pythonScopes returns those that a hook or fixture can serve.
func pythonScopes(all *Suite, s *graph.Symbol) []*pythonScope {
	owner := all.Symbol(s.Parent)
	scopes := []*pythonScope{all.pythonScope(owner)}
	for _, r := range all.Below(owner.Key) {
		if heir := all.Symbol(r.From); r.Kind == graph.Extends && !heir.External() {
			scopes = append(scopes, all.pythonScope(heir))
		}
	}
	for _, o := range all.OccurrencesOf(s.Key) {
		if o.Use == graph.UseImport {
			scopes = append(scopes, all.pythonScope(all.Symbol(all.File(o.File).Symbol)))
		}
	}
	return scopes
}

func (s *Suite) pythonScope(owner *graph.Symbol) *pythonScope {
	if scope := s.pythonScopes[owner.Key]; scope != nil {
		return scope
	}
	scope := &pythonScope{fixtures: map[string][]*graph.Symbol{}, askers: map[string][]*graph.Symbol{}}
	s.pythonScopes[owner.Key] = scope
	symbols := s.under(owner)
	if owner.Kind == graph.KindFile && path.Base(owner.Path) == "conftest.py" {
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
	if dir, name := path.Split(fixture.Path); name == "conftest.py" {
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

// pythonCommands uses pytest, which runs the tests of unittest too.
func pythonCommands(b *batch) [][]string {
	nodes := b.each(func(t *graph.Symbol) string { return b.path(t) + "::" + strings.ReplaceAll(t.Qualified, ".", "::") })
	if len(nodes) > maxNamed {
		nodes = widen(b.each(b.path))
	}
	return [][]string{append([]string{"python", "-m", "pytest"}, nodes...)}
}
