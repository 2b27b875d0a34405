package dart

import (
	"cmp"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/language/lexical"
)

// subject reads the value that a switch looks at.
func (p *parser) subject() (value syntax.ExprID) {
	p.within("(", func() { value = p.expression() })
	return value
}

func (p *parser) switchExpression() (first syntax.ExprID) {
	subject := p.subject()
	p.list("{", func() {
		p.scoped(func() {
			p.guardedPattern(subject)
			p.expect("=>")
			first = cmp.Or(first, p.expression())
		})
	})
	return p.Op(syntax.Same, first)
}

func (p *parser) guardedPattern(value syntax.ExprID) {
	p.pattern(value, false)
	if p.accept("when") {
		p.withoutLambda()
	}
}

// promote gives a local variable the type that it was tested for, from here to
// the end of the scope.
func (p *parser) promote(tested, to syntax.ExprID) {
	if e := &p.Exprs[tested]; e.Op == syntax.Name && to != 0 && p.locals[p.NameOf(e)] {
		p.bind(token{text: p.NameOf(e), end: p.end()}, to)
	}
}

// pattern binds the variables that take a value apart. In a declaration, a bare
// name is a variable, and elsewhere a constant.
func (p *parser) pattern(value syntax.ExprID, declares bool) {
	for more := true; more; more = p.acceptAny("|| &&") {
		p.simplePattern(value, declares)
		for p.atAny("? !") {
			p.i++
		}
		if p.accept("as") {
			p.typ()
		}
	}
}

func (p *parser) simplePattern(value syntax.ExprID, declares bool) {
	declares = p.acceptAny("var final") || declares
	typeEnd := p.pastType(p.i, 0)
	switch {
	case typeEnd > p.i && p.isName(typeEnd) && !lexical.Among(p.text(typeEnd), "when as"):
		declared := p.typ()
		p.promote(value, declared)
		p.bind(p.identifier(), declared)
	case p.at("("):
		p.fieldPatterns(value, declares)
	case p.isName(p.i) && p.text(typeEnd) == "(":
		object := p.typ()
		p.promote(value, object)
		p.fieldPatterns(object, declares)
	case lexical.Among(p.text(p.pastAngles(p.i, 0)), "[ {"):
		p.typeArguments()
		p.elementPatterns(value, declares)
	case p.at("_") || declares && p.isName(p.i):
		p.bind(p.next(), value)
	default:
		if p.acceptAny("== != < <= >") {
			p.accept("=")
		}
		outer := p.noLambda
		p.noLambda = true
		for p.unary(); p.acceptAny("+ - * / ~/ % << & | ^"); {
			p.unary()
		}
		p.noLambda = outer
	}
}

func (p *parser) fieldPatterns(whole syntax.ExprID, declares bool) {
	n := 0
	p.list("(", func() {
		var part syntax.ExprID
		switch {
		case p.accept(":"): // the variable is named after the field
			at := p.i
			if p.atAny("var final") {
				at++
			}
			if end := p.pastType(at, 0); p.isName(end) && p.text(end) != "as" {
				at = end
			}
			part = p.member(whole, p.token(at))
		case p.isName(p.i) && p.text(p.i+1) == ":":
			part = p.member(whole, p.next())
			p.i++
		case whole != 0:
			part = p.Op2(syntax.Nth, whole, syntax.ExprID(n))
			n++
		}
		p.pattern(part, declares)
	})
}

func (p *parser) elementPatterns(whole syntax.ExprID, declares bool) {
	isMap, element := p.at("{"), p.Op(syntax.Index, whole)
	p.list(p.text(p.i), func() {
		if p.accept("...") {
			if p.i < p.limit && !p.at(",") {
				p.pattern(p.Op(syntax.Same, whole), declares)
			}
			return
		}
		if isMap {
			p.expression()
			p.expect(":")
		}
		p.pattern(element, declares)
	})
}
