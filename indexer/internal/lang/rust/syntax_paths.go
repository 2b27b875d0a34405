package rust

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

func (w *walker) moduleItem(n *cst.Node) {
	name, body := n.Get("name"), n.Get("body")
	if name == nil || w.template {
		return
	}
	if body == nil {
		file := w.Import(declaredAt+strconv.Itoa(int(name.Start)), name.Start, name.End)
		w.offering(n, func() { w.name(name, syntax.Binding{Value: file, Alias: true, Space: syntax.TypeSpace}) })
		return
	}
	id := w.add(w.describe(graph.KindModule, name, n, body), name, syntax.TypeSpace)
	var macros []syntax.DeclID
	w.inside(id, func() {
		w.module, w.scope, w.impl = id, &itemScope{start: body.Start, end: body.End}, nil
		w.items(body)
		w.bindItems()
		// What it imports is no member, but can be reached through it.
		passed := w.scope.globs
		for _, imported := range w.scope.names {
			if imported.Alias {
				passed = w.Record(passed, imported.name.Start, imported.name.End, imported.Value)
			}
		}
		w.SetType(id, passed)
		macros = w.macros
	})
	w.macros = macros
}

func (w *walker) externCrate(n *cst.Node) {
	if name := n.Get("name"); name != nil {
		crate := w.Import(strings.Replace(w.Str(name), "self", "crate", 1), name.Start, name.End)
		w.name(cmp.Or(n.Get("alias"), name), syntax.Binding{Value: crate, Alias: true, Space: syntax.TypeSpace})
	}
}

// offering runs walk for an item that imports, whose names other crates see if it is public.
func (w *walker) offering(item *cst.Node, walk func()) {
	w.public = w.Str(item.Find("visibility_modifier")) == "pub" && w.Current() == w.module && !w.template
	walk()
	w.public = false
}

func (w *walker) offer(name string, value syntax.ExprID) {
	if w.public && name != "_" {
		w.Offers = append(w.Offers, syntax.Offer{Name: name, Value: value, In: w.module})
	}
}

// useTree binds what a part of a use declaration imports. Before it stand the
// segments of prefix, which come to from.
func (w *walker) useTree(prefix []*cst.Node, n *cst.Node, from syntax.ExprID) {
	if n == nil {
		return
	}
	switch n.Kind {
	case "use_list":
		for _, kid := range n.All() {
			w.useTree(prefix, kid, from)
		}
	case "scoped_use_list":
		more := segments(n.Get("path"))
		w.useTree(slices.Concat(prefix, more), n.Get("list"), w.extend(from, prefix, more, graph.UseImport, syntax.InType))
	case "use_wildcard":
		w.glob(w.extend(from, prefix, segments(n.At(0)), graph.UseImport, syntax.InType))
	case "use_as_clause":
		w.useName(prefix, n.Get("path"), n.Get("alias"), from)
	default:
		w.useName(prefix, n, nil, from)
	}
}

func (w *walker) glob(from syntax.ExprID) {
	if e := w.Exprs[from]; e.Op == syntax.Same { // only the site has the module's symbol
		from = e.X
	}
	if from != 0 {
		w.offer(graph.ExportAll, from)
		w.scope.globs = w.Union(w.scope.globs, from)
		place := 0
		if !w.item.active(usualOption) {
			place = len(w.Wildcards)
		}
		// Even a private one is passed on, to the modules inside.
		w.Wildcards = slices.Insert(w.Wildcards, place,
			syntax.Wildcard{From: from, Visible: true, Passed: w.scope.end == 0, Start: w.scope.start, End: w.scope.end})
	}
}

func (w *walker) useName(prefix []*cst.Node, path, alias *cst.Node, from syntax.ExprID) {
	more, binding := segments(path), syntax.Binding{Alias: true}
	if len(prefix) > 0 && path.Is("self") {
		more, binding.Space = nil, syntax.TypeSpace
	}
	whole := slices.Concat(prefix, more)
	if len(whole) == 0 {
		return
	}
	name := cmp.Or(alias, whole[len(whole)-1])
	w.origins[w.Str(name)] = w.Str(whole[0])
	switch again := w.Str(name) == w.Str(whole[0]); {
	case again && len(whole) == 1: // a crate or a macro, which is in scope already
		if w.macro(w.Str(name)) == 0 && len(more) == 1 {
			w.name(name, syntax.Binding{Value: w.Import(w.Str(name), name.Start, name.End), Alias: true, Space: syntax.TypeSpace})
		}
		return
	case again: // as in glob::glob
		binding.Space = syntax.ValueSpace
	}
	binding.Value = w.extend(from, prefix, more, graph.UseImport, 0)
	w.Repeat(binding.Value, alias)
	w.name(name, binding)
}

