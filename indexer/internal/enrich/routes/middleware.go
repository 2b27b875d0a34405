package routes

import (
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/values"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/urlpath"
	"example.com/codegraph/internal/language/lexical"
)

// A guard is a function that runs for the requests of a router, or for those under a path of it.
type guard struct {
	symbol *graph.Symbol
	at     *values.Value
	path   string
}

// guardsIn returns the functions that a call's arguments name, under the path that may come first.
func (x *finder) guardsIn(c *values.Value) (guards []guard) {
	for _, arg := range c.Positional() {
		for _, item := range itemsOf(arg) {
			if s := named(item); s != nil && s.Kind.Callable() && x.mounted(item) == nil {
				guards = append(guards, guard{symbol: s, at: c})
			}
		}
	}
	return guards
}

// wrap gives a router the middleware of a call such as use("/admin", auth).
func (x *finder) wrap(c *values.Value, router *object) {
	path := c.Arg(0).Text()
	for _, g := range x.guardsIn(c) {
		if strings.HasPrefix(path, "/") {
			g.path = strings.TrimSuffix(path, "*")
		}
		router.guards = append(router.guards, g)
	}
}

// addGuards records the middleware of one path of a route: its own, and that of the routers above it.
func (x *finder) addGuards(rt route, whole string) {
	guards, routers := slices.Clone(rt.guards), []*object{rt.router}
	for i := 0; i < len(routers); i++ {
		o := routers[i]
		for _, g := range o.guards {
			isLater := g.at.File == rt.at.File && g.at.Start > rt.at.Start
			if !isLater && slices.ContainsFunc(o.prefixes(), func(prefix string) bool { return isUnder(whole, join(prefix, g.path)) }) {
				guards = append(guards, g)
			}
		}
		for _, m := range o.mounts {
			if !slices.Contains(routers, m.parent) {
				routers = append(routers, m.parent)
			}
		}
	}
	for _, g := range guards {
		if s := rt.Signal; g.symbol.Key != s.Symbol {
			s.Role, s.Symbol, s.Detail = graph.Guards, g.symbol.Key, ""
			x.found = append(x.found, s)
		}
	}
}

func isUnder(path, prefix string) bool {
	segments, start := urlpath.Segments(path), urlpath.Segments(prefix)
	return len(start) <= len(segments) && slices.Equal(segments[:len(start)], start)
}

// callbacksOf returns the methods that a controller of Rails runs around an action.
func (x *finder) callbacksOf(controller *graph.Symbol, action string) (guards []guard) {
	for _, class := range slices.Backward(x.lineage(controller)) {
		if class.External() {
			continue
		}
		for _, c := range x.Read(class.File).NamesOn(class.Line, class.EndLine) {
			kind, skips := strings.CutPrefix(c.Name(), "skip_")
			if !lexical.Among(kind, "before_action prepend_before_action around_action after_action") {
				continue
			}
			if only := railsOption(c, "only"); only != nil && !slices.Contains(only.Words(), action) || slices.Contains(railsOption(c, "except").Words(), action) {
				continue
			}
			for _, name := range c.Positional() {
				if method := x.member(controller, name.Text()); skips {
					guards = slices.DeleteFunc(guards, func(g guard) bool { return g.symbol == method })
				} else if method != nil {
					guards = append(guards, guard{symbol: method})
				}
			}
		}
	}
	return guards
}
