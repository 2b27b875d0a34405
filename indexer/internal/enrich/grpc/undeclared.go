package grpc

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/codegraph/indexer/internal/enrich/values"
	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// This file finds the services that no .proto file of the repository declares.

// wirePath matches "/shop.v1.Shipping/GetQuote", which the stubs of most languages spell for each rpc.
var wirePath = lazyregexp.New(`["']/(?:([\w.]+)\.)?([A-Z]\w*)/(\w+)["']`)

// readStubs declares the rpcs of generated code.
func (x *finder) readStubs() {
	for i := range x.Files {
		f := &x.Files[i]
		if !f.IsCode() || x.isWritten(x.Symbol(f.Symbol)) || !holdsAny(f.Text, grpcMarks) {
			continue
		}
		for _, match := range wirePath().FindAllSubmatch(f.Text, -1) {
			x.declare(string(match[1]), string(match[2]), string(match[3]))
		}
	}
}

// The names that tell of a service whose stubs are a dependency's, the longest form first.
const guessedForms = "Unimplemented%Server Unimplemented%Handler Register%Server add_%Servicer_to_server New%Client %Servicer %CoroutineImplBase %ImplBase " +
	"%BlockingV2Stub %BlockingStub %FutureStub %CoroutineStub %Stub %PromiseClient %Client %Grpc"

// What a file that imports stubs is likely to spell.
const (
	grpcMarks = "grpc Grpc connectrpc"
	stubMarks = grpcMarks + " pb. _pb protos /proto Unimplemented Servicer"
)

// credentials are what a client of a service that is loaded at run time is made with.
const credentials = "createInsecure createSsl"

// guessServices adds a service without rpcs for each name that a plugin may have made of one. A wrong
// guess does no harm, since its signals count only where another repository has the other end.
func (x *finder) guessServices(files []*graph.File) {
	isSign := values.Remembering(func(name string) bool {
		return name == "addService" || lexical.Among(name, credentials) || strings.HasSuffix(name, "Base") || guessedName(name) != ""
	})
	for _, f := range files {
		if !holdsAny(f.Text, stubMarks) || !x.Spells(f, isSign) {
			continue
		}
		speaksGRPC := holdsAny(f.Text, grpcMarks)
		for _, v := range x.Read(f.Key).Names {
			if !isSign(v.Name()) {
				continue
			}
			name := guessedName(v.Name())
			switch {
			case v.Is("addService") && v.Arg(0).Is("service"): // shop.Shipping.service
				v = v.Arg(0).Receiver()
				name = v.Name()
			case v.Is("addService") && v.Arg(1) != nil: // ShippingService
				v = v.Arg(0)
				name = stemOf(v.Name(), "%Service")
			case v.Is(credentials) && v.Receiver().Is("credentials") && v.Callee() != nil: // new shop.Shipping(address, credentials.createSsl())
				v = v.Callee()
				name = cmp.Or(guessedName(v.Name()), guessedName(v.Name()+"Client"))
			case v.Name() == v.Receiver().Name()+"Base": // Shipping.ShippingBase
				name = v.Receiver().Name()
			}
			if name != "" && !x.isWritten(v.Symbol()) {
				x.guess(name, v, speaksGRPC)
			}
		}
	}
}

func guessedName(name string) string {
	for form := range strings.FieldsSeq(guessedForms) {
		if stem := stemOf(name, form); stem != "" && stem != "New" && unicode.IsUpper(rune(stem[0])) {
			return stem
		}
	}
	return ""
}

// guess adds a service that a value names. Any library has clients, so one counts only beside another sign.
func (x *finder) guess(name string, at *values.Value, speaksGRPC bool) {
	var modules []string
	for v := at; modules == nil && v.Name() != ""; v = v.Receiver() {
		if from := v.Symbol(); from != nil && !x.isWritten(from) {
			modules = modulesUnder(strings.TrimPrefix(from.Path, graph.ExternalPrefix), at.File.Text)
		}
	}
	origin := at.Receiver().Name() + strings.Join(modules, " ")
	if strings.HasSuffix(at.Name(), "Client") && !speaksGRPC && origin != "" && !holdsAny([]byte(origin), "pb proto") {
		return
	}
	if x.services[name] == nil {
		x.services[name] = []*service{{name: name}}
	}
	s := x.services[name][0]
	s.imports = slices.Compact(slices.Sorted(slices.Values(append(s.imports, modules...))))
}

// modulesUnder returns a package, and the paths under it that a text spells. An npm package's symbols do not name their modules.
func modulesUnder(pkg string, text []byte) []string {
	modules := []string{pkg}
	for _, rest := range bytes.Split(text, []byte(pkg+"/"))[1:] {
		modules = append(modules, string(rest[:max(bytes.IndexAny(rest, "\"' \n"), 0)]))
	}
	return modules
}

// nearGuesses returns the files that may call a guessed service: those in a folder where one is spelled,
// and those that use a symbol from a file that spells one.
func (x *finder) nearGuesses(files []*graph.File) map[graph.FileKey]bool {
	isGuessed := values.Remembering(func(name string) bool {
		return slices.ContainsFunc(x.candidates(name, clientForms+" %"), func(s *service) bool { return s.rpcs == nil })
	})
	folders, spelling, near := map[string]bool{}, map[graph.FileKey]bool{}, map[graph.FileKey]bool{}
	for _, f := range files {
		if x.Spells(f, isGuessed) {
			folders[path.Dir(f.Path)], spelling[f.Key] = true, true
		}
	}
	mayHoldClient := func(o graph.Occurrence) bool { return spelling[x.Symbol(o.Symbol).File] }
	for i := 0; i < len(files) && len(spelling) > 0; i++ {
		f := files[i]
		near[f.Key] = folders[path.Dir(f.Path)] || slices.ContainsFunc(x.OccurrencesIn(f.Key), mayHoldClient)
	}
	return near
}

// mayBeRPC is false for the calls that only make, set up or close a client.
func mayBeRPC(name *values.Value) bool {
	return name.IsCall() && !name.Is("close waitForReady getChannel") &&
		!strings.HasPrefix(strings.ToLower(name.Name()), "with") && !strings.HasSuffix(name.Name(), "Stub")
}

// addGuess adds the signal of a guessed service, with the modules that tell its package.
func (x *finder) addGuess(signal graph.Signal, s *service, method string) {
	aim := signal
	aim.Role, aim.Detail, aim.Framework = graph.Aims, strings.Join(s.imports, " "), "grpc"
	if aim.Detail != "" {
		x.found = append(x.found, aim)
	}
	signal.Role = map[graph.Role]graph.Role{graph.Serves: graph.MayServe, graph.Requests: graph.MayRequest}[signal.Role]
	signal.Detail, signal.Framework = strings.TrimSpace(graph.RPCTopic("", s.name, method)+" "+signal.Detail), "grpc"
	x.found = append(x.found, signal)
}

func holdsAny(text []byte, marks string) bool {
	return slices.ContainsFunc(strings.Fields(marks), func(mark string) bool { return bytes.Contains(text, []byte(mark)) })
}