// segments returns the parts of a path. The first may be any type.
func segments(n *cst.Node) (parts []*cst.Node) {
	for ; n.Is("scoped_identifier", "scoped_type_identifier") && n.Get("name") != nil; n = n.Get("path") {
		parts = append(parts, n.Get("name"))
	}
	if n != nil && !n.Is("scoped_identifier", "scoped_type_identifier") {
		parts = append(parts, n)
	}
	slices.Reverse(parts)
	return parts
}

// pathTo adds the sites of a path, whose last one gets the use and the flags.
func (w *walker) pathTo(n *cst.Node, use graph.Use, flags syntax.ExprFlags) syntax.ExprID {
	return w.extend(0, nil, segments(n), use, flags)
}

// extend adds segments to a path that has those of prefix, and comes to x.
func (w *walker) extend(x syntax.ExprID, prefix, more []*cst.Node, use graph.Use, flags syntax.ExprFlags) syntax.ExprID {
	next := 0
	if len(prefix) == 0 && len(more) > 0 {
		x, next = w.start(more, use == graph.UseImport)
	}
	for i := next; i < len(more); i++ {
		switch name := more[i]; {
		case w.Text[min(int(name.Start), len(w.Text)-1)] == '$':
			return 0
		case i == 0 && len(prefix) == 0:
			x = w.Ident(name)
		default:
			x = w.Member(x, name)
		}
		switch {
		case i == len(more)-1:
			w.Mark(x, use, flags)
		case use == graph.UseImport:
			w.Mark(x, use, syntax.InType)
		default:
			w.Mark(x, graph.UseType, syntax.InType)
		}
	}
	return x
}

// start evaluates the front of a path unless it is a plain name, and says how
// many segments that took.
func (w *walker) start(path []*cst.Node, importing bool) (_ syntax.ExprID, taken int) {
	first := path[0]
	switch word := w.Str(first); {
	case len(first.Kids) > 0 || first.Is("primitive_type"):
		return w.Op(syntax.Same, w.walk(first)), 1
	case word == "Self", word == "self" && len(path) == 1 && !importing:
		return w.Op(syntax.Same, w.self), 1
	case word == "crate" || word == "$crate":
		return w.unnamed("crate", first), 1
	case word == "self" || word == "super":
		return w.relative(path)
	case isStandard(word) && len(path) > 1 && !capitalised(w.Str(path[1])) && (len(path) > 2 || importing):
		module := w.Import(word+"::"+w.Str(path[1]), first.Start, path[1].End)
		if !importing {
			w.Mark(module, graph.UseImport, syntax.Silent)
		}
		return w.Op(syntax.Same, module), 2
	}
	return 0, 0
}

// relative follows self and super, through the inline modules and then the files.
func (w *walker) relative(path []*cst.Node) (_ syntax.ExprID, taken int) {
	in, above := w.module, ""
	for ; taken < len(path); taken++ {
		switch word := w.Str(path[taken]); {
		case word == "self" && taken == 0:
		case word != "super":
			return w.moduleAt(in, above, path[0]), taken
		case in == 0:
			above += "::super"
		default:
			for in = w.Decl(in).Parent; in != 0 && w.Decl(in).Kind != graph.KindModule; {
				in = w.Decl(in).Parent
			}
		}
	}
	return w.moduleAt(in, above, path[0]), taken
}

func (w *walker) moduleAt(inline syntax.DeclID, above string, at *cst.Node) syntax.ExprID {
	if inline != 0 {
		return w.Declared(inline)
	}
	return w.unnamed(cmp.Or(strings.TrimPrefix(above, "::"), "self"), at)
}

// unnamed returns a module that the text at a node stands for without naming it.
func (w *walker) unnamed(module string, at *cst.Node) syntax.ExprID {
	if w.imports[module] == 0 {
		w.imports[module] = w.Op(syntax.Same, w.Mark(w.Import(module, at.Start, at.End), graph.UseImport, syntax.Silent))
	}
	return w.imports[module]
}
