package routes

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/values"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/urlpath"
	"example.com/codegraph/internal/language/lexical"
)

// A route waits for its router's prefixes, which a later file may give.
type route struct {
	graph.Signal
	at           *values.Value
	router       *object
	method, path string
	guards       []guard
}

func (x *finder) serve(c *values.Value, r rule, router *object) {
	where, args := cmp.Or(option(c, r.option), c.Arg(r.path)), c.Positional()
	handler := cmp.Or(option(c, r.view), c.Arg(r.handler))
	if r.handler == 0 {
		handler = cmp.Or(option(c, r.view), c.Arg(len(args)-1))
	}
	switch {
	case router.route:
		where = nil
	case where == nil && r.path < 0:
		x.addUnread(c, computedPath)
		return
	case where == nil, r.handler == 0 && len(args) < r.path+2 && c.Annotated() == nil: // as in app.get("env")
		return
	case r.lists != "":
		router = x.router(listAround(c, r.framework), r.framework)
	}
	for _, text := range texts(where) {
		methods := methodsOf(c, r)
		if method, rest, ok := strings.Cut(text, " "); ok && (r.patterns || lexical.Among(method, strings.ToUpper(verbs))) {
			methods, text = []string{method}, strings.TrimSpace(rest)
		}
		if r.anchored {
			text = strings.TrimSuffix(strings.TrimPrefix(text, "^"), "$")
			if stem, ok := strings.CutSuffix(text, "/?"); ok {
				text = stem + "/"
			}
		}
		if child, prefix := x.included(handler, r, text); child != nil {
			child.mounts = append(child.mounts, mount{parent: router, prefix: prefix})
		} else if text != values.Hole {
			x.addRoutes(c, r, route{router: router, path: text, guards: x.guardsIn(c)}, methods, handler)
		} else {
			x.addUnread(c, computedPath)
		}
	}
}

func (x *finder) addRoutes(c *values.Value, r rule, rt route, methods []string, arg *values.Value) {
	rt.Signal, rt.at = signalAt(c, graph.Serves, "", r.name), c
	handler := cmp.Or(c.Annotated(), named(arg))
	isFunction := func(v *values.Value) bool { return v.Has(syntax.Function) }
	switch {
	case handler != nil:
		rt.Symbol = handler.Key
	case isFunction(arg) || slices.ContainsFunc(arg.Positional(), isFunction):
		rt.Detail = graph.Inline
	case r.view == "handler" && (arg == nil || arg.Has(syntax.Items)): // a method of the options
		rt.Detail = graph.Inline
	default:
		rt.Detail = graph.NoHandler
	}
	if actions := arg.Arg(0); arg.Is("as_view") && actions.Has(syntax.Items) && handler != nil { // as in as_view({"get": "list"})
		for _, pair := range actions.Parts() {
			x.addRoute(c, rt.router, methodIn(pair.Key()), rt.path, cmp.Or(x.member(handler, pair.Last().Text()), handler))
		}
		return
	}
	if members := x.viewMethods(handler, r.framework); members != nil {
		for _, m := range members {
			rt.method, rt.Symbol = methodIn(m.Name), m.Key
			if c.Option(r.methods) == nil || slices.Contains(methods, rt.method) {
				x.routes = append(x.routes, rt)
			}
		}
		return
	}
	for _, rt.method = range methods {
		x.routes = append(x.routes, rt)
	}
}

// addRoute records one route whose handler, which may be nil, is known by a convention.
func (x *finder) addRoute(at *values.Value, router *object, method, path string, handler *graph.Symbol) {
	rt := route{Signal: signalAt(at, graph.Serves, "", router.framework.name), at: at, router: router, method: method, path: path}
	if handler != nil {
		rt.Symbol = handler.Key
	} else {
		rt.Detail = graph.NoHandler
	}
	x.routes = append(x.routes, rt)
}

// nameRoute lets requests find a route by a name.
func (x *finder) nameRoute(rt route, name string) {
	x.namedRoutes[name] = append(x.namedRoutes[name], rt)
}

func (x *finder) lastRoute() route { return x.routes[len(x.routes)-1] }

// viewMethods returns the get, post and so on of a class, unless a base that
// cannot be seen may add more.
func (x *finder) viewMethods(class *graph.Symbol, fw *framework) (members []*graph.Symbol) {
	if class == nil || class.Kind != graph.KindClass {
		return nil
	}
	classes := x.lineage(class)
	if slices.ContainsFunc(classes, func(base *graph.Symbol) bool {
		return base.External() && !lexical.Among(base.Name, fw.views) && !strings.HasSuffix(base.Name, "Mixin")
	}) {
		return nil
	}
	for _, class := range classes {
		for _, s := range x.members(class) {
			if lexical.Among(s.Name, verbs) && !slices.ContainsFunc(members, func(m *graph.Symbol) bool { return m.Name == s.Name }) {
				members = append(members, s)
			}
		}
	}
	return members
}

