package routes

import "strings"

// A framework is what is known of one library. Lists are words that spaces divide.
type framework struct {
	name      string
	languages string
	modules   string // a file that imports one, or one under it, is tied to it; "" for the language's own globals
	types     string // whose methods are the calls below
	statics   string // whose methods count as functions of the module
	views     string // the bases of a class of handlers that add none of their own
	calls     []shape

	rootless bool   // "/" under a prefix is the prefix itself
	patterns bool   // a path may start with a method, and one that ends in "/" takes all under it
	common   bool   // a project's own module may bear its name
	lists    string // its routers are lists of routes, and a file's own has this name
	extends  string // the calls that add the list that they are given to the file's own
}

// An action is what a call does.
type action int

const (
	creates  action = iota // a router, client or emitter, whose prefix is the option
	groups                 // gives a router under its path, also to a function among its arguments
	keeps                  // gives its receiver
	mounts                 // puts routers among its arguments under its path or option
	serves                 // a route; or mounts its handler, if that is a router; or on a class, a prefix
	includes               // in a handler's place, gives the list of routes that it names
	strips                 // in a handler's place, gives the router in its second argument, which does not see the path
	prefixes               // all routes of the unit
	requests
	emits
	listens
)

// A shape says how to read the calls of some names.
type shape struct {
	names    string
	does     action
	free     bool   // it is a function or a decorator of the module, not a method
	path     int    // the argument that holds the path
	option   string // the named argument that holds the path or prefix instead
	method   string // the route's or request's, or byName, or byArgument
	methods  string // the named argument that may hold others
	handler  int    // the argument that holds it; zero for the last
	replaces bool   // the option takes the place of the router's own prefix
	view     string // the named argument that holds the handler instead
	single   bool   // the group stands for one path, so its calls give none
	anchored bool   // the path is a regular expression
	anywhere bool   // it is a global function, and a method of any value too
}

const (
	byName     = "name"     // the call's name holds the method, as in GetMapping
	byArgument = "argument" // the argument before the path does
	anyMethod  = "ANY"

	verbs   = "get post put patch delete head options"
	scripts = "javascript typescript"
)

