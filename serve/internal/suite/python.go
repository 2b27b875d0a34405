package suite

import (
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/lines"
	"example.com/codegraph/serve/internal/query"
)

// pythonHooks are run by unittest or pytest around the tests of their class or module.
var pythonHooks = []string{
	"setUp", "tearDown", "asyncSetUp", "asyncTearDown", "setUpClass", "tearDownClass", "setUpTestData", "setUpModule", "tearDownModule",
	"setup_method", "teardown_method", "setup_class", "teardown_class",
	"setup_function", "teardown_function", "setup_module", "teardown_module",
}

func pythonPreparedBy(all *Suite, s *graph.Symbol) []*graph.Symbol {
	if slices.Contains(pythonHooks, s.Name) {
		return query.Where(pythonScope(all, s), query.IsTest)
	}
	name := fixtureName(all.View, s)
	if name == "" {
		return nil
	}
	scope := pythonScope(all, s)
	rivals := query.Where(scope, func(other *graph.Symbol) bool {
		return other.Key != s.Key && fixtureName(all.View, other) == name
	})
	automatic := strings.Contains(strings.ReplaceAll(decorators(all.View, s), " ", ""), "autouse=True")
	return query.Where(scope, func(user *graph.Symbol) bool {
		asks := hasParameter(user.Signature, name) && (query.IsTest(user) || fixtureName(all.View, user) != "")
		if !asks && (!query.IsTest(user) || !automatic && !usesFixture(all.View, user, name)) {
			return false
		}
		// A fixture nearer to the user hides this one, though it may ask for it in turn.
		return !slices.ContainsFunc(rivals, func(rival *graph.Symbol) bool {
			return rival.Key != user.Key && fixtureServes(all.View, rival, user)
		})
	})
}

// pythonScope returns the symbols that a hook or fixture can serve.
func pythonScope(all *Suite, s *graph.Symbol) []*graph.Symbol {
	owner := all.Symbol(s.Parent)
	if owner.Kind == graph.KindFile && path.Base(s.Path) == "conftest.py" {
		return all.beside(all.File(s.File), true)
	}
	scope := all.under(owner)
	for _, r := range all.Below(owner.Key) {
		if heir := all.Symbol(r.From); r.Kind == graph.Extends && !heir.External() {
			scope = append(scope, all.under(heir)...)
		}
	}
	for _, o := range all.OccurrencesOf(s.Key) {
		if o.Use == graph.UseImport {
			scope = append(scope, all.in(o.File)...)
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

// usesFixture looks for pytest.mark.usefixtures on a test or its class.
func usesFixture(v *query.View, test *graph.Symbol, name string) bool {
	_, marked, _ := strings.Cut(decorators(v, test)+decorators(v, v.Symbol(test.Parent)), "usefixtures")
	return strings.Contains(marked, `"`+name+`"`) || strings.Contains(marked, "'"+name+"'")
}

func hasParameter(signature, name string) bool {
	_, list, _ := strings.Cut(signature, "(")
	for parameter := range strings.SplitSeq(list, ",") {
		if rest, ok := strings.CutPrefix(strings.TrimSpace(parameter), name); ok && (rest == "" || rest[0] == ':' || rest[0] == ')') {
			return true
		}
	}
	return false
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
