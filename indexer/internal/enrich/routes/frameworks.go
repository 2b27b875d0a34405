package routes

import (
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/values"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/urlpath"
)

// A framework is what is known of one library. Lists are words that spaces divide.
type framework struct {
	name      string
	languages string
	modules   string // a file that imports one, or one under it, is tied to it; "" for the language's own globals
	sign      string // a file that holds this text is tied to it too, as its users need no import
	types     string // whose methods are the calls below
	statics   string // whose methods count as functions of the module
	views     string // the bases of a class of handlers that add none of their own
	calls     []shape

	rootless  bool   // "/" under a prefix is the prefix itself
	patterns  bool   // a path may start with a method
	common    bool   // a project's own module may bear its name
	lists     string // its routers are lists of routes, and a file's own has this name
	extends   string // the calls that add the list that they are given to the file's own
	inProcess bool   // a test's client, whose paths start at the root of the application under test
	fluent    bool   // a method that is not listed gives back its router
	helpers   string // what follows a route's name in the functions that give its URL
	usual     string // the names that a parameter for its router has by custom
	distinct  bool   // no other library's methods bear its names, so any receiver will do

	// These are for what the calls cannot say.
	prepare func(x *finder, fw *framework, files []*graph.File) // runs before any call is read
	read    func(x *finder, fw *framework, f *graph.File)       // reads a file of its languages
	place   func(x *finder, rt route, path string) []string     // gives the paths that the application's settings make of one
}

// An action is what a call does.
type action int

const (
	creates    action = iota // a router, client or emitter, whose prefix is the option
	groups                   // gives a router under its path, also to a function among its arguments
	keeps                    // gives its receiver
	mounts                   // puts routers among its arguments under its path or option
	serves                   // a route; or mounts its handler, if that is a router; or on a class, a prefix
	includes                 // in a handler's place, gives the list of routes that it names
	strips                   // in a handler's place, gives the router in its second argument, which does not see the path
	configures               // the application, for [framework.place]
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
	part     bool   // what it creates serves nothing until it is mounted
	wraps    bool   // functions among its arguments are the middleware of the router that it gives
	mixed    bool   // it mounts other things than routers too
	static   bool   // it is free only as a member of one of the statics
	anywhere bool   // it is a global function, and a method of any value too

	perform func(x *finder, c *values.Value, r rule, receiver *object) *object // takes the place of its action
}

const (
	byName     = "name"     // the call's name holds the method, as in GetMapping
	byArgument = "argument" // the argument before the path does
	anyMethod  = urlpath.AnyMethod

	verbs   = "get post put patch delete head options"
	titled  = "Get Post Put Patch Delete Head Options"
	jvm     = "java kotlin"
	scripts = "javascript typescript"
)

func frameworks() []*framework {
	return slices.Concat(
		goServers(),
		scriptServers(),
		pythonServers(),
		jvmServers(),
		otherServers(),
		clients(),
		emitters(),
	)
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
