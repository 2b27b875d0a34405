package ruby

import (
	"strings"

	"example.com/codegraph/indexer/internal/inflect"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

const (
	collections  = "has_many has_and_belongs_to_many"
	associations = collections + " has_one belongs_to"

	// refinements are Active Record's methods that give a relation of the same model.
	refinements = "all where not or order reorder limit offset includes preload eager_load joins left_joins group having distinct unscoped none " +
		"find_each rewhere unscope references lock readonly"
	// finders give one record.
	finders = "find find_by find_by! first first! last last! take sole create create! find_or_create_by find_or_create_by! find_or_initialize_by " +
		"new build find_by_id first_or_create first_or_create! first_or_initialize"
)

// association declares the reader that has_many :comments and the like make, and a use of its class.
func (w *walker) association(call *cst.Node) {
	name, many := symbolName(call.Get("arguments").At(0)), lexical.Among(w.Str(call.Get("method")), collections)
	w.Call(w.ownMethod(call.Get("method")), call.End)
	d := w.NewDecl(graph.KindMethod, name, call, nil)
	d.Flags = graph.Exported | graph.Decorated // the call makes more names from this one
	id := w.Add(d)
	w.Inside(id, func() {
		var class syntax.ExprID
		switch given := w.option(call, "class_name"); {
		case given.Is("string") && given.At(0) != nil && given.At(1) == nil:
			class = w.quotedConstant(given.At(0))
		case given != nil, w.option(call, "polymorphic") != nil, w.option(call, "source") != nil:
		case many || inflect.Singular(d.Name) == d.Name:
			class = w.Mark(w.Ident(name), graph.UseType, syntax.Quoted)
		}
		value := w.Op(syntax.Instance, class)
		if many {
			value = w.Op(syntax.List, value)
		}
		w.SetType(id, value)
		w.Mark(w.Member(w.This(), symbolName(w.option(call, "through"))), graph.UseValue, 0)
		w.walk(call.Get("arguments"))
		w.walk(call.Get("block"))
	})
}

// option returns the value of a call's name: or :name =>, or nil.
func (w *walker) option(call *cst.Node, name string) *cst.Node {
	for _, pair := range call.Get("arguments").All() {
		if pair.Is("pair") && strings.TrimPrefix(w.Str(pair.Get("key")), ":") == name {
			return pair.Get("value")
		}
	}
	return nil
}

// quotedConstant adds the sites of a string's text, such as Admin::User.
func (w *walker) quotedConstant(text *cst.Node) (value syntax.ExprID) {
	at := text.Start
	for part := range strings.SplitSeq(w.Str(text), "::") {
		name := &cst.Node{Start: at, End: at + int32(len(part))}
		at = name.End + int32(len("::"))
		if part != "" && value == 0 {
			value = w.Ident(name)
		} else if part != "" {
			value = w.Member(value, name)
		}
	}
	return w.Mark(value, graph.UseType, 0)
}

// scope declares the class method that scope :recent, -> { … } makes.
func (w *walker) scope(call *cst.Node) {
	w.Call(w.ownMethod(call.Get("method")), call.End)
	d := w.NewDecl(graph.KindMethod, symbolName(call.Get("arguments").At(0)), call, call.Get("arguments").At(1).Get("body"))
	d.Flags, d.Type = graph.Exported|graph.Static, w.Op(syntax.List, w.This())
	id := w.Add(d)
	w.within(frame{path: w.path, static: true}, func() {
		w.InFunction(id, func() {
			w.walk(call.Get("arguments"))
			w.walk(call.Get("block"))
		})
	})
}

// associated takes the name of an association for that of its class.
func (s *steps) associated(q resolve.Query) resolve.Meaning {
	unbound := *q.Site
	unbound.X = 0
	q.Name, q.Site = inflect.Camel(inflect.Singular(q.Name)), &unbound
	if m := s.constant(q); m.Symbol.HasSource() && m.Symbol.Kind == graph.KindClass {
		return m
	}
	return resolve.Meaning{Local: true}
}

// inRelation looks a name up among Active Record's methods for a model, or for a list of its records, which has the model's own too.
func (s *steps) inRelation(record resolve.Value, q resolve.Query) resolve.Meaning {
	if record.Kind != resolve.Instance {
		return resolve.Meaning{}
	}
	switch m := s.Member(resolve.Value{Kind: resolve.Named, Symbol: record.Symbol}, q); {
	case m.Symbol.HasSource():
		m.Open = record.Open
		return m
	case lexical.Among(q.Name, refinements):
		return returning(resolve.Compose(resolve.List, record), record)
	case lexical.Among(q.Name, finders):
		return returning(record, record)
	}
	return resolve.Meaning{}
}
