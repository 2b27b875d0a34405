package dart

import (
	"cmp"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// An accessor names a getter and its setter, which are one symbol.
type accessor struct {
	of   syntax.DeclID
	name string
}

// memberDeclaration reads a function or variables, in a class or at the top level.
func (p *parser) memberDeclaration(h header) {
	if p.class.id != 0 && p.at(p.Decl(p.class.id).Name) && p.declaredName() == 0 && lexical.Among(p.text(p.i+1), "( .") {
		p.constructor(h)
		return
	}
	at := p.i
	if !p.startsAccessor(at) && !p.startsOperator(at) {
		at = max(p.declaredName(), at)
	}
	switch name := p.token(at); {
	case p.startsAccessor(at):
		p.function(graph.KindProperty, h, at, at+2, p.token(at+1))
	case p.startsOperator(at):
		after := at + 1
		for name = p.token(after); p.token(after).kind == symbol && p.text(after) != "("; after++ {
			name.end = p.token(after).end
		}
		name.text = "operator" + p.Text[name.pos:name.end]
		p.function(graph.KindMethod, h, at, after, name)
	case !p.isName(at):
	case !lexical.Among(p.text(at+1), "( <"):
		p.variables(h, at > p.i)
	case p.class.id != 0:
		p.function(graph.KindMethod, h, at, at+1, name)
	default:
		p.function(graph.KindFunction, h, at, at+1, name)
	}
}

func (p *parser) startsAccessor(i int) bool {
	return lexical.Among(p.text(i), "get set") && p.isName(i+1)
}

func (p *parser) startsOperator(i int) bool {
	return p.text(i) == "operator" && lexical.Among(p.text(i+1), "== [ + - * / ~/ % < <= << > & | ^ ~")
}

// function reads one whose result type ends at the token typeEnd, and whose name ends at nameEnd.
func (p *parser) function(kind graph.Kind, h header, typeEnd, nameEnd int, name token) {
	id := p.declare(kind, name, h)
	whole := id
	if key := (accessor{p.Current(), name.text}); kind == graph.KindProperty {
		p.Decl(id).PartOf = p.halves[key]
		if p.halves[key] == 0 {
			p.halves[key] = id
		}
		whole = p.halves[key]
	}
	p.Open(syntax.FunctionScope)
	p.Inside(id, func() {
		if typeEnd > p.i {
			p.SetType(whole, p.typ())
		}
		p.i = max(p.i, nameEnd)
		p.typeParameters(!p.class.generic)
		if kind != graph.KindProperty || p.at("(") {
			p.parameters(nil)
		}
		p.sign(id, h)
		if p.at(";") && !h.external {
			p.Decl(id).Flags |= graph.Abstract
		}
		if result := p.declaredBody(); !p.Decl(id).Member {
			p.SetType(whole, result)
		}
	})
	p.Close()
	p.finish(id)
}

func (p *parser) declaredBody() syntax.ExprID {
	if p.accept(";") {
		return 0
	}
	result, arrow := p.body()
	if arrow {
		p.expect(";")
	}
	return result
}

// body reads a function's, and returns the result if it is one expression.
func (p *parser) body() (result syntax.ExprID, arrow bool) {
	if p.acceptAny("async sync") {
		p.accept("*")
	}
	if p.accept("=>") {
		return p.expression(), true
	}
	p.block()
	return 0, false
}

// constructor names the unnamed one after its class.
func (p *parser) constructor(h header) {
	name := p.next()
	if p.accept(".") && !p.accept("new") {
		p.Named(p.name(name))
		name = p.identifier()
	}
	id := p.declare(graph.KindConstructor, name, h)
	p.Open(syntax.FunctionScope)
	p.Inside(id, func() {
		p.parameters(nil)
		p.sign(id, h)
		if p.accept("=") { // a factory that redirects
			target := p.expression()
			p.Call(target, p.end())
		}
		for more := p.accept(":"); more; more = p.accept(",") {
			p.initializer()
		}
		p.declaredBody()
	})
	p.Close()
	p.finish(id)
}

func (p *parser) initializer() {
	if p.isName(p.i) && p.text(p.i+1) == "=" { // the field, even if a parameter has its name
		p.Mark(p.member(p.class.self, p.next()), graph.UseWrite, 0)
		p.i++
	}
	p.withoutLambda()
}

func (p *parser) variables(h header, typed bool) {
	var declared syntax.ExprID
	if typed {
		declared = p.typ()
	}
	for {
		id := p.variable(h, declared)
		if !p.accept(",") {
			p.expect(";")
			p.finish(id)
			return
		}
		h.start = max(p.peek(0).pos, h.start)
	}
}

func (p *parser) variable(h header, declared syntax.ExprID) syntax.DeclID {
	kind := graph.KindVariable
	if h.constant {
		kind = graph.KindConstant
	} else if p.class.id != 0 {
		kind = graph.KindField
	}
	name := p.identifier()
	id := p.declare(kind, name, h)
	var value syntax.ExprID
	if p.accept("=") {
		p.Inside(id, func() { value = p.part(name) })
	}
	p.SetType(id, cmp.Or(declared, value))
	p.Decl(id).Signature = p.FirstLine(min(h.signature, p.end()), p.end())
	p.finish(id)
	return id
}
