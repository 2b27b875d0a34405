package dart

import (
	"cmp"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// typ reads a type, and returns a value of it.
func (p *parser) typ() syntax.ExprID { return p.typeBefore(false) }

// typeBefore leaves a last "?" to a conditional expression, if one may follow.
func (p *parser) typeBefore(conditional bool) (value syntax.ExprID) {
	switch {
	case p.startsFunctionType(p.i), p.accept("void"), p.accept("dynamic"):
	case p.at("("):
		value = p.recordType()
	default:
		site := p.name(p.identifier())
		if p.at(".") && p.isName(p.i+1) {
			p.i++
			site = p.member(site, p.next())
		}
		value = p.Apply(p.Named(site), p.typeArguments())
	}
	for {
		if !conditional || !p.startsExpression(p.i+1) || p.startsFunctionType(p.i+1) {
			p.accept("?")
		}
		if !p.startsFunctionType(p.i) {
			return value
		}
		p.i++
		p.scoped(func() {
			p.typeParameters(false)
			p.recordType() // parameters with optional names are written as fields are
		})
		value = p.Op(syntax.Func, value)
	}
}

func (p *parser) recordType() (record syntax.ExprID) {
	var positional []syntax.ExprID
	field := func() (value syntax.ExprID, name token) {
		p.annotations()
		p.accept("required")
		value = p.typ()
		if p.isName(p.i) {
			name = p.next()
		}
		return value, name
	}
	p.list("(", func() {
		if !p.atAny("{ [") {
			value, _ := field()
			positional = append(positional, value)
			return
		}
		p.list(p.text(p.i), func() {
			value, name := field()
			record = p.Record(record, name.pos, name.end, value)
		})
	})
	return p.Union(p.Tuple(positional), record)
}

// angles reads the items between "<" and ">", if they start here.
func (p *parser) angles(item func()) {
	if !p.accept("<") {
		return
	}
	p.nested(func() {
		for item(); p.accept(","); {
			item()
		}
	})
	p.expect(">")
}

func (p *parser) typeArguments() (values []syntax.ExprID) {
	p.angles(func() { values = append(values, p.typ()) })
	return values
}

// typeParameters binds them, and reports whether there are any. If applied, type
// arguments that are written out take their places.
func (p *parser) typeParameters(applied bool) bool {
	n := 0
	p.angles(func() {
		p.annotations()
		name, bound := p.identifier(), syntax.ExprID(0)
		if p.accept("extends") {
			bound = p.typ()
		}
		p.Bind(name.text, syntax.Binding{Value: p.TypeParam(n, applied, bound)})
		n++
	})
	return n > 0
}

// parameters reads and binds a function's. Those without a type take the offered values.
func (p *parser) parameters(offered []syntax.ExprID) {
	p.eachParameter(func() {
		var value syntax.ExprID
		if len(offered) > 0 {
			value, offered = offered[0], offered[1:]
		}
		p.parameter(value)
	})
}

func (p *parser) eachParameter(one func()) {
	p.list("(", func() {
		if p.atAny("{ [") {
			p.list(p.text(p.i), one)
		} else {
			one()
		}
	})
}

func (p *parser) parameter(offered syntax.ExprID) {
	p.annotations()
	for p.atAny("required covariant final var const") && (p.peek(1).kind == word || p.text(p.i+1) == "(") {
		p.i++
	}
	var value syntax.ExprID
	if i := p.pastType(p.i, 0); i > p.i && p.token(i).kind == word {
		value, offered = p.typ(), 0
	}
	var name token
	if owner := p.text(p.i); p.acceptAny("this super") {
		p.expect(".")
		name = p.identifier()
		if owner == "this" { // in the body, the name means the field
			p.Mark(p.member(p.class.self, name), graph.UseWrite, 0)
			name = token{}
		} else {
			p.label(name)
		}
	} else {
		name = p.identifier()
	}
	if p.atAny("( <") {
		p.scoped(func() {
			p.typeParameters(false)
			p.parameters(nil)
		})
		p.accept("?")
		value = p.Op(syntax.Func, value)
	}
	if p.acceptAny("= :") {
		p.expression()
	}
	p.bind(name, cmp.Or(value, offered))
}

// label adds the name of an argument, which sets a field if its parameter is
// written this.name. Only an indexer can tell.
func (p *parser) label(name token) { p.Mark(p.member(0, name), graph.UseWrite, syntax.FieldKey) }
