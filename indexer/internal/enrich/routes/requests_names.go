package routes

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/values"
	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// named returns the routes of a name such as "detail", "polls:detail" or "auth.login".
func (m *matcher) named(s sending, name string, r request) []*target {
	if m.names == nil {
		m.names = map[string][]*target{}
		calls := map[[3]int32]*values.Value{}
		for _, rt := range m.routes {
			calls[placeOf(rt.Signal)] = rt.at
		}
		for _, t := range m.targets {
			own := m.nameOf(t, calls[placeOf(t.Signal)])
			m.names[own] = append(m.names[own], t)
		}
	}
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == ':' || r == '.' })
	if len(parts) == 0 || strings.Contains(name, values.Hole) {
		return nil
	}
	candidates := m.names[name]
	if candidates == nil {
		candidates = m.names[parts[len(parts)-1]]
	} else {
		parts = nil
	}
	return m.choose(s, r, candidates, func(t *target) int {
		switch {
		case !t.Takes(s.method):
			return 0
		case len(parts) < 2:
			return 1
		}
		f, space := m.File(t.File), parts[len(parts)-2]
		if bytes.Contains(f.Text, []byte(`"`+space+`"`)) || bytes.Contains(f.Text, []byte(`'`+space+`'`)) {
			return 2
		} else if strings.Contains("/"+f.Path+t.Topic+"/", "/"+space+"/") {
			return 1
		}
		return 0
	})
}

var parameter = lazyregexp.New(`[:*]\w+|\{[^}]*\}`)

// urlOf returns the shortest URL that a name builds, in the application that is nearest to a file.
func (m *matcher) urlOf(name string, from *graph.File) string {
	best := m.namedRoutes[name][0]
	for _, rt := range m.namedRoutes[name] {
		if nearer(from.Path, path.Dir(rt.at.File.Path)+"/", path.Dir(best.at.File.Path)+"/") {
			best = rt
		}
	}
	shortest := slices.MinFunc(m.pathsOf(best), func(a, b string) int { return len(a) - len(b) })
	return parameter().ReplaceAllLiteralString(shortest, values.Hole)
}

var controllerTest = lazyregexp.New(`/controllers/(.+)_controller_(?:spec|test)\.rb$`)

// controllerAction returns "posts#show" for get :show in the tests of Rails' PostsController, else "".
func controllerAction(c *values.Value) string {
	if action := c.Arg(0); action.Has(syntax.String) && !strings.Contains(action.Text(), "/") {
		if match := controllerTest().FindStringSubmatch(c.File.Path); match != nil {
			return match[1] + "#" + action.Text()
		}
	}
	return ""
}

func placeOf(s graph.Signal) [3]int32 { return [3]int32{int32(s.File), s.Line, s.Col} }

// nameOf returns the name that a call gives its route, else that of the function that it decorates.
func (m *matcher) nameOf(t *target, c *values.Value) string {
	switch name := c.Option("name endpoint").Text(); {
	case c.Name() == "":
	case name != "" && name != values.Hole:
		return name
	case c.Is("register"):
		return m.viewSetName(t, c)
	case c.Is("add_url_rule"):
		return cmp.Or(c.Arg(1).Text(), c.Option("view_func").Arg(0).Text(), m.Symbol(t.Symbol).Name)
	case c.Annotated() != nil:
		return c.Annotated().Name
	}
	return ""
}

// viewSetName returns the name that Django REST framework gives a route, such as "user-detail".
func (m *matcher) viewSetName(t *target, register *values.Value) string {
	base := cmp.Or(register.Option("basename"), register.Arg(2)).Text()
	if class := cmp.Or(register.Option("viewset"), register.Arg(1)).Symbol(); base == "" && class != nil {
		for e := m.attribute(class, "queryset"); e.Name() != ""; e = e.Receiver() {
			if e.Is("objects") {
				base = strings.ToLower(e.Receiver().Name())
			}
		}
	}
	handler := m.Symbol(t.Symbol)
	if action := m.annotation(handler, "action"); action != nil {
		return base + "-" + cmp.Or(action.Option("url_name").Text(), strings.ReplaceAll(handler.Name, "_", "-"))
	}
	if strings.HasSuffix(strings.TrimSuffix(t.Topic, "/"), ">") {
		return base + "-detail"
	}
	return base + "-list"
}