// An application is what one unit builds with one framework.
type application struct {
	framework *framework
	unit      int
}

// A setting is an application's call of one name.
type setting struct {
	application
	name string
}

// listAround returns the list of routes that a call stands in. The file's root stands
// for its own list, and for what is added to that.
func listAround(c *values.Value, fw *framework) *values.Value {
	list := c.Holder()
	switch outer := list.Holder(); {
	case !list.Has(syntax.Items), list.Callee().Is(fw.extends):
	case outer.Has(syntax.Pair) && outer.Key() != fw.lists, outer.Has(syntax.Arguments), outer.Has(syntax.Items):
		return list
	}
	return c.File.Root
}

// included returns the router that stands in a handler's place, and what is cut
// from a path before that router sees it.
func (x *finder) included(handler *values.Value, r rule, path string) (*object, string) {
	does := func(a action) bool {
		return slices.ContainsFunc(r.calls, func(s shape) bool { return s.does == a && handler.Is(s.names) })
	}
	switch {
	case does(includes):
		return x.router(x.includedList(handler.Arg(0), r.framework), r.framework), path
	case does(strips):
		return x.mounted(handler.Arg(1)), handler.Arg(0).Text()
	case r.patterns:
		return x.mounted(handler), ""
	}
	return nil, ""
}

// includedList takes a module, its name, a list, a variable, or a pair that starts with one.
func (x *finder) includedList(e *values.Value, fw *framework) *values.Value {
	if e.Has(syntax.Items) && e.Last().Has(syntax.String) {
		e = e.Parts()[0]
	}
	if f := e.Module(); f != nil {
		return f.Root
	}
	if v := e.Variable(); v.Symbol != nil && v.Symbol.Name == fw.lists {
		return v.File.Root
	} else if list := cmp.Or(v.Assigned(), e); list == nil || list.Has(syntax.Items) {
		return list
	}
	files := e.File.Lang().ModuleFiles(e.Text())
	var best *graph.File
	for i := range x.Files {
		f := &x.Files[i]
		fits := slices.ContainsFunc(files, func(file string) bool { return strings.HasSuffix("/"+f.Path, "/"+file) })
		if fits && (best == nil || nearer(e.File.Path, f.Path, best.Path)) {
			best = f
		}
	}
	if best == nil {
		if x.objectOf(e.Receiver()) == nil { // as in router.urls
			x.addUnread(e, unknownRouter)
		}
		return e
	}
	return x.Read(best.Key).Root
}

// nearer reports whether a shares more folders with from than b does, or as many and is shorter.
func nearer(from, a, b string) bool {
	for dir := path.Dir(from); dir != "."; dir = path.Dir(dir) {
		if inA, inB := strings.HasPrefix(a, dir+"/"), strings.HasPrefix(b, dir+"/"); inA != inB {
			return inA
		}
	}
	return len(a) < len(b)
}

// placeRoutes gives each route its whole path, and returns the pattern of each topic.
func (x *finder) placeRoutes() map[string]urlpath.Pattern {
	byTopic := map[string]urlpath.Pattern{}
	for _, rt := range x.routes {
		methods := []string{rt.method}
		if allowed := rt.router.allowed(); allowed != nil {
			methods = allowed
		}
		for _, whole := range x.pathsOf(rt) {
			for _, method := range methods {
				rt.Topic = method + " " + urlpath.Shown(whole)
				x.found = append(x.found, rt.Signal)
				x.addGuards(rt, whole)
				p := urlpath.PatternOf(rt.Topic, rt.router.framework.name)
				if rt.router.framework.place != nil {
					p.Base = rt.baseOf(whole)
				}
				byTopic[rt.Topic] = p
			}
		}
	}
	return byTopic
}

// baseOf counts the segments that the application's settings put before the route's own in one of its paths.
func (rt route) baseOf(whole string) int {
	for _, prefix := range rt.router.prefixes() {
		if own := path.Clean("/" + join(prefix, rt.path)); own == "/" || strings.HasSuffix(path.Clean(whole), own) {
			return max(len(urlpath.Segments(whole))-len(urlpath.Segments(own)), 0)
		}
	}
	return 0
}

func (x *finder) pathsOf(rt route) (paths []string) {
	fw := rt.router.framework
	for _, prefix := range rt.router.prefixes() {
		if whole := join(prefix, rt.path); fw.place == nil {
			paths = append(paths, whole)
		} else {
			paths = append(paths, fw.place(x, rt, whole)...)
		}
	}
	for i, whole := range paths {
		if fw.rootless && whole != "/" {
			whole = strings.TrimSuffix(whole, "/")
		}
		if !fw.patterns || whole == "" {
			whole = "/" + strings.TrimPrefix(whole, "/")
		}
		paths[i] = whole
	}
	return paths
}
