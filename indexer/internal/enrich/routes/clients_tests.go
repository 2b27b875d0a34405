package routes

import (
	"bytes"
	"cmp"
	"strings"
	"unicode"

	"example.com/codegraph/indexer/internal/enrich/values"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/urlpath"
	"example.com/codegraph/internal/language/lexical"
)

const (
	byReceiver     = "receiver"      // the call before it holds the method, as in get().uri("/a")
	byNextArgument = "next argument" // the argument after the path does
)

// testClients are what tests make requests with. Such a client seldom has a type that can be seen, so its
// types are all the names that it may come from: a class, a function, or a fixture or field of the framework's.
// A free call counts in a file that spells the module.
func testClients() []*framework {
	return []*framework{
		{
			name: "test client", languages: "python", inProcess: true,
			types: "TestClient FlaskClient APIClient Client AsyncClient test_client client async_client admin_client",
			calls: []shape{
				{names: verbs + " websocket_connect", option: "url path", method: byName},
				{names: "request stream generic", option: "url path", method: byArgument, path: 1},
				{names: "open", option: "path", method: "GET", methods: "method"},
			},
		},
		{name: "supertest", languages: scripts, inProcess: true, types: "supertest request agent inject SuperTest TestAgent", calls: []shape{
			{names: verbs, method: byName},
			{names: "del", method: "DELETE"},
		}},
		{name: "test client", languages: scripts, inProcess: true, calls: []shape{
			{names: "request inject", option: "url path", method: "GET", methods: "method", anywhere: true},
		}},
		{name: "test client", languages: "php", inProcess: true, distinct: true, calls: []shape{
			{names: "getJson postJson putJson patchJson deleteJson", method: byName},
			{names: "json", method: byArgument, path: 1},
		}},
		{name: "test client", languages: "php", inProcess: true, types: "actingAs withHeaders withToken", calls: []shape{
			{names: verbs, method: byName, anywhere: true},
			{names: "call", method: byArgument, path: 1, anywhere: true},
		}},
		{name: "test client", languages: "ruby", inProcess: true, calls: []shape{{names: verbs, method: byName, free: true}}},
		{name: "HttpClient", languages: "csharp", inProcess: true, distinct: true, modules: "Client", calls: []shape{
			{names: dotnetJSONCalls, method: byName},
		}},
		{name: "HttpClient", languages: "csharp", inProcess: true, types: "HttpClient CreateClient", calls: []shape{
			{names: dotnetCalls, method: byName},
		}},
		{name: "httptest", languages: "go", inProcess: true, modules: "net/http/httptest", statics: "httptest", calls: []shape{
			{names: "NewRequest", method: byArgument, path: 1, free: true},
			{names: "NewRequestWithContext", method: byArgument, path: 2, free: true},
		}},
		{name: "MockMvc", languages: jvm, inProcess: true, modules: "org.springframework", statics: "MockMvcRequestBuilders RestDocumentationRequestBuilders RequestEntity", calls: []shape{
			{names: verbs, method: byName, free: true},
			{names: "multipart", method: "POST", free: true},
			{names: "request", method: byArgument, path: 1, free: true},
		}},
		{name: "MockMvc", languages: jvm, inProcess: true, types: "MockMvc", calls: []shape{{names: verbs, method: byName}}},
		{name: "WebTestClient", languages: jvm, inProcess: true, types: "WebTestClient MockMvcTester RestTestClient", calls: []shape{
			{names: "uri", method: byReceiver},
		}},
		{name: "TestRestTemplate", languages: jvm, inProcess: true, types: "TestRestTemplate", calls: []shape{
			{names: restTemplateCalls, method: byName},
			{names: "exchange", method: byNextArgument},
		}},
		{
			name: "RestAssured", languages: jvm, inProcess: true, modules: "restassured", statics: "RestAssured RestAssuredMockMvc",
			types: "given when with RequestSpecification MockMvcRequestSpecification",
			calls: []shape{
				{names: verbs, method: byName},
				{names: verbs, method: byName, free: true},
				{names: "request", method: byArgument, path: 1},
			},
		},
	}
}

