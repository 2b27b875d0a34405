package joined

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/searchterms"
)

// An rpcEnd is a declaration, a server or a client of an rpc. One whose stubs are a dependency's knows no package.
type rpcEnd struct {
	*endpoint
	pkg, service, rpc string
	known             bool
	words             []string // of its package, or else of the modules that its stubs come from
}

func rpcEndOf(e *endpoint) *rpcEnd {
	r := &rpcEnd{endpoint: e, known: e.Role != graph.MayServe && e.Role != graph.MayRequest}
	r.pkg, r.service, r.rpc = graph.RPCParts(cmp.Or(e.Topic, e.Detail))
	if e.Role == graph.MayServe {
		r.rpc, e.Detail, _ = strings.Cut(r.rpc, " ")
	}
	for word := range searchterms.Words([]byte(cmp.Or(r.pkg, e.aim))) {
		r.words = append(r.words, strings.ToLower(string(word)))
	}
	return r
}

func (r *rpcEnd) serves() bool   { return r.Role == graph.Serves || r.Role == graph.MayServe }
func (r *rpcEnd) requests() bool { return r.Role == graph.Requests || r.Role == graph.MayRequest }

// isVersion is true for such words as v2 and v1beta1.
func isVersion(word string) bool {
	return len(word) > 1 && word[0] == 'v' && '0' <= word[1] && word[1] <= '9'
}

// meets reports whether two namesakes may be ends of one rpc.
func (r *rpcEnd) meets(other *rpcEnd) bool {
	if r.known && other.known {
		return r.pkg == other.pkg
	}
	isShared := func(word string) bool { return isVersion(word) && slices.Contains(other.words, word) }
	return !slices.ContainsFunc(r.words, isVersion) || !slices.ContainsFunc(other.words, isVersion) || slices.ContainsFunc(r.words, isShared)
}

// learn gives an end that knows no package that of the namesakes which its imports spell most of, if that is one.
func (r *rpcEnd) learn(known []*rpcEnd) {
	var best *rpcEnd
	most := -1
	for _, other := range known {
		spelled := len(slices.DeleteFunc(slices.Clone(other.words), func(word string) bool { return !slices.Contains(r.words, word) }))
		switch {
		case !r.meets(other):
		case spelled > most:
			best, most = other, spelled
		case spelled == most && best != nil && best.pkg != other.pkg:
			best = nil
		}
	}
	if best != nil {
		r.pkg, r.rpc, r.words, r.known = best.pkg, best.rpc, best.words, true
	}
}

func (all *services) linkRPCs(ends []endpoint) {
	namesakes, rpcs := map[string][]*rpcEnd{}, make([]*rpcEnd, len(ends))
	for i := range ends {
		r := rpcEndOf(&ends[i])
		name := r.service + "/" + strings.TrimSuffix(graph.FoldRPC(r.rpc), "async")
		namesakes[name], rpcs[i] = append(namesakes[name], r), r
	}
	for _, name := range slices.Sorted(maps.Keys(namesakes)) {
		all.linkRPC(namesakes[name])
	}
	// Beside one rpc, a server's other methods are taken for its helpers. Without one, all stay guesses.
	type server struct {
		member  *Member
		service string
	}
	confirmed := map[server]bool{}
	for _, r := range rpcs {
		confirmed[server{r.member, r.service}] = confirmed[server{r.member, r.service}] || r.Role == graph.Serves
	}
	for _, r := range rpcs {
		if r.Role == graph.MayServe && !confirmed[server{r.member, r.service}] {
			r.Topic = ""
			all.signals = append(all.signals, r.Signal)
		}
	}
}

// linkRPC links the ends that have one name for their service, and one for their rpc.
func (all *services) linkRPC(ends []*rpcEnd) {
	known := slices.DeleteFunc(slices.Clone(ends), func(r *rpcEnd) bool { return !r.known })
	for _, r := range ends {
		if !r.known {
			r.learn(known)
		}
		r.Topic = graph.RPCTopic(r.pkg, r.service, r.rpc)
	}
	for _, r := range ends {
		switch {
		case r.requests():
			all.linkCall(r, ends)
		case r.serves() && (len(known) > 0 || slices.ContainsFunc(ends, (*rpcEnd).requests)):
			r.Role = graph.Serves
			all.keep(*r.endpoint)
		case r.Role == graph.Declares:
			all.bind(r, ends)
		}
	}
}

func (all *services) linkCall(client *rpcEnd, ends []*rpcEnd) {
	var servers, own []*endpoint
	for _, r := range ends {
		if r.serves() && r.meets(client) {
			if servers = append(servers, r.endpoint); r.member == client.member {
				own = append(own, r.endpoint)
			}
		}
	}
	request := *client.endpoint
	request.Detail = client.Topic
	switch {
	case own != nil:
		all.lead(request, own[0])
	case servers == nil && client.known:
		request.Role, request.Topic = graph.Requests, ""
		all.keep(request)
	case servers == nil:
	case slices.ContainsFunc(servers, func(r *endpoint) bool { return r.member != servers[0].member || r.Topic != servers[0].Topic }):
		all.doubt(request, servers, Several)
	case client.service == "Health":
		all.doubt(request, servers, Common)
	default:
		all.lead(request, servers[0])
	}
}

// bind ties a declaration to its ends in the members that have no copy of it. The local one is tied to all.
func (all *services) bind(declared *rpcEnd, ends []*rpcEnd) {
	hasCopy := map[*Member]bool{}
	for _, r := range ends {
		hasCopy[r.member] = hasCopy[r.member] || r.Role == graph.Declares && r.pkg == declared.pkg
	}
	for _, r := range ends {
		isOpen := !hasCopy[r.member] || declared.member.IsLocal() && !r.member.IsLocal()
		if r.Role != graph.Declares && r.known && r.pkg == declared.pkg && isOpen {
			bound := declared.Signal
			bound.Role, bound.Topic, bound.Detail, bound.Symbol = graph.Binds, "", "", r.Symbol
			all.signals = append(all.signals, bound)
		}
	}
}
