package resolve

import (
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
)

// A module is what an import leads to: a file, a scope of files, a folder, a
// namespace or a dependency.
type module struct {
	name   string // as from writes it
	from   *File
	file   *File
	scope  *scope
	symbol *Symbol // stands for it; nil for a folder or a namespace

	namespace bool
}

func (m *module) meaning() meaning {
	if m == nil {
		return meaning{}
	}
	return meaning{symbol: m.symbol, value: value{kind: imported, module: m}}
}

// module returns what a file's import number i leads to, or nil.
func (p *Program) module(f *File, i int) *module {
	if f.modules == nil {
		f.modules = make([]*module, len(f.Modules))
	}
	if f.modules[i] == nil {
		f.modules[i] = p.find(f, f.Modules[i], true)
	}
	return f.modules[i]
}

func (p *Program) find(from *File, name string, external bool) *module {
	at := from.lang.Find(from.Path, name)
	m := &module{name: name, from: from, file: p.byPath[at.File], scope: from.lang.scopes[at.Scope]}
	switch {
	case m.file != nil:
		m.symbol = &m.file.Symbols[0]
	case m.scope != nil:
		m.symbol = &m.scope.lead.Symbols[0]
	case at.Namespace != "" && from.lang.namespaces[at.Namespace] != nil:
		m.name, m.namespace = at.Namespace, true
	case at.External+at.Namespace != "" && external:
		m.symbol = p.External(at.External+at.Namespace, "", "")
	case !at.Folder:
		return nil
	}
	return m
}

// Stray asks [StrayModules] about an import.
func (f *File) Stray(site *syntax.Expr) (alias, remedy string) {
	if modules, ok := f.lang.Modules.(StrayModules); ok {
		return modules.Stray(f.Path, f.Modules[site.X])
	}
	return "", ""
}

// Lookup finds a symbol by its module and its qualified name, as a file would.
// It also reports whether the module is in the repository.
func (p *Program) Lookup(from *File, module string, names []string) (_ *Symbol, inRepository bool) {
	m := p.find(from, module, false).meaning()
	if !m.listable() {
		return nil, false
	}
	for _, name := range names {
		m = p.member(m.value, query{from: from, name: name})
	}
	return m.symbol, true
}

// moduleMember looks up what a module offers under a name.
func (p *Program) moduleMember(m *module, q query) meaning {
	name := q.name
	switch {
	case m.namespace:
		return p.inNamespace(m.name, q)
	case m.scope != nil:
		return p.choose(m.scope.names[name], q)
	case m.file != nil:
		if found := p.export(m.file, q); found.found() {
			return found
		}
		if whole := p.whole(m); whole.found() && !m.file.asking("="+name) {
			defer m.file.answered("=" + name)
			return p.member(whole.value, q)
		}
	case m.symbol != nil:
		return p.externalMember(m.symbol, name)
	}
	if m.from.Rules.Submodules {
		if !strings.HasSuffix(m.name, ".") {
			name = "." + name
		}
		return p.find(m.from, m.name+name, false).meaning()
	}
	return meaning{}
}

// export looks up what a file exports under a name, by itself or by passing on
// another's exports.
func (p *Program) export(f *File, q query) meaning {
	name, space := q.name, q.space
	question := name
	if space == syntax.TypeSpace { // a module may pass on a value of its own name
		question = ":" + name
	}
	if f.asking(question) {
		return meaning{}
	}
	defer f.answered(question)
	var best meaning
	consider := func(m meaning) {
		if !best.found() || m.symbol != nil && (best.symbol == nil || !best.symbol.InSpace(space) && m.symbol.InSpace(space)) {
			best = m
		}
	}
	if f.Exports == nil {
		for _, id := range slices.Backward(f.Top[name]) {
			if f.Bindings[id].Space.Admits(space) {
				consider(p.binding(f, id, q))
			}
		}
	}
	for _, id := range f.Exports[name] {
		consider(p.passedOn(f, id, q))
	}
	if best.found() || name == syntax.DefaultExport || name == syntax.WholeExport {
		return best
	}
	for _, w := range f.Wildcards {
		if w.Passed && !slices.Contains(w.Hidden, name) {
			if from := p.eval(f, w.From); from.listable() {
				consider(p.member(from.value, q))
			}
		}
	}
	return best
}

// whole is the one value that a module stands for, if it does.
func (p *Program) whole(m *module) meaning {
	switch {
	case m.file != nil && m.file.Exports[syntax.WholeExport] != nil:
		return p.export(m.file, query{from: m.from, name: syntax.WholeExport})
	case m.symbol != nil && m.symbol.External():
		return p.externalMember(m.symbol, syntax.DefaultExport)
	}
	return meaning{}
}

// defaultExport falls back on the module itself, as bundlers do.
func (p *Program) defaultExport(m *module) meaning {
	if m != nil && m.file != nil {
		if found := p.export(m.file, query{from: m.from, name: syntax.DefaultExport}); found.found() {
			return found
		}
	}
	return m.meaning()
}
