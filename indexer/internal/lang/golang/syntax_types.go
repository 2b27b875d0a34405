package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

func (w *walker) typeSpec(spec *ast.TypeSpec, d syntax.Decl) {
	d.Alias = spec.Assign.IsValid()
	switch spec.Type.(type) {
	case *ast.StructType:
		d.Kind = graph.KindStruct
	case *ast.InterfaceType:
		d.Kind = graph.KindInterface
	}
	if !w.AtTop() {
		d.Flags &^= graph.Exported
	}
	id := w.Declare(d)
	if d.Name != "_" {
		w.Bind(d.Name, syntax.Binding{Decl: id})
	}
	w.Open(syntax.BlockScope)
	defer w.Close()
	w.typeParams(spec.TypeParams, true)
	w.Inside(id, func() {
		if !w.members(spec.Type) {
			w.SetType(id, w.typ(spec.Type))
		}
	})
	if d.Alias {
		w.Decl(id).Shape = w.shape(nil, spec.Type)
	}
}

// members declares the fields or methods of the open declaration, and reports
// whether its type is one that has any.
func (w *walker) members(t ast.Expr) bool {
	var list *ast.FieldList
	isInterface := false
	switch t := t.(type) {
	case *ast.StructType:
		list = t.Fields
	case *ast.InterfaceType:
		list, isInterface = t.Methods, true
	default:
		return false
	}
	for _, field := range list.List {
		fn, isFunc := field.Type.(*ast.FuncType)
		switch {
		case len(field.Names) == 0:
			w.embed(field.Type, isInterface)
		case isInterface && isFunc:
			d := w.newDecl(graph.KindMethod, field.Names[0], field, docText(field.Doc, field.Comment))
			d.Signature, d.Member, d.Flags = w.Signature(d.Start, d.End), true, d.Flags|graph.Abstract
			d.Type, d.Shape = w.funcType(fn), w.shape(nil, fn)
			w.Declare(d)
		default:
			w.field(field)
		}
	}
	return true
}

func (w *walker) field(field *ast.Field) {
	var value syntax.ExprID
	for i, name := range field.Names {
		if name.Name == "_" {
			w.typ(field.Type)
			continue
		}
		d := w.newDecl(graph.KindField, name, field, docText(field.Doc, field.Comment))
		d.Member = true
		id := w.Declare(d)
		if i == 0 {
			w.Inside(id, func() {
				value = w.Declared(id)
				if !w.members(field.Type) {
					value = w.typ(field.Type)
				}
			})
		}
		w.SetType(id, value)
	}
}

// embed adds a base. An embedded field is no symbol: it shares its type's name,
// and is renamed with it.
func (w *walker) embed(t ast.Expr, inInterface bool) {
	base := w.typ(t)
	if inInterface {
		w.Mark(base, graph.UseExtends, 0)
	} else {
		w.Mark(base, graph.UseType, syntax.Embedded)
	}
	d := w.Decl(w.Current())
	d.Bases = append(d.Bases, base)
}

// typeParams binds the parameters of a type, or of a function.
func (w *walker) typeParams(list *ast.FieldList, ofType bool) {
	if list == nil {
		return
	}
	number := syntax.ExprID(-1)
	for _, field := range list.List {
		bound := w.typ(field.Type)
		for _, name := range field.Names {
			if ofType {
				number++
			}
			w.bind(name, w.Op2(syntax.Param, bound, number), 0)
		}
	}
}

// fields binds parameters from a position on, and returns the value of each.
func (w *walker) fields(list *ast.FieldList, from token.Pos) (values []syntax.ExprID) {
	if list == nil {
		return nil
	}
	for _, field := range list.List {
		value := w.typ(field.Type)
		for _, name := range field.Names {
			w.bind(name, value, from)
		}
		for range max(len(field.Names), 1) {
			values = append(values, value)
		}
	}
	return values
}

// signature binds a function's parameters in the present scope, and returns its result.
func (w *walker) signature(fn *ast.FuncType) syntax.ExprID {
	w.fields(fn.Params, fn.End())
	results := w.fields(fn.Results, fn.End())
	if len(results) == 1 {
		return results[0]
	}
	return w.Tuple(results)
}

func (w *walker) funcType(fn *ast.FuncType) syntax.ExprID {
	w.Open(syntax.BlockScope)
	defer w.Close()
	return w.signature(fn)
}

