package dart

import (
	"cmp"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// A class is any declaration with members.
type class struct {
	id      syntax.DeclID
	self    syntax.ExprID // the value of this
	on      syntax.ExprID // the type that an extension adds to
	generic bool
}

// A header is what comes before a declaration's type or keyword.
type header struct {
	start     int32 // of its annotations
	signature int32 // after them
	doc       string
	flags     graph.SymbolFlags
	constant  bool
	external  bool
}

func (p *parser) header() header {
	first := p.peek(0)
	h := header{start: first.pos, flags: p.annotations()}
	h.signature, h.doc = max(p.peek(0).pos, h.start), cmp.Or(first.doc, p.peek(0).doc)
	for p.atAny("abstract base const covariant external factory final interface late sealed static var") && p.modifies() ||
		p.at("mixin") && p.text(p.i+1) == "class" {
		switch p.next().text {
		case "abstract", "sealed":
			h.flags |= graph.Abstract
		case "static":
			h.flags |= graph.Static
		case "const":
			h.constant = true
		case "external", "factory":
			h.external = true
		}
	}
	return h
}

// modifies tells a modifier from a function or variable that bears its name.
func (p *parser) modifies() bool {
	return p.peek(1).kind == word || p.text(p.i+1) == "(" && (!p.isName(p.i) || p.isName(p.pastType(p.i+1, 0)) && !p.startsFunction(p.i+1))
}

// annotations records their uses, and returns the flag of what they stand before.
func (p *parser) annotations() (flags graph.SymbolFlags) {
	for p.accept("@") {
		name := p.identifier()
		if !lexical.Among(name.text, "override deprecated Deprecated pragma") {
			flags = graph.Decorated
		}
		site := p.name(name)
		for p.atAny(". <") {
			if p.accept(".") {
				site = p.member(site, p.identifier())
			} else {
				site = p.Apply(site, p.typeArguments())
			}
		}
		if p.at("(") && p.touches(p.i) { // after a space, it is a record type
			p.call(site, 0, nil)
		}
		p.AddTerm(syntax.Annotation, name.pos, p.end())
	}
	return flags
}

// declare adds a declaration, which [parser.finish] completes.
func (p *parser) declare(kind graph.Kind, name token, h header) syntax.DeclID {
	d := syntax.Decl{
		Name: name.text, Kind: kind, Flags: h.flags, Doc: syntax.CommentText(h.doc),
		Pos: name.pos, Start: min(h.start, name.pos), End: name.end,
		Member: p.class.id != 0 && p.Current() == p.class.id,
	}
	if (d.Member || p.Current() == 0) && !strings.HasPrefix(name.text, "_") {
		d.Flags |= graph.Exported
	}
	if d.Member && p.class.on != 0 && h.flags&graph.Static == 0 {
		d.AlsoIn, d.Sealed = p.class.on, true
	}
	id := p.Declare(d)
	switch {
	case d.Member:
	case p.Current() != 0:
		p.Bind(name.text, syntax.Binding{Decl: id, From: name.pos})
	default:
		p.Hoist(name.text, syntax.Binding{Decl: id})
		if d.Flags&graph.Exported != 0 {
			p.Export(name.text, p.Declared(id))
		}
	}
	return id
}

// sign takes all since the header's annotations as a declaration's signature.
func (p *parser) sign(id syntax.DeclID, h header) {
	p.Decl(id).Signature = p.Signature(h.signature, p.end())
}

func (p *parser) finish(id syntax.DeclID) { p.Decl(id).End = max(p.end(), p.Decl(id).End) }

func (p *parser) topLevel() {
	clear(p.locals)
	h := p.header()
	switch named := p.isName(p.i + 1); {
	case p.directive(h):
	case p.accept("class"):
		p.typeDeclaration(graph.KindClass, h)
	case p.accept("enum"):
		p.typeDeclaration(graph.KindEnum, h)
	case named && p.accept("mixin"):
		p.typeDeclaration(graph.KindInterface, h)
	case p.at("extension") && p.text(p.i+1) == "type" && !lexical.Among(p.text(p.i+2), "on <"):
		p.i += 2
		p.typeDeclaration(graph.KindClass, h)
	case p.at("extension") && (named || p.text(p.i+1) == "<"):
		p.extension(h)
	case p.accept("typedef"):
		p.typedef(h)
	default:
		p.memberDeclaration(h)
	}
}

func (p *parser) typeDeclaration(kind graph.Kind, h header) {
	p.accept("const")
	id := p.declare(kind, p.identifier(), h)
	p.inClass(id, func() {
		p.class.generic = p.typeParameters(true)
		if p.atAny("( .") {
			p.primaryConstructor()
		}
		for p.atAny("extends = with on implements") {
			use := graph.UseExtends
			if lexical.Among(p.next().text, "with implements") {
				use = graph.UseImplements
			}
			for more := true; more; more = p.accept(",") {
				p.AddBase(id, p.typ(), use)
			}
		}
		p.sign(id, h)
		p.classBody(kind == graph.KindEnum)
	})
}

func (p *parser) inClass(id syntax.DeclID, read func()) {
	p.class = class{id: id, self: p.Op(syntax.Instance, p.Declared(id))}
	p.Inside(id, func() { p.scoped(read) })
	p.class = class{}
	p.finish(id)
}

func (p *parser) classBody(constants bool) {
	if p.accept(";") {
		return
	}
	p.within("{", func() {
		clear(p.locals)
		switch {
		case p.accept(";"):
			constants = false
		case constants:
			p.enumConstant()
		default:
			p.memberDeclaration(p.header())
		}
	})
}

// primaryConstructor reads the fields in the header of an extension type.
func (p *parser) primaryConstructor() {
	if p.accept(".") {
		h := header{start: p.peek(0).pos, signature: p.peek(0).pos}
		p.sign(p.declare(graph.KindConstructor, p.identifier(), h), h)
	}
	p.eachParameter(func() {
		p.accept("required")
		h := p.header()
		if p.declaredName() == 0 {
			p.parameter(0)
			return
		}
		value := p.typ()
		p.variable(h, value)
	})
}

func (p *parser) enumConstant() {
	h := p.header()
	if !p.isName(p.i) {
		return
	}
	h.flags |= graph.Static
	id := p.declare(graph.KindConstant, p.next(), h)
	p.SetType(id, p.class.self)
	p.Inside(id, func() { p.selectors(p.Op(syntax.Same, p.Declared(p.class.id))) })
	p.sign(id, h)
	p.finish(id)
	p.accept(",")
}

// extension declares one without a name after the type that it is on.
func (p *parser) extension(h header) {
	name := p.next()
	if p.atAny("on <") {
		name.text = "extension on " + p.text(p.pastAngles(p.i, 0)+1)
	} else {
		name = p.next()
	}
	id := p.declare(graph.KindModule, name, h)
	p.inClass(id, func() {
		p.class.generic = p.typeParameters(true)
		p.expect("on")
		p.class.on = p.typ()
		p.class.self = p.Op(syntax.Same, p.class.on)
		p.AddBase(id, p.class.self, graph.UseType) // for its members; with no site, it is no relation
		p.sign(id, h)
		p.classBody(false)
	})
}

func (p *parser) typedef(h header) {
	at := max(p.declaredName(), p.i)
	if !p.isName(at) {
		return
	}
	id := p.declare(graph.KindType, p.token(at), h)
	p.Decl(id).Alias = true
	p.scoped(func() {
		var result syntax.ExprID
		if at > p.i {
			result = p.typ()
		}
		p.next()
		p.typeParameters(true)
		if p.accept("=") {
			p.SetType(id, p.typ())
		} else {
			p.parameters(nil)
			p.SetType(id, p.Op(syntax.Func, result))
		}
	})
	p.sign(id, h)
	p.expect(";")
	p.finish(id)
}
