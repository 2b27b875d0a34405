package routes

import (
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/values"
)

const (
	byChain = "chain" // another call of its builder holds the method, as in url("/a").post(body)
	byBody  = "body"  // without an option, it is POST if there is a body, else GET
)

// The calls that the product's clients share with those of tests.
const (
	restTemplateCalls = "getForEntity getForObject postForEntity postForObject postForLocation patchForObject put delete"
	dotnetCalls       = "GetAsync GetStringAsync PostAsync PutAsync PatchAsync DeleteAsync"
	dotnetJSONCalls   = "GetFromJsonAsync PostAsJsonAsync PutAsJsonAsync PatchAsJsonAsync"
)

// clients are the libraries that make requests.
func clients() []*framework {
	return []*framework{
		{name: "net/http", languages: "go", modules: "net/http", types: "Client DefaultClient", calls: []shape{
			{names: "Get Post PostForm Head", does: requests, method: byName},
			{names: "Get Post PostForm Head", does: requests, method: byName, free: true},
			{names: "NewRequest", does: requests, method: byArgument, path: 1, free: true},
			{names: "NewRequestWithContext", does: requests, method: byArgument, path: 2, free: true},
		}},
		{name: "fetch", languages: scripts, statics: "window globalThis self", calls: []shape{
			{names: "fetch $fetch useFetch Request", does: requests, method: "GET", methods: "method", free: true},
		}},
		{name: "axios", languages: scripts, modules: "axios", types: "Axios AxiosInstance AxiosStatic", calls: []shape{
			{names: "create", does: creates, option: "baseURL", free: true},
			{names: verbs, does: requests, method: byName},
			{names: verbs, does: requests, method: byName, free: true},
			{names: "request", does: requests, option: "url", method: "GET", methods: "method"},
			{names: "axios request", does: requests, option: "url", method: "GET", methods: "method", free: true},
		}},
		{name: "ky", languages: scripts, modules: "ky got", types: "KyInstance Got", calls: []shape{
			{names: "create extend", does: creates, option: "prefixUrl", free: true},
			{names: verbs, does: requests, method: byName},
			{names: verbs, does: requests, method: byName, free: true},
			{names: "ky got", does: requests, method: "GET", methods: "method", free: true},
		}},
		{name: "angular", languages: scripts, modules: "@angular/common", types: "HttpClient", calls: []shape{
			{names: verbs, does: requests, method: byName},
			{names: "request", does: requests, method: byArgument, path: 1},
		}},
		{name: "requests", languages: "python", modules: "requests httpx", types: "Session Client AsyncClient", calls: []shape{
			{names: "Session session Client AsyncClient", does: creates, option: "base_url", free: true},
			{names: verbs, does: requests, option: "url", method: byName},
			{names: verbs, does: requests, option: "url", method: byName, free: true},
			{names: "request", does: requests, option: "url", method: byArgument, path: 1},
			{names: "request", does: requests, option: "url", method: byArgument, path: 1, free: true},
		}},
		{name: "urllib", languages: "python", modules: "urllib", statics: "request", calls: []shape{
			{names: "urlopen Request", does: requests, option: "url", method: byBody, methods: "method", free: true},
		}},
		{name: "aiohttp", languages: "python", modules: "aiohttp", types: "ClientSession", calls: []shape{
			{names: "ClientSession", does: creates, option: "base_url", free: true},
			{names: verbs, does: requests, option: "url", method: byName},
			{names: "request", does: requests, option: "url", method: byArgument, path: 1},
		}},
		{name: "RestTemplate", languages: jvm, modules: "org.springframework.web.client", types: "RestTemplate RestOperations", calls: []shape{
			{names: restTemplateCalls, does: requests, method: byName},
			{names: "exchange", does: requests, method: byNextArgument},
		}},
		{
			name: "WebClient", languages: jvm, modules: "org.springframework.web.client org.springframework.web.reactive.function.client",
			types: "WebClient RestClient Builder", statics: "WebClient RestClient", calls: []shape{
				{names: "builder", does: creates, free: true},
				{names: "create", does: groups, free: true},
				{names: "baseUrl", does: groups},
				{names: verbs + " method build", does: keeps},
				{names: "uri", does: requests, method: byReceiver},
			},
		},
		{name: "java.net.http", languages: jvm, modules: "java.net.http", statics: "HttpRequest", fluent: true, calls: []shape{
			{names: "newBuilder", method: byChain, free: true, static: true, perform: (*finder).aimBuilder},
			{names: "uri", method: byChain, perform: (*finder).aimBuilder},
		}},
		{name: "OkHttp", languages: jvm, modules: "okhttp3", statics: "Request", fluent: true, calls: []shape{
			{names: "Builder", does: creates, free: true, static: true},
			{names: "url", method: byChain, perform: (*finder).aimBuilder},
		}},
		{name: "Ktor", languages: "kotlin", modules: "io.ktor.client", types: "HttpClient", calls: []shape{
			{names: "HttpClient", does: creates, free: true},
			{names: verbs, does: requests, method: byName},
		}},
		{name: "Retrofit", languages: jvm, modules: "retrofit2.http", calls: []shape{
			{names: strings.ToUpper(verbs), does: requests, option: "value", method: byName, free: true},
		}},
		{name: "reqwest", languages: "rust", modules: "reqwest", sign: "reqwest", types: "Client", statics: "Client blocking reqwest", calls: []shape{
			{names: "new", does: creates, free: true, static: true},
			{names: "get", does: requests, method: byName, free: true, static: true},
			{names: verbs, does: requests, method: byName},
		}},
		{name: "HttpClient", languages: "csharp", modules: "System.Net.Http", sign: "HttpClient", types: "HttpClient", calls: []shape{
			{names: dotnetCalls + " " + dotnetJSONCalls, does: requests, method: byName},
		}},
		{name: "http", languages: "dart", statics: "http", calls: []shape{{names: verbs, does: requests, method: byName, free: true, static: true}}},
		{name: "Faraday", languages: "ruby", statics: "Faraday HTTParty RestClient", calls: []shape{
			{names: verbs, does: requests, method: byName, free: true, static: true},
		}},
		{name: "Http", languages: "php", statics: "Http", calls: []shape{{names: verbs, does: requests, method: byName, free: true, static: true}}},
	}
}

// aimBuilder reads a call that may give a builder its URL.
func (x *finder) aimBuilder(c *values.Value, r rule, builder *object) *object {
	if c.Arg(0) != nil {
		x.requests = append(x.requests, request{c, r, builder})
	}
	return builder
}

// chainAround returns the calls before and after one, in order.
func chainAround(c *values.Value) (chain []*values.Value) {
	const farthest = 4000 // bytes
	for call := c; call.IsCall(); call = call.Receiver() {
		chain = append(chain, call)
	}
	slices.Reverse(chain)
	for _, next := range c.File.NamesIn(c.End, c.End+farthest) {
		if next.Receiver() == chain[len(chain)-1] {
			chain = append(chain, next)
		}
	}
	return chain
}

// builtMethod returns the method that a builder's calls choose. That is GET by default, if they are all in one chain.
func (u *urlReader) builtMethod(c *values.Value) string {
	chain := chainAround(c)
	for _, call := range slices.Backward(chain) {
		if call.Is("method") {
			return methodIn(u.text(call.Arg(0)))
		} else if call.Is(verbs + " " + strings.ToUpper(verbs)) {
			return methodIn(call.Name())
		}
	}
	if chain[0].Is("Builder newBuilder") && chain[len(chain)-1].Is("build") {
		return "GET"
	}
	return anyMethod
}
