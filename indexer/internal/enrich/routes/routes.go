package routes

import (
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/phrase"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// A route waits for its router's prefixes, which a later file may give.
type route struct {
	graph.Signal
	router       *object
	method, path string
}

func (x *finder) serve(c phrase.Call, r rule, router *object) {
	where, args := either(c.Option(r.option), c.Arg(r.path)), c.Positional()
	handler := either(c.Option("view_func view"), either(c.Arg(r.handler), c.Option("endpoint")))
	if r.handler == 0 {
		handler = c.Arg(len(args) - 1)
	}
	switch {
	case router.route:
		where = phrase.Expr{}
	case r.free && c.Decorates():
		if router = x.classRouter(c, r, where); router == nil {
			return
		}
	case where.Empty(), r.handler == 0 && len(args) < r.path+2 && !c.Decorates(): // as in app.get("env")
		return
	case r.name == "django":
		router = x.listRouter(c.Expr, r.framework)
	}
	for _, text := range texts(where) {
		methods := methodsOf(c, r)
		if method, rest, ok := strings.Cut(text, " "); ok && r.patterns {
			methods, text = []string{method}, strings.TrimSpace(rest)
		}
		if c.Is("re_path", "url") {
			text = strings.TrimSuffix(strings.TrimPrefix(text, "^"), "$")
		}
		if child, prefix := x.included(handler, r, text); child != nil {
			child.mounts = append(child.mounts, mount{parent: router, prefix: prefix})
		} else if text != phrase.Hole {
			x.addRoutes(c, r, route{router: router, path: text}, methods, handler)
		}
	}
}

func (x *finder) addRoutes(c phrase.Call, r rule, rt route, methods []string, arg phrase.Expr) {
	rt.Signal = signalAt(c.Expr, graph.Serves, "", r.name)
	handler := x.handlerOf(c, arg)
	wrapper, _ := arg.Call()
	switch {
	case handler != nil:
		rt.Symbol = handler.Key
	case arg.IsFunction() || slices.ContainsFunc(wrapper.Positional(), phrase.Expr.IsFunction):
		rt.Detail = graph.Inline
	default:
		rt.Detail = graph.NoHandler
	}
	if members := x.viewMethods(handler); members != nil {
		for _, m := range members {
			if rt.method, rt.Symbol = methodIn(m.Name), m.Key; c.Option(r.methods).Empty() || slices.Contains(methods, rt.method) {
				x.routes = append(x.routes, rt)
			}
		}
		return
	}
	for _, rt.method = range methods {
		x.routes = append(x.routes, rt)
	}
}

// viewMethods returns the get, post and so on of a class, unless a base that
// cannot be seen may add more.
func (x *finder) viewMethods(class *graph.Symbol) (members []*graph.Symbol) {
	if class == nil || class.Kind != graph.KindClass {
		return nil
	}
	from, _ := slices.BinarySearchFunc(x.Relations, class.Key, func(r graph.Relation, key graph.Key) int { return int(r.From - key) })
	classes := []*graph.Symbol{class}
	for _, r := range x.Relations[from:] {
		if base := x.Symbol(r.To); r.From != class.Key {
			break
		} else if !base.External() {
			classes = append(classes, base)
		} else if !lexical.Among(base.Name, "View MethodView APIView") && !strings.HasSuffix(base.Name, "Mixin") {
			return nil
		}
	}
	for _, class := range classes {
		for i, s := range x.Read(class.File).Symbols {
			if s.Parent == class.Key && lexical.Among(s.Name, verbs) && !slices.ContainsFunc(members, func(m *graph.Symbol) bool { return m.Name == s.Name }) {
				members = append(members, &x.Read(class.File).Symbols[i])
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

func (x *finder) root(f *phrase.File, fw *framework) *object {
	key := application{fw, f.Unit}
	if x.roots[key] == nil {
		x.roots[key] = &object{framework: fw}
	}
	return x.roots[key]
}

// classRouter returns the router of a decorated method's class. A decorator on
// the class itself gives that router its prefix, and is no route.
func (x *finder) classRouter(c phrase.Call, r rule, where phrase.Expr) *object {
	s := c.Whole().NextDeclared()
	if s == nil {
		return nil
	}
	class := s
	if !s.Kind.IsType() {
		class = x.Symbol(s.Parent)
	}
	router := x.classes[class.Key]
	if router == nil {
		router = under(x.root(c.File, r.framework))
		x.classes[class.Key] = router
	}
	if s == class {
		router.own = texts(where)
		return nil
	}
	return router
}

// listRouter returns the router of the list of Django patterns that a name stands in.
func (x *finder) listRouter(name phrase.Expr, fw *framework) *object {
	list := name.Around()
	c, inCall := list.Around().Call()
	assigned := list.Previous().Is("=") && !list.Previous().Previous().Is("urlpatterns")
	if !list.Is("]") || !assigned && !list.Previous().Is("(") || inCall && c.Is("extend", "format_suffix_patterns") {
		list = name.File.All()
	}
	return x.patterns(list, fw)
}

func (x *finder) patterns(list phrase.Expr, fw *framework) *object {
	if x.objects[list] == nil {
		x.objects[list] = &object{framework: fw}
	}
	return x.objects[list]
}

// included returns the router that stands in a handler's place, and what is cut
// from a path before that router sees it.
func (x *finder) included(handler phrase.Expr, r rule, path string) (*object, string) {
	c, _ := handler.Call()
	switch {
	case r.name == "django" && c.Is("include"):
		return x.patterns(x.includedList(c.Arg(0)), r.framework), path
	case !r.patterns:
		return nil, ""
	case c.Is("StripPrefix"):
		return x.mounted(c.Arg(1)), c.Arg(0).Text()
	}
	return x.mounted(handler), ""
}

// includedList takes a module, its name, a list, a variable, or a pair that starts with one.
func (x *finder) includedList(e phrase.Expr) phrase.Expr {
	if e.Is(")") && e.Items() != nil {
		e = e.Items()[0]
	}
	if f := e.Required(); f != nil {
		return f.All()
	}
	if binding := e.Binding(); binding.Is("urlpatterns") {
		return binding.File.All()
	} else if list := either(binding.Assigned(), e); list.Is("]") {
		return list
	}
	module := "/" + strings.ReplaceAll(e.Text(), ".", "/")
	var best *graph.File
	for i := range x.Files {
		f := &x.Files[i]
		fits := strings.HasSuffix("/"+f.Path, module+".py") || strings.HasSuffix("/"+f.Path, module+"/__init__.py")
		if fits && (best == nil || nearer(e.File.Path, f.Path, best.Path)) {
			best = f
		}
	}
	if best == nil {
		return e
	}
	return x.Read(best.Key).All()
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

// placeRoutes gives each route its whole path.
func (x *finder) placeRoutes() (all []pattern) {
	for _, rt := range x.routes {
		fw := rt.router.framework
		for _, prefix := range rt.router.prefixes() {
			whole := join(prefix, rt.path)
			if fw.rootless && whole != "/" {
				whole = strings.TrimSuffix(whole, "/")
			}
			if !fw.patterns || whole == "" {
				whole = "/" + strings.TrimPrefix(whole, "/")
			}
			rt.Topic = rt.method + " " + shown(whole)
			x.found = append(x.found, rt.Signal)
			all = append(all, patternOf(rt.Topic, rt.method, whole, fw.patterns))
		}
	}
	return all
}