// testRequests returns the requests that a test's file makes through [testClients].
func (m *matcher) testRequests(f *graph.File) (found []request) {
	if !isTest(f) {
		return nil
	}
	rules := map[string][]rule{}
	for _, fw := range testClients() {
		for i := 0; i < len(fw.calls) && lexical.Among(f.Language, fw.languages) && bytes.Contains(f.Text, []byte(fw.modules)); i++ {
			for name := range strings.FieldsSeq(fw.calls[i].names) {
				rules[name] = append(rules[name], rule{fw, &fw.calls[i]})
			}
		}
	}
	if len(rules) == 0 || !m.Spells(f, func(name string) bool { return rules[name] != nil }) {
		return nil
	}
	for _, c := range m.Read(f.Key).Names {
		for _, r := range rules[c.Name()] {
			if client := m.testClient(c, r); client != nil {
				found = append(found, request{c, r, client})
				break
			}
		}
	}
	return found
}

// testClient returns the client that a call makes a request with, or nil if it makes none.
func (m *matcher) testClient(c *values.Value, r rule) *object {
	where, receiver := cmp.Or(c.Option(r.option), c.Arg(r.path)), c.Receiver()
	s := c.Symbol()
	isHelper := s != nil && !s.External() && s.Kind.Callable() && s.Flags&graph.Abstract == 0 && isTest(m.File(s.File))
	if !c.IsCall() || where == nil || c.Annotated() != nil || isHelper {
		return nil
	}
	client, url := &object{framework: r.framework}, (&urlReader{finder: m.finder}).text(where)
	isPath := strings.HasPrefix(strings.TrimLeft(url, values.Hole), "/") || strings.HasPrefix(url, "http://localhost") ||
		r.languages == "php" && strings.Contains(url, "/") // Laravel needs no slash at the start
	if r.free {
		mayBePath := isPath || url == values.Hole || strings.HasPrefix(url, nameMark) || controllerAction(c) != ""
		if receiver.Is(r.statics) || receiver == nil && mayBePath && (r.statics == "" || isImported(c, r.statics)) {
			return client
		}
		return nil
	}
	if r.method == byReceiver {
		receiver = receiver.Receiver()
	}
	if origin := m.originOf(receiver, r.types, 0); origin != nil {
		base := origin.Option("base_url").Text()
		if !origin.Is("Client AsyncClient") || origin.Option("app transport") != nil {
			base, _ = urlpath.WithoutHost(base)
		}
		client.own = []string{base}
		return client
	}
	isClass := receiver.Name() != "" && !receiver.IsCall() && unicode.IsUpper(rune(receiver.Name()[0])) // as in File::put
	isClient := r.anywhere && receiver != nil && !isClass || r.languages == "python" && strings.HasSuffix(strings.ToLower(receiver.Name()), "client")
	isInjected := c.Is("inject") && receiver != nil && (c.Option("url") != nil || where.Has(syntax.Items))
	if r.distinct || isPath && isClient || strings.HasPrefix(url, nameMark) || isInjected {
		return client
	}
	return nil
}

// isImported reports whether a call's file imports it from one of some classes.
func isImported(c *values.Value, classes string) bool {
	for class := range strings.FieldsSeq(classes) {
		if bytes.Contains(c.File.Text, []byte(class+"."+c.Name())) || bytes.Contains(c.File.Text, []byte(class+".*")) {
			return true
		}
	}
	return false
}

// originOf follows a client back through variables, builders and functions, to one of some names.
func (m *matcher) originOf(e *values.Value, names string, depth int) *values.Value {
	const deepest = 24
	if e.Name() == "" || depth > deepest || e.IsCall() && e.Is(verbs) { // what follows a request is its response
		return nil
	}
	var sources []*values.Value
	if s := e.Symbol(); s != nil && !s.External() && s.Kind.Callable() {
		sources = m.Results(s)
		sources = sources[:min(len(sources), 1)]
	} else if v := e.Variable(); !e.IsCall() && v.File != nil {
		sources = []*values.Value{cmp.Or(v.Value(), v.Type())}
		if v.Value() != nil && v.Type().Is(names) {
			return v.Type()
		}
	} else if e.IsCall() && !e.Is(names) {
		sources = []*values.Value{e.Receiver()}
	}
	for _, source := range sources {
		if origin := m.originOf(source, names, depth+1); origin != nil {
			return origin
		}
	}
	if e.Is(names) {
		return e
	}
	return nil
}
