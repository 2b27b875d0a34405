package dart

import (
	"cmp"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

func (p *parser) block() { p.scoped(func() { p.within("{", p.statement) }) }

func (p *parser) statement() {
	p.nested(func() {
		switch {
		case p.accept(";"):
		case p.at("{"):
			p.block()
		case p.control(p.statement):
		case p.accept("while"):
			p.scoped(func() {
				p.parenthesized()
				p.statement()
			})
		case p.accept("do"), p.accept("try"), p.accept("finally"):
			p.statement() // what follows "do" reads as a loop with an empty body
		case p.at("catch") || p.at("on") && p.token(p.i-1).text == "}" && lexical.Among(p.text(p.pastType(p.i+1, 0)), "catch {"):
			p.scoped(p.catchClause)
		case p.accept("switch"):
			p.switchStatement()
		case p.isName(p.i) && p.text(p.i+1) == ":":
			p.i += 2
		case p.acceptAny("break continue rethrow"):
			p.dottedName()
			p.expect(";")
		default:
			p.simpleStatement()
		}
	})
}

func (p *parser) simpleStatement() {
	if p.acceptAny("return yield") {
		p.accept("*")
	} else if h, at := p.localHeader(); p.isName(at) && p.startsFunction(at+1) && !p.at("await") {
		p.function(graph.KindFunction, h, at, at+1, p.token(at))
		return
	} else if p.localVariables(0) {
		p.expect(";")
		return
	}
	if open := p.pastType(p.i, 0); p.text(open) == "(" && p.text(p.past(open)) == "=" || p.at("(") && p.text(p.past(p.i)) == "=" {
		p.patternDeclaration(0) // an assignment gives its variables new values too
	} else if !p.at(";") {
		p.scoped(func() { p.expression() })
	}
	p.expect(";")
}

// localHeader passes annotations, and says where a function's name would be.
func (p *parser) localHeader() (h header, name int) {
	if first := p.peek(0); p.at("@") {
		h = header{start: first.pos, flags: p.annotations()}
	} else {
		h = header{start: first.pos, doc: first.doc}
	}
	h.signature = max(p.peek(0).pos, h.start)
	name = p.declaredName()
	if name == 0 || p.startsFunction(p.i+1) {
		name = p.i
	}
	return h, name
}

// startsTypedVariable reports whether a type and a variable's name come next.
func (p *parser) startsTypedVariable() bool {
	at := p.declaredName()
	return at != 0 && !p.at("await") && lexical.Among(p.text(at+1), "= ; , in")
}

// localVariables reads a declaration of some, if one starts here. Those with
// neither a type nor a value hold the given one.
func (p *parser) localVariables(given syntax.ExprID) bool {
	start := p.i
	if p.peek(1).kind == word || p.text(p.i+1) == "(" {
		p.accept("late")
	}
	constant := p.at("const")
	marked := p.acceptAny("var final const")
	var declared syntax.ExprID
	switch {
	case p.startsTypedVariable():
		declared = p.typ()
	case marked && p.isName(p.i) && lexical.Among(p.text(p.i+1), "= ; , in"):
	case marked && !constant:
		p.patternDeclaration(given)
		return true
	default:
		p.i = start
		return false
	}
	for more := true; more; more = p.accept(",") {
		name, value := p.identifier(), given
		if p.accept("=") {
			value = p.part(name)
		}
		p.bind(name, cmp.Or(declared, value))
	}
	return true
}

// patternDeclaration reads the value before the pattern that takes it apart.
func (p *parser) patternDeclaration(value syntax.ExprID) {
	equals := p.past(p.i)
	if !p.atAny("( [ {") {
		equals = p.past(max(p.pastType(p.i, 0), p.pastAngles(p.i, 0)))
	}
	if p.text(equals) != "=" {
		p.pattern(value, true)
		return
	}
	start, limit := p.i, p.limit
	p.i = equals + 1
	p.scoped(func() { value = p.expression() })
	end := p.i
	p.i, p.limit = start, equals
	p.pattern(value, true)
	p.i, p.limit = end, limit
}

// control reads an if or a for, of statements or of a collection's elements.
func (p *parser) control(body func()) bool {
	if p.at("await") && p.text(p.i+1) == "for" {
		p.i++
	}
	if p.accept("for") {
		p.scoped(func() {
			p.loopHeader()
			body()
		})
		return true
	}
	if !p.at("if") {
		return false
	}
	for p.accept("if") {
		p.scoped(func() {
			p.within("(", func() {
				if value := p.expression(); p.accept("case") {
					p.guardedPattern(value)
				}
			})
			body()
		})
		if !p.accept("else") {
			return true
		}
	}
	body()
	return true
}

func (p *parser) loopHeader() {
	p.within("(", func() {
		in := p.i
		for in < p.limit && !lexical.Among(p.text(in), "in ; ,") {
			in = p.past(in)
		}
		if p.text(in) != "in" {
			p.annotations()
			if !p.atAny("; ,") && !p.localVariables(0) {
				p.expression()
			}
			p.acceptAny("; ,")
			return
		}
		start := p.i
		p.i = in + 1
		element := p.Op(syntax.Each, p.expression())
		end := p.i
		p.i = start
		p.annotations()
		if !p.localVariables(element) {
			p.Mark(p.name(p.identifier()), graph.UseWrite, 0)
		}
		p.i = max(p.i, end)
	})
}

func (p *parser) catchClause() {
	var caught syntax.ExprID
	if p.accept("on") {
		caught = p.typ()
	}
	if p.accept("catch") {
		p.parameters([]syntax.ExprID{caught})
	}
	p.block()
}

func (p *parser) switchStatement() {
	subject := p.subject()
	p.Open(syntax.BlockScope)
	p.within("{", func() {
		if !p.atAny("case default") {
			p.statement()
			return
		}
		p.Close()
		p.Open(syntax.BlockScope)
		if p.next().text == "case" {
			p.guardedPattern(subject)
		}
		p.expect(":")
	})
	p.Close()
}
