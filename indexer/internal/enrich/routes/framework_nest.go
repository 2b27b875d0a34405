package routes

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/values"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/urlpath"
)

// serveInNest reads the decorator of a method, which each controller that has the method serves.
func (x *finder) serveInNest(c *values.Value, r rule, _ *object) *object {
	method := c.Annotated()
	if method == nil || method.Kind.IsType() {
		return nil
	}
	for _, controller := range x.controllersWith(x.Symbol(method.Parent)) {
		if x.overrideIn(controller, method) != method { // an override loses its base's decorators
			continue
		}
		router, decorator := x.router(controller.Key, r.framework), x.annotation(controller, "Controller")
		if where := decorator.Arg(0); decorator.Option("path version host scope") == nil {
			router.own = texts(where)
		} else {
			router.own = texts(decorator.Option("path"))
		}
		router.controller = decorator
		for _, path := range texts(c.Arg(0)) {
			x.addRoute(c, router, methodsOf(c, r)[0], path, method)
		}
	}
	return nil
}

// readRouterModules gives controllers the prefixes that RouterModule.register gives their modules.
func (x *finder) readRouterModules(fw *framework, files []*graph.File) {
	for _, f := range files {
		if !x.Spells(f, func(name string) bool { return name == "RouterModule" }) || !slices.Contains(x.ties[f.Key], fw) {
			continue
		}
		for _, c := range x.Read(f.Key).Names {
			if c.Is("register forRoutes") && c.Receiver().Is("RouterModule") {
				x.mountModules(c.Arg(0), &object{framework: fw})
			}
		}
	}
}

// mountModules reads a list of modules, or of objects with a path, a module and children.
func (x *finder) mountModules(list *values.Value, parent *object) {
	x.objects.Once(list, func() *object { // so a list that holds itself ends
		for _, item := range itemsOf(list) {
			tree := cmp.Or(item.Variable().Assigned(), item)
			router, children := under(parent, tree.Member("path").Text()), tree.Member("children")
			switch module := cmp.Or(tree.Member("module"), tree).Symbol(); {
			case module != nil && module.Kind == graph.KindClass:
				for _, name := range itemsOf(x.annotation(module, "Module").Option("controllers")) {
					if class := name.Symbol(); class != nil {
						controller := x.router(class.Key, parent.framework)
						controller.mounts = append(controller.mounts, mount{parent: router})
					}
				}
			case children == nil && item != nil:
				x.addUnread(item, "RouterModule")
			}
			if children != nil {
				x.mountModules(children, router)
			}
		}
		return nil
	})
}

// placeInNest puts a route under its versions, and those under the global prefix unless that excludes it.
func (x *finder) placeInNest(rt route, path string) (paths []string) {
	app := application{rt.router.framework, rt.at.File.Unit}
	global := x.settings[setting{app, "setGlobalPrefix"}]
	prefix := global.Arg(0).Text()
	if excluded := option(global, "exclude"); excluded != nil && slices.ContainsFunc(itemsOf(excluded), func(e *values.Value) bool { return excludes(e, rt.method, path) }) {
		prefix = ""
	}
	for _, version := range x.versionsOf(rt, x.settings[setting{app, "enableVersioning"}]) {
		paths = append(paths, join(join(prefix, version), path))
	}
	return paths
}

// versionsOf returns the segments that versioning by URI, which is the default kind, gives a route.
func (x *finder) versionsOf(rt route, versioning *values.Value) (segments []string) {
	if kind := versioning.Option("type"); versioning == nil || kind != nil && !kind.Is("URI") {
		return []string{""}
	}
	prefix := "v"
	if given := versioning.Option("prefix"); given.IsWord("false") {
		prefix = ""
	} else if given != nil {
		prefix = given.Text()
	}
	handler, controller := x.Symbol(rt.Symbol), rt.router.controller
	for _, version := range itemsOf(cmp.Or(x.annotation(handler, "Version").Arg(0), controller.Option("version"), versioning.Option("defaultVersion"))) {
		if version == nil || version.Is("VERSION_NEUTRAL") {
			segments = append(segments, "")
		} else {
			segments = append(segments, prefix+version.Text())
		}
	}
	return segments
}

// excludes reports whether a path, or an object with a path and a method, takes in a route.
func excludes(e *values.Value, method, path string) bool {
	if only := e.Member("method"); only != nil && !only.Is("ALL "+method) {
		return false
	}
	pattern := cmp.Or(e.Member("path"), e).Text()
	wanted, segments := urlpath.Segments(pattern), urlpath.Segments(path)
	for i, s := range wanted {
		switch {
		case strings.Contains(s, "*"):
			return true
		case i == len(segments), s != segments[i] && s[0] != ':':
			return false
		}
	}
	return len(wanted) == len(segments)
}
