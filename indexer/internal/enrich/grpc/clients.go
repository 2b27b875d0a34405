package grpc

import (
	"cmp"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/values"
	"example.com/codegraph/internal/graph"
)

// clientForms are the names of a service's clients and of what makes them.
const clientForms = "%Client New%Client %Stub %BlockingStub %BlockingV2Stub %FutureStub %CoroutineStub %PromiseClient %ClientImpl %Grpc"

// rpcOf returns the name of the rpc that a client's method would call.
func (x *finder) rpcOf(method string) string {
	if x.rpcs[graph.FoldRPC(method)] {
		return method
	}
	return strings.TrimSuffix(method, "Async")
}

func (x *finder) findClients(files []*graph.File) {
	isRPC := values.Remembering(func(name string) bool { return x.rpcs[graph.FoldRPC(x.rpcOf(name))] })
	guessing := x.nearGuesses(files)
	for _, f := range files {
		if !guessing[f.Key] && !x.Spells(f, isRPC) {
			continue
		}
		for _, name := range x.Read(f.Key).Names {
			if name.Receiver() == nil || !isRPC(name.Name()) && (!guessing[f.Key] || !mayBeRPC(name)) {
				continue
			}
			if s := cmp.Or(x.ownerOf(name), x.clientOf(name.Receiver())); s != nil {
				x.add(signalAt(name, graph.Requests), s, x.rpcOf(name.Name()))
			}
		}
	}
}

// ownerOf returns the service of the generated client that a name is known to be a method of, or nil.
func (x *finder) ownerOf(name *values.Value) *service {
	s := name.Symbol()
	if s == nil || x.isWritten(s) {
		return nil
	}
	owner := strings.TrimSuffix(s.Qualified, "."+s.Name)
	return x.serviceIn(owner[strings.LastIndexByte(owner, '.')+1:], clientForms, name.File.File)
}

// clientOf returns the service that a value is a client of, or nil.
func (x *finder) clientOf(v *values.Value) *service {
	s, known := x.clients[v]
	if !known && v.Name() != "" {
		x.clients[v] = nil // ends a cycle
		s = x.follow(v)
		x.clients[v] = s
	}
	return s
}

func (x *finder) follow(v *values.Value) *service {
	symbol, file := v.Symbol(), v.File.File
	switch variable := v.Variable(); {
	case !x.isWritten(symbol) && x.candidates(v.Name(), clientForms) != nil:
		return x.serviceIn(v.Name(), clientForms, file)
	case v.IsCall() && !x.isWritten(symbol) && x.candidates(v.Name(), "%") != nil && v.Arg(1) != nil: // new shop.Shipping(address, credentials)
		return x.serviceIn(v.Name(), "%", file)
	case v.IsCall() && v.Is("getService createClient createPromiseClient"):
		return cmp.Or(x.serviceIn(v.Arg(0).Text(), "%", file), x.serviceIn(v.Arg(0).Name(), tableForms, file))
	case v.IsCall() && x.isWritten(symbol) && symbol.Kind.Callable():
		for _, result := range x.Results(symbol) {
			if s := x.clientOf(result); s != nil {
				return s
			}
		}
	case v.IsCall() && (strings.HasPrefix(strings.ToLower(v.Name()), "with") || strings.HasSuffix(v.Name(), "Stub")):
		return x.clientOf(v.Receiver()) // as in ShippingGrpc.newStub(channel).withDeadline(…)
	case variable.File != nil:
		s := cmp.Or(x.clientOf(variable.Type()), x.clientOf(variable.Value()))
		if s == nil && variable.IsParameter() {
			arguments, _ := variable.Passed()
			for _, arg := range arguments {
				s = cmp.Or(s, x.clientOf(arg))
			}
		}
		return s
	}
	return nil
}
