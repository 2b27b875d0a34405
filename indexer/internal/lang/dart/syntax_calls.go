package dart

import (
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// selectors reads the members, calls and indexes that follow a value.
func (p *parser) selectors(value syntax.ExprID) syntax.ExprID {
	var receiver syntax.ExprID
	var types []syntax.ExprID
	for {
		switch {
		case p.acceptAny(". ?."):
			receiver, types = value, nil
			value = p.selection(value)
		case p.at("("):
			value = p.call(value, receiver, types)
			receiver, types = 0, nil
		case p.at("[") || p.at("?") && p.text(p.i+1) == "[" && p.touches(p.i) && p.touches(p.i+1):
			p.accept("?")
			p.within("[", func() { p.expression() })
			value = p.Op(syntax.Index, p.Op(syntax.Same, value))
		case p.accept("!"):
		case p.acceptAny("++ --"):
			value = p.Op(syntax.Same, p.Mark(value, graph.UseWrite, 0))
		case p.startsTypeArguments():
			types = p.typeArguments()
			value = p.Apply(value, types)
		default:
			return value
		}
	}
}

func (p *parser) selection(receiver syntax.ExprID) syntax.ExprID {
	if p.accept("new") { // the unnamed constructor
		if p.at("(") {
			return receiver
		}
		return p.Op(syntax.Same, p.Mark(receiver, graph.UseValue, 0))
	}
	name := p.identifier()
	site := p.member(receiver, name)
	if lexical.Among(name.text, "first last single firstOrNull lastOrNull") && !p.atAny("( < = ??= += -=") {
		return p.Union(site, p.Op(syntax.Each, receiver))
	}
	return site
}

// startsTypeArguments tells them from a comparison by what follows, as the language does.
func (p *parser) startsTypeArguments() bool {
	end := p.pastAngles(p.i, 0)
	return end > p.i && (end == p.limit || lexical.Among(p.text(end), "( . , ; : == != .."))
}

// call reads arguments, and returns the result.
func (p *parser) call(callee, receiver syntax.ExprID, types []syntax.ExprID) syntax.ExprID {
	name := p.NameOf(&p.Exprs[p.Head(callee)])
	p.AddTerm(syntax.Arguments, p.peek(0).pos, p.token(p.past(p.i)-1).end)
	p.list("(", func() {
		var label token
		if p.isName(p.i) && p.text(p.i+1) == ":" {
			label = p.next()
			p.label(label)
			p.i++
		}
		if p.startsFunction(p.i) {
			p.offered = p.callbackParameters(name, label.text, receiver, types)
		}
		p.part(label)
	})
	result := p.Call(callee, p.end())
	if len(types) == 1 && lexical.Among(name, "read watch of") && receiver != 0 { // a provider hands out what it is asked for
		return p.Op(syntax.Same, types[0])
	}
	return result
}

// callbackParameters knows what the core library and bloc pass to a function literal.
func (p *parser) callbackParameters(callee, label string, receiver syntax.ExprID, types []syntax.ExprID) []syntax.ExprID {
	switch {
	case label == "" && lexical.Among(callee, "any every expand firstWhere forEach indexWhere lastWhere listen map removeWhere singleWhere takeWhile where"):
		return []syntax.ExprID{p.Op(syntax.Each, receiver)}
	case callee == "on" && len(types) == 1, callee == "blocTest" && len(types) == 2 && lexical.Among(label, "act verify"):
		return types[:1]
	case len(types) == 2 && lexical.Among(callee, "BlocBuilder BlocConsumer BlocListener") && lexical.Among(label, "builder listener"):
		return []syntax.ExprID{0, types[1]}
	}
	return nil
}

// startsTest reports whether a call such as test('title', …) comes next.
func (p *parser) startsTest() bool {
	if p.Flags&graph.TestFile == 0 || !p.atAny("group test testWidgets blocTest testGoldens goldenTest patrolTest") {
		return false
	}
	open := p.pastAngles(p.i+1, 0)
	return p.text(open) == "(" && p.token(open).closer > open+2
}

// testBlock names a test after its title, or the expression that gives it one.
func (p *parser) testBlock() {
	callee, open := p.next(), p.pastAngles(p.i, 0)
	var title strings.Builder
	first, end := p.token(open+1), open+1
	for ; end < p.past(open)-1 && p.text(end) != ","; end = p.past(end) {
		t := p.token(end)
		text := p.Text[t.pos:p.token(p.past(end)-1).end]
		if t.kind == quoted {
			text = literalText(text, p.token(end-1).kind != symbol || end == open+1, p.text(end+1) != "${")
		}
		title.WriteString(text)
	}
	name := strings.Join(strings.Fields(title.String()), " ")
	d := syntax.Decl{
		Name: name, Qualified: name, Kind: graph.KindTest, Pos: max(first.pos, callee.pos), Start: callee.pos,
		Signature: p.Signature(callee.pos, p.token(end-1).end) + ")",
	}
	if callee.text != "group" {
		d.Flags = graph.Test
	}
	id := p.Declare(d)
	p.Inside(id, func() {
		site := p.name(callee)
		p.call(site, 0, p.typeArguments())
	})
	p.finish(id)
}

// literalText strips the quotes from a stretch of a string that has them at its start or its end.
func literalText(text string, opens, closes bool) string {
	if opens {
		text = strings.TrimPrefix(text, "r")
		text = strings.TrimLeft(text, text[:min(1, len(text))])
	}
	if closes && text != "" {
		text = text[:len(text)-1]
		if strings.HasSuffix(text, "''") || strings.HasSuffix(text, `""`) {
			text = text[:len(text)-2]
		}
	}
	return strings.NewReplacer(`\'`, `'`, `\"`, `"`, `\\`, `\`, `\$`, `$`).Replace(text)
}
