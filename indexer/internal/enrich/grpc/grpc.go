// Package grpc ties the clients of each rpc to its servers, in any language. It goes by the names that
// protoc's plugins give, so their output need not be there. A service is known from a .proto file, else
// from generated stubs, else by those names alone.
package grpc

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/values"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// A service stands for all copies of its declaration.
type service struct {
	name, pkg string
	imports   []string        // without rpcs: the modules that its stubs come from
	rpcs      map[string]*rpc // by [graph.FoldRPC]; nil if only another repository can tell them
}

type rpc struct {
	name   string
	copies []*graph.Symbol // of its declaration
}

type finder struct {
	*values.Reader
	services map[string][]*service // by name
	rpcs     map[string]bool       // by [graph.FoldRPC]
	messages map[string][]*graph.Symbol
	clients  map[*values.Value]*service
	found    []graph.Signal
}

// Add returns a graph's signals with those of gRPC, by position.
func Add(g *graph.Graph, parsed syntax.Files) []graph.Signal {
	x := &finder{
		Reader: values.NewReader(g, parsed), services: map[string][]*service{}, rpcs: map[string]bool{},
		messages: map[string][]*graph.Symbol{}, clients: map[*values.Value]*service{},
	}
	for i := range g.Files {
		if path.Ext(g.Files[i].Path) == ".proto" {
			x.readSchema(&g.Files[i])
		}
	}
	var written []*graph.File
	for i := range g.Files {
		if f := &g.Files[i]; f.Flags&graph.Generated != 0 && len(x.messages) > 0 {
			x.bindGenerated(f)
		} else if f.IsCode() && f.Flags&graph.Vendored == 0 && x.isWritten(g.Symbol(f.Symbol)) && !f.Lang().Stored {
			written = append(written, f)
		}
	}
	x.readStubs()
	x.guessServices(written)
	if len(x.messages)+len(x.services) == 0 {
		return g.Signals
	}
	x.findServers(slices.DeleteFunc(slices.Clone(written), func(f *graph.File) bool { return f.Flags&graph.TestFile != 0 }))
	x.findClients(written)
	all := slices.Concat(g.Signals, x.found)
	slices.SortStableFunc(all, func(a, b graph.Signal) int { return int(cmp.Or(int32(a.File-b.File), a.Line-b.Line, a.Col-b.Col)) })
	return slices.Compact(all)
}

func (x *finder) readSchema(f *graph.File) {
	symbols := x.SymbolsIn(f.Key)
	for i := range symbols {
		switch s := &symbols[i]; s.Kind {
		case graph.KindStruct, graph.KindEnum:
			x.messages[s.Name] = append(x.messages[s.Name], s)
		case graph.KindMethod:
			owner := x.Symbol(s.Parent).Name
			r := x.declare(f.Package, owner, s.Name)
			r.copies = append(r.copies, s)
			x.found = append(x.found, graph.Signal{
				Role: graph.Declares, Detail: graph.RPCTopic(f.Package, owner, s.Name), Framework: "grpc", Symbol: s.Key, File: s.File, Line: s.Line, Col: s.Col,
			})
		}
	}
}

// declare returns an rpc, which it adds if that is new.
func (x *finder) declare(pkg, owner, name string) *rpc {
	n := slices.IndexFunc(x.services[owner], func(known *service) bool { return known.pkg == pkg })
	if n < 0 {
		n = len(x.services[owner])
		x.services[owner] = append(x.services[owner], &service{name: owner, pkg: pkg, rpcs: map[string]*rpc{}})
	}
	rpcs, key := x.services[owner][n].rpcs, graph.FoldRPC(name)
	rpcs[key], x.rpcs[key] = cmp.Or(rpcs[key], &rpc{name: name}), true
	return rpcs[key]
}

// bindGenerated ties the types in a file to their messages. The head of the file names its source.
func (x *finder) bindGenerated(f *graph.File) {
	head := f.Text[:min(len(f.Text), 4096)]
	for _, s := range x.SymbolsIn(f.Key) {
		nested := strings.ReplaceAll(s.Qualified, "_", ".")
		for _, m := range x.messages[nested[strings.LastIndexByte(nested, '.')+1:]] {
			if s.Kind.IsType() && strings.HasSuffix("."+nested, "."+m.Qualified) && isSource(head, m.Path) {
				x.bind(m, s.Key)
			}
		}
	}
}

// isSource reports whether a head has a path of a .proto file that a schema's path ends in.
func isSource(head []byte, schema string) bool {
	return slices.ContainsFunc(bytes.Fields(head), func(word []byte) bool { return strings.HasSuffix("/"+schema, "/"+string(word)) })
}

func (x *finder) bind(declared *graph.Symbol, code graph.Key) {
	x.found = append(x.found, graph.Signal{Role: graph.Binds, Framework: "grpc", Symbol: code, File: declared.File, Line: declared.Line, Col: declared.Col})
}

// add completes a signal with the path that the rpc has on the wire, if the service has one of that name.
func (x *finder) add(signal graph.Signal, s *service, method string) {
	if s.rpcs == nil {
		x.addGuess(signal, s, method)
	}
	r := s.rpcs[graph.FoldRPC(method)]
	if r == nil {
		return
	}
	signal.Topic, signal.Framework = graph.RPCTopic(s.pkg, s.name, r.name), "grpc"
	if signal.Role == graph.Requests {
		signal.Detail = signal.Topic
	}
	x.found = append(x.found, signal)
	for _, declared := range r.copies {
		x.bind(declared, signal.Symbol)
	}
}

func signalAt(v *values.Value, role graph.Role) graph.Signal {
	s := graph.Signal{Role: role, Symbol: v.Within().Key, File: v.File.Key}
	s.Line, s.Col = v.Position()
	return s
}

// serviceIn returns the service that a name is made from in one of some forms, such as "New%Client".
// Of namesakes it takes the one whose package the file spells most of, as in shop/v2.
func (x *finder) serviceIn(name, forms string, f *graph.File) *service {
	var best *service
	most := -1
	for _, s := range x.candidates(name, forms) {
		spelled := 0
		for part := range strings.SplitSeq(s.pkg, ".") {
			if bytes.Contains(f.Text, []byte(part)) {
				spelled++
			}
		}
		if spelled > most {
			best, most = s, spelled
		} else if spelled == most {
			best = nil
		}
	}
	return best
}

func (x *finder) candidates(name, forms string) []*service {
	for form := range strings.FieldsSeq(forms) {
		if all := x.services[stemOf(name, form)]; all != nil {
			return all
		}
	}
	return nil
}

// stemOf returns what "%" stands for if a name has a form, else "".
func stemOf(name, form string) string {
	prefix, suffix, _ := strings.Cut(form, "%")
	if rest, ok := strings.CutPrefix(name, prefix); ok && strings.HasSuffix(rest, suffix) {
		return strings.TrimSuffix(rest, suffix)
	}
	return ""
}

// isWritten reports whether a symbol is the repository's own work, and so no plugin's.
func (x *finder) isWritten(s *graph.Symbol) bool {
	if s == nil || s.External() {
		return false
	}
	name := path.Base(s.Path) // not every plugin marks its output
	return x.File(s.File).Flags&graph.Generated == 0 && !strings.Contains(name, "_pb") && !strings.HasSuffix(name, "Grpc.java") && !strings.HasSuffix(name, "GrpcKt.kt")
}
