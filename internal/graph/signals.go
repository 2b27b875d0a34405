package graph

import "strings"

// A Signal is one end of a soft link: a place that meets others through a
// string, such as a URL, and not through a name that a compiler checks.
type Signal struct {
	Role      Role
	Topic     string // what the ends share: "GET /users/{id}", an event's name, an environment key
	Detail    string // of a request, the method and URL as written; of a route, [Inline], [NoHandler] or [Loader]
	Framework string
	Symbol    Key // the handler if it is a symbol, else the symbol around the place
	File      FileKey
	Line, Col int32
	Scope     string // among joined graphs, the other repository whose topic it is; it is not stored
}

// A Channel is what the ends of one soft link have in common.
type Channel struct{ Medium, Scope, Topic string }

// Channel returns that of the signal.
func (s *Signal) Channel() Channel { return Channel{s.Role.Medium(), s.Scope, s.Topic} }

// A Role says what a [Signal] does with its topic.
type Role string

// The roles.
const (
	Serves   Role = "route"
	Requests Role = "request" // its topic is that of a route, or "" if none fits
	Picks    Role = "pick"    // at a request's place, with a handler as its symbol: of the routes of its topic, it goes only to such
	Guards   Role = "guard"   // at a route's place, with its topic: its symbol is middleware that runs for the route
	Binds    Role = "bind"    // at the name of an rpc or a message: its symbol serves that, calls it or was generated from it
	Emits    Role = "emit"
	Listens  Role = "listen"
	UsesEnv  Role = "env"
	Hides    Role = "unread" // it has no topic: its framework names what makes routes that could not be read
)

// The roles that mean something only beside other repositories. They have no topic, so a reader of one graph passes them over.
const (
	MayRequest Role = "may-request" // it is a request, as in its detail, if another repository has such a route; without a detail, its URL is not known
	MayServe   Role = "may-serve"   // its symbol serves the rpc in its detail, if another repository knows of one
	Declares   Role = "rpc"         // at the name of an rpc, whose topic is its detail
	Aims       Role = "aim"         // at the place of a request or a server: its detail has words on the service, such as an environment key or an import path
)

// Medium names the space in which the role's topics lie: http, event or env.
func (r Role) Medium() string {
	switch r {
	case Serves, Requests, Picks, Guards:
		return "http"
	case Emits, Listens:
		return "event"
	}
	return string(r)
}

// The details of a route whose handler is not a symbol.
const (
	Inline    = "inline"
	NoHandler = "no known handler"
)

// Loader is the detail of a handler that gets the data of a page, which has a signal of its own.
const Loader = "loads its data"

// FoldRPC makes GetQuote, getQuote and get_quote alike.
func FoldRPC(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// RPCParts undoes [RPCTopic]. The rpc is "" for another topic.
func RPCParts(topic string) (pkg, service, rpc string) {
	path, isRPC := strings.CutPrefix(topic, "GRPC /")
	if !isRPC {
		return "", "", ""
	}
	service, rpc, _ = strings.Cut(path, "/")
	dot := strings.LastIndexByte(service, '.')
	return service[:max(dot, 0)], service[dot+1:], rpc
}

// RPCTopic returns the topic of an rpc, which has its path on the wire. The package is "" if there is none, or it is not known.
func RPCTopic(pkg, service, rpc string) string {
	if pkg != "" {
		service = pkg + "." + service
	}
	return "GRPC /" + service + "/" + rpc
}

// A Tag names the part that a symbol plays in a framework.
type Tag struct {
	Name   string
	Symbol Key
}

// TagNames returns the name of every tag.
func TagNames() []string {
	return []string{"Widget", "Screen", "Bloc", "Cubit", "Provider", "Repository", "UseCase", "Route", "GetItRegistration", "Freezed"}
}

// A Registration says that a symbol puts a type into a service locator.
type Registration struct {
	From, To Key
	Line     int32
}
