package dart

import (
	"cmp"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// expression reads one, with its cascades, and returns its value.
func (p *parser) expression() syntax.ExprID {
	value := p.assignment(p.expression)
	for p.acceptAny(".. ?..") {
		section := p.Op(syntax.Same, value)
		if !p.at("[") {
			section = p.member(section, p.identifier())
		}
		p.assign(p.selectors(section), p.uncascaded)
	}
	return value
}

func (p *parser) uncascaded() syntax.ExprID { return p.assignment(p.uncascaded) }

// withoutLambda reads an expression that a body or an arrow follows.
func (p *parser) withoutLambda() {
	outer := p.noLambda
	p.noLambda = true
	p.expression()
	p.noLambda = outer
}

func (p *parser) assignment(right func() syntax.ExprID) (value syntax.ExprID) {
	p.nested(func() {
		value = p.binary()
		if !p.accept("?") {
			value = p.assign(value, right)
			return
		}
		p.Branch(p.end() - 1)
		then := p.uncascaded()
		p.expect(":")
		value = p.Op(syntax.Same, cmp.Or(then, p.uncascaded()))
	})
	return value
}

func (p *parser) assign(target syntax.ExprID, right func() syntax.ExprID) syntax.ExprID {
	if !p.acceptAny("= ??= += -= *= /= ~/= %= &= |= ^= <<=") {
		return target
	}
	p.Mark(target, graph.UseWrite, 0)
	return p.Op(syntax.Same, cmp.Or(right(), target))
}

// binary needs no precedence, because few operators give a value of a known type.
func (p *parser) binary() syntax.ExprID {
	operand := p.unary()
	value := operand
	for {
		switch {
		case p.accept("is"):
			if negated := p.accept("!"); negated {
				p.typeBefore(true)
			} else {
				p.promote(operand, p.typeBefore(true))
			}
			value = 0
		case p.accept("as"):
			value = p.Op(syntax.Same, p.typeBefore(true))
		case p.accept("??"):
			operand = p.unary()
			value = p.Op(syntax.Same, cmp.Or(value, operand))
		case p.acceptAny("== != < <= > && || + - * / ~/ % << & | ^"):
			for p.touches(p.i) && p.atAny("> =") {
				p.i++
			}
			value, operand = 0, p.unary()
		default:
			return value
		}
	}
}

func (p *parser) unary() (value syntax.ExprID) {
	start := p.i
	for p.atAny("- ! ~ ++ -- throw") || p.at("await") && p.startsExpression(p.i+1) {
		p.i++
	}
	prefixes := p.tokens[start:p.i]
	value = p.selectors(p.primary())
	for i := len(prefixes) - 1; i >= 0; i-- {
		switch prefixes[i].text {
		case "await":
			value = p.Op(syntax.Await, value)
		case "++", "--":
			value = p.Op(syntax.Same, p.Mark(value, graph.UseWrite, 0))
		default:
			value = 0
		}
	}
	return value
}

func (p *parser) primary() syntax.ExprID {
	p.acceptAny("new const")
	switch t := p.peek(0); {
	case t.kind == quoted:
		return p.stringLiteral()
	case t.kind == number:
		return p.numberLiteral()
	case p.startsTest():
		p.testBlock()
	case p.isName(p.i):
		return p.name(p.next())
	case p.atAny("this super"):
		return p.self(p.next())
	case p.acceptAny("true false null assert"), p.at("."): // the last is short for a member of the expected type
	case p.accept("switch"):
		return p.switchExpression()
	case p.accept("#"):
		for p.next(); p.accept("."); {
			p.next()
		}
	case !p.noLambda && p.startsFunction(p.i):
		return p.lambda()
	case p.at("("):
		return p.parenthesized()
	case p.atAny("[ { <"):
		return p.collection()
	default:
		p.Broken = true
	}
	return 0
}

// self reads this or super, which a call makes the name of a constructor.
func (p *parser) self(t token) syntax.ExprID {
	switch class := syntax.ExprID(p.class.id); {
	case class == 0:
		return 0
	case t.text == "this" && p.at("("):
		return p.Site(syntax.This, class, t.pos, t.end)
	case t.text == "this":
		return p.class.self
	case p.at("("):
		return p.Site(syntax.Super, class, t.pos, t.end)
	default:
		return p.Mark(p.Site(syntax.Super, class, t.pos, t.end), graph.UseRead, syntax.Silent)
	}
}

func (p *parser) lambda() (result syntax.ExprID) {
	offered, start := p.offered, p.peek(0).pos
	p.offered = nil
	p.Open(syntax.FunctionScope)
	p.typeParameters(false)
	p.parameters(offered)
	result, _ = p.body()
	p.AddTerm(syntax.Function, start, p.end())
	p.Close()
	return p.Op(syntax.Func, result)
}

func (p *parser) stringLiteral() syntax.ExprID {
	start := p.peek(0).pos
	for p.peek(0).kind == quoted {
		p.i++
		if p.at("${") {
			p.term(syntax.Wrapper, p.peek(0).pos, func() { p.within("${", func() { p.part(token{}) }) })
		}
	}
	p.AddTerm(syntax.String, start, p.end())
	return p.Builtin("String")
}

func (p *parser) numberLiteral() syntax.ExprID {
	if strings.Contains(p.next().text, ".") {
		return p.Builtin("double")
	}
	return p.Builtin("int")
}

// parenthesized reads an expression in parentheses, or a record.
func (p *parser) parenthesized() (record syntax.ExprID) {
	var positional []syntax.ExprID
	p.list("(", func() {
		if name := p.peek(0); p.isName(p.i) && p.text(p.i+1) == ":" {
			p.i += 2
			record = p.Record(record, name.pos, name.end, p.Op(syntax.Same, p.expression()))
		} else {
			positional = append(positional, p.expression())
		}
	})
	if len(positional) == 1 && record == 0 {
		return p.Op(syntax.Same, positional[0])
	}
	return p.Union(p.Tuple(positional), record)
}

func (p *parser) collection() syntax.ExprID {
	types := p.typeArguments()
	if !p.atAny("[ {") {
		p.Broken = true
		return 0
	}
	var first []syntax.ExprID // the first element, or key and value
	var element func()
	element = func() {
		p.nested(func() {
			if p.control(element) {
				return
			}
			spread := p.acceptAny("... ...?")
			p.accept("?")
			parts := []syntax.ExprID{p.expression()}
			if p.accept(":") {
				p.accept("?")
				parts = append(parts, p.expression())
			}
			if first == nil && !spread {
				first = parts
			}
		})
	}
	p.list(p.text(p.i), element)
	if types == nil {
		types = append(first, 0)[:max(len(first), 1)]
	}
	if len(types) == 2 {
		return p.Op2(syntax.Map, types[0], types[1])
	}
	return p.Op(syntax.List, types[0])
}
