package rust

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

// typeOf returns a value of a type. A reference counts as what it refers to.
func (w *walker) typeOf(n *cst.Node) syntax.ExprID {
	switch n.Kind {
	case "type_identifier", "scoped_type_identifier":
		return w.namedType(n)
	case "primitive_type":
		return w.Builtin(w.Str(n))
	case "generic_type", "generic_type_with_turbofish":
		generic, arguments := w.namedType(n.Get("type")), w.typeArguments(n.Get("type_arguments"))
		if name := w.typeName(n); len(arguments) > 1 && (name == "HashMap" || name == "BTreeMap" || name == "IndexMap") {
			arguments = arguments[1:]
		}
		return w.Apply(generic, arguments)
	case "array_type":
		w.walk(n.Get("length"))
		return w.Op(syntax.List, w.walk(n.Get("element")))
	case "tuple_type":
		return w.Tuple(cst.Each(n, w.walk))
	case "function_type":
		w.walk(n.Get("trait"))
		inputs := cst.Each(n.Get("parameters"), func(param *cst.Node) syntax.ExprID {
			if param.Is("parameter") {
				param = param.Get("type")
			}
			return w.walk(param)
		})
		return w.Op2(syntax.Func, w.walk(n.Get("return_type")), w.Tuple(inputs))
	case "qualified_type":
		w.walk(n.Get("alias"))
		return w.walk(n.Get("type"))
	case "type_binding":
		return w.walk(n.Get("type"))
	case "bounded_type", "trait_bounds":
		return w.Either(n)
	}
	return w.Children(n)
}

func (w *walker) namedType(n *cst.Node) syntax.ExprID {
	return w.Op(syntax.Instance, w.pathTo(n, graph.UseType, syntax.InType))
}

func (w *walker) typeArguments(list *cst.Node) (values []syntax.ExprID) {
	for _, n := range list.All() {
		if !n.Is("lifetime") {
			values = append(values, w.walk(n))
		}
	}
	return values
}

// parameterName returns the name in an entry of a list of type parameters.
func parameterName(n *cst.Node) *cst.Node {
	for n.Is("optional_type_parameter", "constrained_type_parameter", "const_parameter") {
		n = cmp.Or(n.Get("name"), n.Get("left"))
	}
	return n
}

// parameterNames lists a type's parameters or arguments, without lifetimes.
func parameterNames(text string, list *cst.Node) (names []string) {
	for _, n := range list.All() {
		if name := parameterName(n).Text(text); !strings.HasPrefix(name, "'") {
			names = append(names, name)
		}
	}
	return names
}

// typeParameters binds those of an item, with their bounds, and returns them.
// Those among ofType stand for the arguments of the type that is in question.
func (w *walker) typeParameters(item *cst.Node, ofType []string) (values []syntax.ExprID) {
	bounds := map[string]syntax.ExprID{}
	for _, clause := range item.Find("where_clause").All() {
		name := w.Str(clause.Get("left"))
		w.walk(clause.Get("left"))
		bounds[name] = w.Union(bounds[name], w.walk(clause.Get("bounds")))
	}
	for _, n := range item.Get("type_parameters").All() {
		name := parameterName(n)
		if !name.Is("type_identifier", "identifier") {
			continue
		}
		w.walk(cmp.Or(n.Get("default_type"), n.Get("type")))
		bound := w.Union(w.walk(cmp.Or(n.Get("bounds"), n.Get("name").Get("bounds"))), bounds[w.Str(name)])
		i := slices.Index(ofType, w.Str(name))
		value := w.TypeParam(max(i, 0), i >= 0, bound)
		w.Bind(w.Str(name), syntax.Binding{Value: value})
		values = append(values, value)
		delete(bounds, w.Str(name))
	}
	// A method may bound a parameter of its impl further.
	for _, clause := range item.Find("where_clause").All() {
		if left := clause.Get("left"); left.Is("type_identifier") && bounds[w.Str(left)] != 0 {
			outer := w.Mark(w.Ident(left), graph.UseType, syntax.InType|syntax.Silent)
			w.Bind(w.Str(left), syntax.Binding{Value: w.Union(outer, bounds[w.Str(left)]), From: left.End})
		}
	}
	return values
}
