package dart

import (
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// directive reads an import, an export, a part or a library's name, if one starts here.
func (p *parser) directive(h header) bool {
	switch uri := p.peek(1).kind == quoted; {
	case p.atAny("import export") && uri:
		p.importOrExport(p.next().text == "export")
	case p.at("part") && uri:
		p.i++
		p.Wildcards = append(p.Wildcards, syntax.Wildcard{From: p.uri(), Passed: true})
	case p.at("part") && p.text(p.i+1) == "of":
		p.i += 2
		if p.peek(0).kind == quoted {
			p.uri()
		}
		p.dottedName()
	case p.at("library") && (p.isName(p.i+1) || p.text(p.i+1) == ";"):
		p.i++
		p.dottedName()
		p.Decl(0).Doc = syntax.CommentText(h.doc)
	default:
		return false
	}
	p.expect(";")
	return true
}

func (p *parser) dottedName() {
	for p.isName(p.i) || p.at(".") {
		p.i++
	}
}

func unquote(literal string) string { return strings.Trim(strings.TrimPrefix(literal, "r"), `'"`) }

func (p *parser) uri() syntax.ExprID {
	start, uri := p.peek(0).pos, ""
	for p.peek(0).kind == quoted {
		uri += unquote(p.next().text)
	}
	return p.Import(uri, start, p.end())
}

func (p *parser) importOrExport(exported bool) {
	library := p.uri()
	for p.at("if") && p.token(p.past(p.i+1)).kind == quoted { // another library, for some platforms
		p.i = p.past(p.i + 1)
		p.uri()
	}
	p.accept("deferred")
	prefixed := p.accept("as")
	if prefixed {
		prefix := p.identifier().text
		shared := p.prefixes[prefix] != 0
		p.prefixes[prefix] = p.Union(p.prefixes[prefix], library)
		if shared && p.Bound(prefix) != nil {
			p.Bound(prefix).Value = p.prefixes[prefix]
		} else {
			p.Bind(prefix, syntax.Binding{Value: library, Alias: true})
		}
	}
	shown, hidden := p.combinators(library)
	if len(shown) == 0 && !prefixed {
		p.Wildcards = append(p.Wildcards, syntax.Wildcard{From: library, Visible: !exported, Passed: exported, Hidden: hidden})
	}
	for _, site := range shown {
		if name := p.NameOf(&p.Exprs[site]); exported {
			p.Export(name, site)
		} else if !prefixed {
			p.Bind(name, syntax.Binding{Value: site, Alias: true})
		}
	}
}

func (p *parser) combinators(library syntax.ExprID) (shown []syntax.ExprID, hidden []string) {
	for p.atAny("show hide") {
		show := p.next().text == "show"
		for more := true; more; more = p.accept(",") {
			name := p.identifier()
			if site := p.Mark(p.member(library, name), graph.UseImport, 0); show {
				shown = append(shown, site)
			} else {
				hidden = append(hidden, name.text)
			}
		}
	}
	return shown, hidden
}
