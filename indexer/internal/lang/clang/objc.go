package clang

import (
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

// containers declares Objective-C's classes and protocols from the tokens, and
// leaves the grammar only the braces of their methods and variables.
func (w *walker) containers() {
	s := w.source
	for i := 0; i < len(s.tokens); i++ {
		if s.tokens[i].is("@") && s.at(i+1).is("interface", "implementation", "protocol") && s.at(i+2).isWord() {
			if s.at(i+3).is(";", ",") {
				s.replace(i, s.until(i, ";"), "")
			} else {
				i = w.container(i)
			}
		}
	}
}

// container reads from @interface or the like up to @end, and returns the place of that.
func (w *walker) container(start int) int {
	s := w.source
	word, name, end := s.at(start+1), s.at(start+2), start+3
	for end < len(s.tokens) && (!s.at(end).is("@") || !s.at(end+1).is("end")) {
		end = s.after(end)
	}
	i := s.afterAngles(start + 3)
	if !s.at(i).is(":", "(") {
		i = start + 3 // protocols, and not type parameters
	}
	d := w.spanning(graph.KindClass, name, start, end+2)
	d.Identity, d.Forward = "objc "+name.text, word.is("interface") || s.at(i).is("(")
	if word.is("protocol") {
		d.Kind, d.Identity = graph.KindInterface, ""
	}
	id := w.Add(d)
	if s.at(i).is(":") && s.at(i+1).isWord() {
		w.AddBase(id, w.Named(w.Ident(s.at(i+1).node())), graph.UseExtends)
		i += 2
	} else if s.at(i).is("(") {
		i = s.after(i)
	}
	for last := s.afterAngles(i); i < last; i++ {
		if s.at(i).isWord() {
			w.AddBase(id, w.Named(w.Ident(s.at(i).node())), graph.UseExtends)
		}
	}
	s.replace(start, i, "")
	if s.at(i).is("{") {
		w.bodies[s.at(i).start] = func(body *cst.Node) { w.InClass(id, func() { w.Children(body) }) }
	}
	w.InClass(id, func() {
		for ; i < end; i = s.after(i) {
			if t := s.at(i); t.is("-", "+") && (t.first || s.at(i-1).is(";", "}")) {
				i = w.method(i)
			} else if t.is("@") && s.at(i+1).is("property") {
				i = w.property(i)
			}
		}
	})
	return end
}

// spanning describes the declaration made of the tokens from i up to j.
func (w *walker) spanning(kind graph.Kind, name token, i, j int) syntax.Decl {
	whole := w.source.at(i).node()
	whole.End = w.source.at(min(j, len(w.source.tokens)) - 1).end
	d := w.NewDecl(kind, name.node(), whole, nil)
	d.Flags = graph.Exported
	return d
}

// method reads a method's head, and returns the place of the mark that ends it.
func (w *walker) method(start int) int {
	s, class := w.source, w.Class
	i, end := s.afterCall(start), s.until(start, ";", "{", "@")
	s.replace(start, end, "")
	if !s.at(i).isWord() || end == len(s.tokens) {
		return end
	}
	d := w.spanning(graph.KindMethod, s.at(i), start, s.after(end))
	d.Signature, d.Forward = w.Signature(d.Start, s.at(end).start), !s.at(end).is("{")
	d.Type = w.spelled(start+2, i)
	var names []token
	for ; s.at(i).isWord() && s.at(i+1).is(":"); i = s.afterCall(i+1) + 1 {
		name := s.afterCall(i + 1)
		d.Labels, d.Params, names = append(d.Labels, s.at(i).text), append(d.Params, w.spelled(i+3, name)), append(names, s.at(name))
	}
	d.Variadic = s.at(i).is(",")
	d.Flags |= cst.Flag(s.at(start).is("+"), graph.Static) | cst.Flag(w.Decl(class).Kind == graph.KindInterface, graph.Abstract) |
		cst.Flag(w.Flags&graph.TestFile != 0 && strings.HasPrefix(d.Name, "test") && names == nil, graph.Test)
	if d.Flags&graph.Abstract == 0 {
		d.Identity = w.Decl(class).Identity + s.at(start).text + d.Name + " " + strings.Join(d.Labels, ":")
	}
	id := w.Add(d)
	w.bodies[s.at(end).start] = func(body *cst.Node) {
		w.InClass(class, func() {
			for n, name := range names {
				w.Local(name.node(), d.Params[n])
			}
			w.Inside(id, func() { w.Block(body) })
		})
	}
	return end
}

func (w *walker) property(start int) int {
	s := w.source
	from, end := s.afterCall(start+1), s.until(start, ";")
	name := from
	for i := from; i < end; i = s.after(i) {
		if s.at(i).is("(") && s.at(i+1).is("^", "*") {
			name = s.after(i) - 2
			break
		}
		if s.at(i).isWord() && (!s.at(i).isMacro() || s.at(i-1).is("*") || name == from) {
			name = i
		}
	}
	s.replace(start, end, "")
	if s.at(name).isWord() {
		d := w.spanning(graph.KindProperty, s.at(name), start, end)
		d.Type, d.Identity, d.Forward = w.spelled(from, name), w.Decl(w.Class).Identity+"."+d.Name, true
		if w.Decl(w.Class).Kind == graph.KindInterface {
			d.Identity = ""
		}
		w.Add(d)
	}
	return end
}

// spelled returns a value of the type that the tokens from i up to j write.
func (w *walker) spelled(i, j int) syntax.ExprID {
	var parts []syntax.ExprID
	for ; i < j; i++ {
		switch t := w.source.at(i); {
		case t.is("instancetype"):
			return w.This()
		case t.isWord() && !isQualifier(t) && !t.is("const", "struct", "enum", "id"):
			parts = append(parts, w.Named(w.Ident(t.node())))
		}
	}
	if parts == nil {
		return 0
	}
	return w.Apply(parts[0], parts[1:])
}

// message walks what was a message, and returns its result.
func (w *walker) message(target *cst.Node, arguments []syntax.ExprID) syntax.ExprID {
	name, receiver := target.Get("field"), w.walk(target.Get("argument"))
	sent, method := w.source.sends[name.Start], w.Member(receiver, name)
	w.Label(method, sent.labels)
	result := w.CallWith(method, sent.end, arguments)
	if word := w.Str(name); word == "alloc" || word == "new" || strings.HasPrefix(word, "init") {
		return w.Op(syntax.Same, w.Op(syntax.Instance, receiver))
	}
	return result
}
