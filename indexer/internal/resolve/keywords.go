package resolve

import (
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// keyword finds the field that a keyword argument names. It names one only
// where a library writes the constructor from the class's fields.
func (p *Program) keyword(f *File, e *syntax.Expr) meaning {
	call := &f.Exprs[e.X]
	class := p.eval(f, call.X).value
	if class.kind != named || class.symbol.Kind != graph.KindClass || class.symbol.File == nil {
		return meaning{}
	}
	if takes, _ := p.takesFields(class.symbol, maxNesting); !takes || call.Y != 0 && !p.isFieldKeywords(f, call.Y) {
		return meaning{}
	}
	if m := p.member(instanceOf(class), queryAt(f, e)); m.symbol != nil && m.symbol.Kind == graph.KindField && !m.symbol.Implied {
		return m
	}
	return meaning{}
}

// takesFields reports whether a class's constructor is made from its fields. It
// is settled by the nearest class that has a constructor of either sort.
func (p *Program) takesFields(class *Symbol, depth int) (takes, settled bool) {
	if len(class.constructors) > 0 || depth == 0 {
		return false, true
	}
	for id := class.Decorators; id != 0; id = class.File.Exprs[id].Y {
		if p.isFieldKeywords(class.File, class.File.Exprs[id].X) {
			return true, true
		}
	}
	for i, base := range p.basesOf(class) {
		if base.symbol != nil && base.symbol.File != nil {
			if takes, settled = p.takesFields(base.symbol, depth-1); settled {
				return takes, true
			}
		} else if at := class.supers[i]; p.isFieldKeywords(at.file, at.file.Head(at.id)) {
			return true, true
		}
	}
	return false, false
}

// isFieldKeywords reports whether a site names one of [Rules.FieldKeywords], in any
// module of its package.
func (p *Program) isFieldKeywords(f *File, site syntax.ExprID) bool {
	s := p.eval(f, site).symbol
	if s == nil || !s.External() {
		return false
	}
	top, _, _ := strings.Cut(s.Package, ".")
	return strings.Contains(" "+f.Rules.FieldKeywords+" ", " "+top+"."+s.Name+" ")
}