func frameworks() []*framework {
	const titled = "Get Post Put Patch Delete Head Options"
	listeners := shape{names: "on once addListener prependListener prependOnceListener", does: listens}
	return []*framework{
		{name: "gin", languages: "go", modules: "github.com/gin-gonic/gin", types: "Engine RouterGroup IRouter IRoutes", calls: []shape{
			{names: "Default New", does: creates, free: true},
			{names: "Group", does: groups},
			{names: "Use", does: keeps},
			{names: strings.ToUpper(verbs) + " Any", does: serves, method: byName},
			{names: "Handle Match", does: serves, method: byArgument, path: 1},
		}},
		{name: "chi", languages: "go", modules: "github.com/go-chi/chi", types: "Router Mux", rootless: true, calls: []shape{
			{names: "NewRouter NewMux", does: creates, free: true},
			{names: "Route", does: groups},
			{names: "Group With", does: groups, path: -1},
			{names: "Mount", does: mounts},
			{names: titled + " Handle HandleFunc", does: serves, method: byName},
			{names: "Method MethodFunc", does: serves, method: byArgument, path: 1},
		}},
		{name: "net/http", languages: "go", modules: "net/http", types: "ServeMux DefaultServeMux", patterns: true, calls: []shape{
			{names: "StripPrefix", does: strips, free: true},
			{names: "NewServeMux", does: creates, free: true},
			{names: "Handle HandleFunc", does: serves, method: anyMethod},
			{names: "Handle HandleFunc", does: serves, method: anyMethod, free: true},
		}},
		{name: "net/http", languages: "go", modules: "net/http", types: "Client DefaultClient", calls: []shape{
			{names: "Get Post PostForm Head", does: requests, method: byName},
			{names: "Get Post PostForm Head", does: requests, method: byName, free: true},
			{names: "NewRequest", does: requests, method: byArgument, path: 1, free: true},
			{names: "NewRequestWithContext", does: requests, method: byArgument, path: 2, free: true},
		}},
		{name: "express", languages: scripts, modules: "express express-serve-static-core", types: "Express Application Router IRouter", rootless: true, calls: []shape{
			{names: "express Router", does: creates, free: true},
			{names: "route", does: groups, single: true},
			{names: "use", does: mounts},
			{names: verbs + " all", does: serves, method: byName},
		}},
		{name: "hono", languages: scripts, modules: "hono @hono", types: "Hono OpenAPIHono", rootless: true, calls: []shape{
			{names: "Hono OpenAPIHono", does: creates, free: true},
			{names: "basePath", does: groups},
			{names: "use onError notFound", does: keeps},
			{names: "route", does: mounts},
			{names: verbs + " all", does: serves, method: byName},
			{names: "on", does: serves, method: byArgument, path: 1},
		}},
		{name: "nestjs", languages: scripts, modules: "@nestjs", types: "INestApplication", statics: "NestFactory NestFactoryStatic", rootless: true, calls: []shape{
			{names: "create", does: creates, free: true},
			{names: "setGlobalPrefix", does: prefixes},
			{names: "Controller All " + titled, does: serves, method: byName, option: "path", free: true},
			{names: "OnEvent EventPattern SubscribeMessage", does: listens, free: true},
		}},
		{name: "flask", languages: "python", modules: "flask", types: "Flask Blueprint Scaffold App", views: "View MethodView", calls: []shape{
			{names: "Flask Blueprint", does: creates, option: "url_prefix", free: true},
			{names: "register_blueprint", does: mounts, path: -1, option: "url_prefix", replaces: true},
			{names: "route add_url_rule", does: serves, option: "rule", method: "GET", methods: "methods", handler: 2, view: "view_func"},
			{names: verbs, does: serves, method: byName},
		}},
		{name: "fastapi", languages: "python", modules: "fastapi", types: "FastAPI APIRouter", calls: []shape{
			{names: "FastAPI APIRouter", does: creates, option: "prefix", free: true},
			{names: "include_router", does: mounts, path: -1, option: "prefix"},
			{names: "mount", does: mounts},
			{names: "api_route add_api_route websocket", does: serves, option: "path", method: "GET", methods: "methods", handler: 1, view: "endpoint"},
			{names: verbs, does: serves, option: "path", method: byName},
		}},
		{
			name: "django", languages: "python", modules: "django.urls django.conf.urls", views: "View APIView",
			lists: "urlpatterns", extends: "extend format_suffix_patterns",
			calls: []shape{
				{names: "path", does: serves, option: "route", method: anyMethod, handler: 1, view: "view", free: true},
				{names: "re_path url", does: serves, option: "route", method: anyMethod, handler: 1, view: "view", anchored: true, free: true},
				{names: "include", does: includes, free: true},
			},
		},
		{name: "spring", languages: "java kotlin", modules: "org.springframework.web.bind.annotation", calls: []shape{
			{
				names: "RequestMapping GetMapping PostMapping PutMapping PatchMapping DeleteMapping",
				does:  serves, option: "value path", method: byName, methods: "method", free: true,
			},
		}},
		{name: "fetch", languages: scripts, statics: "window globalThis self", calls: []shape{
			{names: "fetch", does: requests, method: "GET", methods: "method", free: true},
		}},
		{name: "axios", languages: scripts, modules: "axios", types: "Axios AxiosInstance AxiosStatic", calls: []shape{
			{names: "create", does: creates, option: "baseURL", free: true},
			{names: verbs, does: requests, method: byName},
			{names: verbs, does: requests, method: byName, free: true},
			{names: "request", does: requests, option: "url", method: "GET", methods: "method"},
			{names: "axios request", does: requests, option: "url", method: "GET", methods: "method", free: true},
		}},
		{name: "requests", languages: "python", modules: "requests httpx", types: "Session Client AsyncClient", calls: []shape{
			{names: "Session session Client AsyncClient", does: creates, option: "base_url", free: true},
			{names: verbs, does: requests, option: "url", method: byName},
			{names: verbs, does: requests, option: "url", method: byName, free: true},
			{names: "request", does: requests, option: "url", method: byArgument, path: 1},
			{names: "request", does: requests, option: "url", method: byArgument, path: 1, free: true},
		}},
		{
			name: "events", common: true, languages: scripts, types: "EventEmitter EventEmitter2 Emitter Server Socket",
			modules: "events node:events eventemitter2 eventemitter3 mitt socket.io socket.io-client @nestjs/event-emitter",
			calls: []shape{
				{names: "EventEmitter EventEmitter2 mitt Server io", does: creates, free: true},
				{names: "emit emitAsync", does: emits},
				listeners,
			},
		},
		{name: "events", common: true, languages: "python", modules: "socketio flask_socketio pyee", types: "SocketIO Server AsyncServer EventEmitter", calls: []shape{
			{names: "SocketIO Server AsyncServer EventEmitter", does: creates, free: true},
			{names: "emit", does: emits},
			{names: "emit", does: emits, free: true},
			listeners,
		}},
		{name: "dom", languages: scripts, statics: "window globalThis self", calls: []shape{
			{names: "CustomEvent", does: emits, free: true},
			{names: "addEventListener", does: listens, free: true, anywhere: true},
		}},
	}
}

// owns reports whether a module or package is part of the framework.
func (fw *framework) owns(module string) bool {
	module = strings.TrimPrefix(module, "@types/")
	for own := range strings.FieldsSeq(fw.modules) {
		if rest, ok := strings.CutPrefix(module, own); ok && (rest == "" || rest[0] == '/' || rest[0] == '.') {
			return true
		}
	}
	return false
}
