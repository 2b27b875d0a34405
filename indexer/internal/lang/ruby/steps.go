package ruby

import (
	"strings"
	"unicode"

	"example.com/codegraph/indexer/internal/lang/untyped"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

type steps struct {
	*untyped.Steps
	libraries
	overridden map[*resolve.Symbol]bool // the methods that a subclass has its own of
}

// Infer first finds what the repository adds to the classes of libraries.
func (s *steps) Infer(files []*resolve.File) {
	s.findLibraries(files)
	s.findOverridden(files)
	s.Steps.Infer(files)
}

func (s *steps) findOverridden(files []*resolve.File) {
	s.overridden = map[*resolve.Symbol]bool{}
	for _, f := range files {
		for i := range f.Symbols {
			own := &f.Symbols[i]
			if own.Kind != graph.KindMethod || !own.Member {
				continue
			}
			for _, a := range s.Line(own.Holder) {
				for _, above := range membersOf(a.Symbol, own.Name, own.Flags&graph.Static != 0) {
					s.overridden[above] = s.overridden[above] || above != own
				}
			}
		}
	}
}

// Expr evaluates super, and the forms whose value depends on a method.
func (s *steps) Expr(f *resolve.File, id syntax.ExprID) resolve.Meaning {
	switch e := &f.Exprs[id]; e.Op {
	case syntax.Super:
		return s.super(f, e)
	case syntax.This: // a bare new
		class := resolve.Value{Kind: resolve.Named, Symbol: f.Symbol(syntax.DeclID(e.X))}
		if own := s.Member(class, resolve.QueryAt(f, e)); own.Symbol != nil {
			return own
		}
	case syntax.Call:
		return resolve.Meaning{Value: s.result(s.Eval(f, e.X))}
	case syntax.Input:
		return resolve.Meaning{Value: s.yielded(s.Eval(f, e.X), int(e.Y))}
	case syntax.Index:
		return resolve.Meaning{Value: untyped.Map(s.Eval(f, e.X).Value, func(x resolve.Value) resolve.Value {
			return s.result(s.Select(x, resolve.Query{From: f, Name: "[]"}))
		})}
	case syntax.Instance:
		return resolve.Meaning{Value: untyped.Map(s.Eval(f, e.X).Value, instanceOf)}
	}
	m := s.Steps.Expr(f, id)
	if e := &f.Exprs[id]; e.IsSite() && !m.Symbol.HasSource() && isConstant(f.NameOf(e)) {
		if class := s.classes[pathOf(f, id)]; class != nil { // in a library's namespace, or declared in a block
			return s.Among([]*resolve.Symbol{class}, resolve.Query{From: f})
		}
	}
	return m
}

func instanceOf(class resolve.Value) resolve.Value {
	if class.Kind != resolve.Named {
		return resolve.Value{}
	}
	return resolve.InstanceOf(class)
}

func isConstant(name string) bool { return name != "" && unicode.IsUpper(rune(name[0])) }

// result returns what a call gives. An attribute's meaning has that as its value.
func (s *steps) result(callee resolve.Meaning) resolve.Value {
	if callee.Symbol != nil && callee.Symbol.Kind == graph.KindProperty {
		return callee.Value
	}
	return untyped.Map(callee.Value, s.Result)
}

// yielded returns what a method gives its block at a place.
func (s *steps) yielded(callee resolve.Meaning, place int) resolve.Value {
	return untyped.Map(callee.Value, func(v resolve.Value) resolve.Value {
		if v.Kind == resolve.Function && place != blockSelf {
			return v.Arg(1 + place)
		}
		if v.Kind != resolve.Named || !v.Symbol.HasSource() {
			return resolve.Value{}
		}
		method := v.Symbol
		if method.Kind == graph.KindClass {
			method = s.Member(resolve.InstanceOf(v), resolve.Query{From: method.File, Name: "initialize"}).Symbol
		}
		if method == nil || place-blockSelf >= len(method.File.Yields[method.Pos]) {
			return resolve.Value{}
		}
		given := s.Memo(method.File, method.File.Yields[method.Pos][place-blockSelf])
		if place == blockSelf && given.Kind == resolve.Opaque {
			return resolve.Value{}
		}
		if given.Kind == resolve.Instance && v.Symbol.Kind == graph.KindClass && s.Descends(v.Symbol, given.Symbol) { // a new object, by a base's constructor
			given.Symbol = v.Symbol
		}
		return given
	})
}

// super finds the next method of the same name.
func (s *steps) super(f *resolve.File, e *syntax.Expr) resolve.Meaning {
	method, class := f.Symbol(e.In), f.Symbol(syntax.DeclID(e.X))
	line := s.ancestors(class)
	for len(line) > 0 && line[0].Symbol != class {
		line = line[1:]
	}
	if len(line) == 0 {
		return resolve.Meaning{}
	}
	m := s.inLine(line[1:], method.Flags&graph.Static != 0, resolve.Query{From: f, Name: method.Name})
	if m.Symbol == method { // in a module that extends itself
		return resolve.Meaning{}
	}
	m.Exact = true
	return m
}

// Name looks a constant up in the scopes around it, and a method in self.
func (s *steps) Name(q resolve.Query) resolve.Meaning {
	switch {
	case q.Site.Flags&syntax.Quoted != 0:
		return s.associated(q)
	case isConstant(q.Name):
		return s.constant(q)
	case q.Site.Flags&syntax.NotLocal == 0 && q.Site.X != 0:
		return s.Binding(q.From, syntax.BindingID(q.Site.X), q)
	}
	if m := s.Select(s.Memo(q.From, q.From.Selves[q.Site.Pos]), q); m.Symbol.HasSource() {
		m.Open, m.Value.Open = true, true // the method may also call its block in the plain way
		return m
	}
	for _, self := range selves(q) {
		if m := s.Select(self, q); m.Found() || m.Ambiguous {
			if self.Kind == resolve.Instance && self.Symbol.Kind == graph.KindModule && !s.HasHosts(self.Symbol) {
				m.Open = true // whatever mixes it in may override the method
			}
			if m.Symbol != nil && m.Symbol.Fluent {
				m.Value = resolve.Compose(resolve.Function, resolve.InstanceOf(self))
			}
			return m
		}
	}
	if m, ok := s.InScope(q); ok && (m.Settled() || q.Site.X == 0) {
		return m
	}
	if m := s.inLine(s.everywhere(q.From), false, q); m.Settled() {
		return m
	}
	m := s.Builtin(q)
	m.Open = true // a subclass may have such a method
	return m
}

// selves returns what self may be at a site. A block in a class body may run on an instance.
func selves(q resolve.Query) []resolve.Value {
	in := q.From.Symbol(q.Site.In)
	owner := ownerOf(in)
	class, instance := resolve.Value{Kind: resolve.Named, Symbol: owner}, resolve.Value{Kind: resolve.Instance, Symbol: owner}
	switch {
	case owner == nil:
		return nil
	case in == owner && owner.Kind == graph.KindTest, in.Kind == graph.KindTest:
		return []resolve.Value{instance, class}
	case in == owner:
		return []resolve.Value{class, instance}
	case in.Flags&graph.Static != 0:
		return []resolve.Value{class}
	}
	return []resolve.Value{instance}
}

// ownerOf returns the innermost class, module or group of examples around a symbol, or nil.
func ownerOf(s *resolve.Symbol) *resolve.Symbol {
	for s != nil && s.Kind != graph.KindClass && s.Kind != graph.KindModule && s.BaseExprs == nil {
		s = s.Holder
	}
	return s
}

// constant also looks in what the repository mixes into the classes of libraries.
func (s *steps) constant(q resolve.Query) resolve.Meaning {
	m := s.Language.Name(q)
	if m.Settled() || q.Site.Flags&syntax.Global != 0 {
		return m
	}
	line := s.everywhere(q.From)
	if in := q.From.Symbol(q.Site.In); ownerOf(in) != in { // in a class body it may name an ancestor, so those are not known yet
		line = append(s.ancestors(ownerOf(in)), line...)
	}
	if mixed := s.constantIn(line, q); mixed.Settled() {
		return mixed
	}
	return m
}

const setterSuffix = "="

// Select takes x.name = v for a call of the method "name=", and knows some of Ruby's own methods.
func (s *steps) Select(x resolve.Value, q resolve.Query) resolve.Meaning {
	if q.Site != nil && q.Site.Use == graph.UseWrite && x.Kind != resolve.Union {
		if setter := s.Steps.Select(x, resolve.Query{From: q.From, Name: q.Name + setterSuffix}); setter.Symbol.HasSource() {
			return setter
		}
		if m := s.Steps.Select(x, q); m.Symbol != nil && m.Symbol.Kind != graph.KindMethod { // a reader says nothing of its setter
			return m
		}
		return resolve.Meaning{}
	}
	m := s.Steps.Select(x, q)
	if m.Symbol.HasSource() || m.Symbol == nil && m.Value.Kind != resolve.Unknown || m.Ambiguous || isConstant(q.Name) {
		return m
	}
	if name, isSetter := strings.CutSuffix(q.Name, setterSuffix); isSetter { // as in send(:name=, v)
		if own := s.Steps.Select(x, resolve.Query{From: q.From, Name: name}); own.Symbol.HasSource() && own.Symbol.Kind == graph.KindProperty {
			return own
		}
	}
	if core := s.inCore(x, q); core.Found() {
		return core
	}
	return m
}

// Member looks a constant, a method or an instance variable up in a value's ancestors.
func (s *steps) Member(x resolve.Value, q resolve.Query) resolve.Meaning {
	switch {
	case !x.Symbol.HasSource() || x.Kind != resolve.Named && x.Kind != resolve.Instance:
		return s.Language.Member(x, q)
	case !isConstant(q.Name):
		return s.inLine(s.ancestors(x.Symbol), x.Kind == resolve.Named, q)
	case x.Symbol.Members[q.Name] != nil: // it may name an ancestor, so those are not asked for
		return s.Among(x.Symbol.Members[q.Name], q)
	}
	return s.constantIn(s.Line(x.Symbol), q)
}

func (s *steps) constantIn(line []untyped.Ancestor, q resolve.Query) resolve.Meaning {
	for _, a := range line {
		if a.Symbol.HasSource() && a.Symbol.Members[q.Name] != nil {
			return s.Among(a.Symbol.Members[q.Name], q)
		}
	}
	return resolve.Meaning{}
}

// inLine returns the first member of a name that some ancestors give an instance, or the class itself.
func (s *steps) inLine(line []untyped.Ancestor, ofClass bool, q resolve.Query) resolve.Meaning {
	for _, a := range line {
		extended := a.How == syntax.Extended
		if extended && !ofClass {
			continue
		}
		if extended == ofClass {
			if m, ok := s.Lent(a, q.Name); ok {
				return lent(m, a)
			}
		}
		members := membersOf(a.Symbol, q.Name, ofClass && !extended)
		if members != nil && members[0].Sealed && a.How != 0 { // the module's own
			members = nil
		}
		if members == nil && ofClass && a.How == syntax.Included && a.Symbol.HasSource() {
			for _, module := range a.Symbol.Members["ClassMethods"] { // by custom, what includes a module is extended by this one
				members = membersOf(module, q.Name, false)
			}
		}
		if members != nil {
			m := s.Denoted(members, q)
			m.Value.Open = m.Value.Open || s.overridden[m.Symbol] // an override may return something else
			return m
		}
	}
	return resolve.Meaning{}
}

// lent returns the meaning of an alias or a delegated name. An alias keeps the method of its time, and not one that is defined below it.
func lent(m resolve.Meaning, a untyped.Ancestor) resolve.Meaning {
	record := &a.At.File.Exprs[a.At.ID]
	if m.Symbol != nil && m.Symbol.File == a.At.File && m.Symbol.Holder == a.At.File.Symbol(record.In) && m.Symbol.Start > record.Pos {
		return resolve.Meaning{Ambiguous: true}
	}
	m.Ambiguous = m.Symbol == nil && m.Value.Kind == resolve.Unknown // it still hides the rest
	return m
}

func membersOf(class *resolve.Symbol, name string, static bool) (members []*resolve.Symbol) {
	if class.HasSource() {
		for _, m := range class.Members[name] {
			if m.Flags&graph.Static != 0 == static {
				members = append(members, m)
			}
		}
	}
	return members
}