// typ returns a value of a type. Pointers make no difference to its members.
func (w *walker) typ(t ast.Expr) syntax.ExprID {
	switch t := t.(type) {
	case nil:
		return 0
	case *ast.Ident, *ast.SelectorExpr:
		return w.Named(w.expr(t))
	case *ast.ParenExpr:
		return w.typ(t.X)
	case *ast.StarExpr:
		return w.typ(t.X)
	case *ast.UnaryExpr: // ~T
		return w.typ(t.X)
	case *ast.BinaryExpr:
		return w.Union(w.typ(t.X), w.typ(t.Y))
	case *ast.IndexExpr:
		return w.applied(w.typ(t.X), t.Index)
	case *ast.IndexListExpr:
		return w.applied(w.typ(t.X), t.Indices...)
	case *ast.ArrayType:
		w.expr(t.Len)
		return w.Op(syntax.List, w.typ(t.Elt))
	case *ast.Ellipsis:
		return w.Op(syntax.List, w.typ(t.Elt))
	case *ast.ChanType: // a loop over it yields its elements, as one over a map yields keys
		element := w.typ(t.Value)
		return w.Op2(syntax.Map, element, element)
	case *ast.MapType:
		return w.Op2(syntax.Map, w.typ(t.Key), w.typ(t.Value))
	case *ast.FuncType:
		return w.Op(syntax.Func, w.funcType(t))
	case *ast.StructType:
		return w.unnamed(t.Fields)
	case *ast.InterfaceType:
		return w.unnamedInterface(t)
	}
	return 0
}

// unnamedInterface makes a symbol of an interface that lists methods, because
// calls dispatch through them. It goes by its keyword.
func (w *walker) unnamedInterface(t *ast.InterfaceType) syntax.ExprID {
	if !slices.ContainsFunc(t.Methods.List, func(f *ast.Field) bool { return len(f.Names) > 0 }) {
		return w.unnamed(t.Methods)
	}
	id := w.Declare(w.newDecl(graph.KindInterface, &ast.Ident{Name: "interface", NamePos: t.Pos()}, t, ""))
	w.Inside(id, func() { w.members(t) })
	return w.Op(syntax.Instance, w.Declared(id))
}

func (w *walker) applied(generic syntax.ExprID, args ...ast.Expr) syntax.ExprID {
	values := make([]syntax.ExprID, len(args))
	for i, arg := range args {
		values[i] = w.typ(arg)
	}
	return w.Op2(syntax.Apply, generic, w.Tuple(values))
}

// unnamed returns a value of a struct or interface that has no name, such as the
// rows of a table test. Its members are no symbols, but their types are known.
func (w *walker) unnamed(list *ast.FieldList) (record syntax.ExprID) {
	for _, field := range list.List {
		value := w.typ(field.Type)
		if len(field.Names) == 0 {
			record = w.Union(record, w.Mark(value, graph.UseType, syntax.Embedded))
		}
		for _, name := range field.Names {
			record = w.Record(record, w.at(name.Pos()), w.at(name.End()), value)
		}
	}
	return record
}

// shape appends the structure of a type, by which methods are matched.
func (w *walker) shape(to []syntax.Shape, t ast.Expr) []syntax.Shape {
	node := func(text string, kids ...ast.Expr) []syntax.Shape {
		to = append(to, syntax.Shape{Text: text, Kids: int32(len(kids))})
		for _, kid := range kids {
			to = w.shape(to, kid)
		}
		return to
	}
	named := func(name ast.Expr, args ...ast.Expr) []syntax.Shape {
		at := len(to)
		to = node(builtinName(types.ExprString(name)), args...)
		to[at].Ref = w.Mark(w.expr(name), graph.UseType, syntax.InType|syntax.Silent)
		return to
	}
	switch t := ast.Unparen(t).(type) {
	case *ast.Ident, *ast.SelectorExpr:
		return named(t)
	case *ast.IndexExpr:
		return named(t.X, t.Index)
	case *ast.IndexListExpr:
		return named(t.X, t.Indices...)
	case *ast.StarExpr:
		return node("*", t.X)
	case *ast.Ellipsis:
		return node("...", t.Elt)
	case *ast.ArrayType:
		if t.Len == nil {
			return node("[]", t.Elt)
		}
		return node("["+types.ExprString(t.Len)+"]", t.Elt)
	case *ast.MapType:
		return node("map", t.Key, t.Value)
	case *ast.ChanType:
		return node("chan"+strconv.Itoa(int(t.Dir)), t.Value)
	case *ast.FuncType:
		params := fieldTypes(t.Params)
		return node("func"+strconv.Itoa(len(params)), append(params, fieldTypes(t.Results)...)...)
	case nil:
		return node("")
	}
	return node(builtinName(types.ExprString(t)))
}

// builtinName spells each built-in type in one way.
func builtinName(name string) string {
	switch name {
	case "interface{}":
		return "any"
	case "byte":
		return "uint8"
	case "rune":
		return "int32"
	}
	return name
}

func fieldTypes(list *ast.FieldList) (all []ast.Expr) {
	if list != nil {
		for _, field := range list.List {
			for range max(len(field.Names), 1) {
				all = append(all, field.Type)
			}
		}
	}
	return all
}
