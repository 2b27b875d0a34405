package routes

import (
	"bytes"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/values"
	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// byShape names the requests that are known by their shape alone, as OpenAPI's generators write them.
// They count only where they fit a route, which may be another repository's.
const byShape = "openapi"

var sends = lazyregexp.New(`^(inject|request|send)`)

// mayDescribe reports whether a file is worth reading for [matcher.describedRequests].
func mayDescribe(f *graph.File) bool {
	marks := []string{"resource_path=", "url: ", "path: ", "localVarPath", ".GET(", ".POST(", ".PUT(", ".PATCH(", ".DELETE("}
	return f.Lang().ByShape && slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(f.Text, []byte(mark)) })
}

// describedRequests returns the calls of a file that are given a path and a method:
//
//	client.post({url: "/a"})                       Hey API
//	request(config, {method: "POST", url: "/a"})   openapi-typescript-codegen, Orval, OpenAPI Generator's fetch and Python
//	client.POST("/a")                              openapi-fetch
//	new URL(localVarPath, base)                    OpenAPI Generator's axios, whose method follows
func (m *matcher) describedRequests(f *graph.File) (found []request) {
	isScript := lexical.Among(f.Language, scripts)
	if !mayDescribe(f) {
		return nil
	}
	const options = "url path resource_path"
	fw := &framework{name: byShape}
	for _, c := range m.Read(f.Key).Names {
		if !c.IsCall() || c.Annotated() != nil || c.Option("handler endpoint") != nil || c.Is("route createRoute") {
			continue
		}
		var s *shape
		switch {
		case isScript && c.Is(strings.ToUpper(verbs)) && c.Receiver() != nil && c.Arg(0).Has(syntax.String):
			s = &shape{method: byName}
		case c.Is("URL") && c.Arg(0).Is("localVarPath"):
			s = &shape{method: methodAfter(c)}
		case c.Option(options) == nil:
		case isTest(f) && !sends().MatchString(c.Name()): // most often it is one that the test expects
		case isTest(f) && isScript:
			s = &shape{option: options, method: "GET", methods: "method"}
		case c.Option("method") != nil && (isScript || c.Option("resource_path") != nil):
			s = &shape{option: options, method: anyMethod, methods: "method"}
		case isScript && c.Is(verbs):
			s = &shape{option: options, method: byName}
		}
		if s != nil {
			found = append(found, request{c, rule{fw, s}, &object{framework: fw}})
		}
	}
	return found
}

var spelledMethod = lazyregexp.New(`method: '(\w+)'`)

// methodAfter returns the first method that is spelled after a call.
func methodAfter(c *values.Value) string {
	if match := spelledMethod().FindSubmatch(c.File.Text[c.End:]); match != nil {
		return methodIn(string(match[1]))
	}
	return anyMethod
}
