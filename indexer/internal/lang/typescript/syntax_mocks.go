package typescript

import (
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/language/lexical"
)

// The methods of vi and jest whose first argument names a module.
const (
	mockers = "mock doMock unmock doUnmock dontMock deepUnmock setMock unstable_mockModule"
	loaders = "importActual importMock requireActual requireMock createMockFromModule"
)

// isMock recognises a call such as vi.mock("./clock").
func (w *walker) isMock(call, callee *cst.Node) bool {
	if object := w.Str(callee.Get("object")); object != "vi" && object != "jest" {
		return false
	}
	method, first := w.Str(callee.Get("property")), call.Get("arguments").At(0)
	_, named := w.stringValue(first)
	return (named || w.isRequired(first)) && (lexical.Among(method, mockers) || lexical.Among(method, loaders))
}

// mock walks such a call. It imports the module, and the keys of what its factory returns name the exports.
func (w *walker) mock(call, callee *cst.Node) syntax.ExprID {
	called, passed := w.walk(callee), call.Get("arguments")
	w.walk(call.Get("type_arguments"))
	module := w.module(passed.At(0))
	if module == 0 {
		module = w.walk(passed.At(0))
	}
	outer := w.double
	w.double = double{returnedObject(passed.At(1)), module}
	for _, argument := range passed.All()[1:] {
		w.walk(argument)
	}
	w.double = outer
	result := w.Call(called, call.End)
	if lexical.Among(w.Str(callee.Get("property")), loaders) {
		return w.Op(syntax.Same, module)
	}
	return result
}

// A double is an object literal that stands in for a module.
type double struct {
	object *cst.Node
	module syntax.ExprID
}

// returnedObject returns the literal that a function ends by returning, or nil.
func returnedObject(function *cst.Node) *cst.Node {
	body := function.Get("body")
	if body.Is("statement_block") {
		body = body.Find("return_statement").At(0)
	}
	if body = unwrap(body); !isFunction(function) || !body.Is("object") {
		return nil
	}
	return body
}

// doubleExports walks the literal of the mock at hand. A shorthand is a variable too, and stays a possible place.
func (w *walker) doubleExports(object *cst.Node) {
	module := w.double.module
	for _, kid := range object.All() {
		switch key := kid.Get("key"); {
		case kid.Is("method_definition") && kid.Get("name").Is("property_identifier"):
			w.imported(module, kid.Get("name"))
			w.function(kid, 0, frame{})
		case key.Is("property_identifier") && w.Str(key) != "__esModule":
			w.imported(module, key)
			w.walk(kid.Get("value"))
		default:
			w.property(kid, 0, 0)
		}
	}
}
