package resolve

import "example.com/codegraph/indexer/internal/syntax"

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

func (m *module) meaning() Meaning {
	if m == nil {
		return Meaning{}
	}
	return Meaning{Symbol: m.symbol, Value: Value{Kind: Imported, module: m}}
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
	at := from.lang.modules.Find(from.Path, name)
	m := &module{name: name, from: from, file: p.byPath[at.File], scope: from.lang.scopes[at.Scope]}
	switch {
	case m.file != nil:
		m.symbol = &m.file.Symbols[0]
	case m.scope != nil:
		m.symbol = &m.scope.representative.Symbols[0]
	case at.Namespace != "" && from.lang.hasNamespace(at.Namespace):
		m.name, m.namespace = at.Namespace, true
	case at.External+at.Namespace != "" && external:
		m.symbol = p.External(at.External+at.Namespace, "", "")
	case !at.Folder:
		return nil
	}
	return m
}

// Import returns what a file would get by importing a module. Unless external is
// set, that is nothing for a dependency.
func (p *Program) Import(from *File, name string, external bool) Meaning {
	return p.find(from, name, external).meaning()
}

// ImportedAs returns the file that imports an [Imported] value, and the name that it writes.
func (v Value) ImportedAs() (from *File, name string) { return v.module.from, v.module.name }

// Stray asks [StrayModules] about an import.
func (f *File) Stray(site *syntax.Expr) (alias, remedy string) {
	if modules, ok := f.lang.modules.(StrayModules); ok {
		return modules.Stray(f.Path, f.Modules[site.X])
	}
	return "", ""
}

// Lookup finds a symbol by its module and its qualified name, as a file would.
// It also reports whether the module is in the repository.
func (p *Program) Lookup(from *File, module string, names []string) (_ *Symbol, inRepository bool) {
	m := p.Import(from, module, false)
	if !m.listable() {
		return nil, false
	}
	for _, name := range names {
		m = p.member(m.Value, Query{From: from, Name: name})
	}
	return m.Symbol, true
}

// moduleMember looks up what a module offers under a name.
func (p *Program) moduleMember(m *module, q Query) Meaning {
	name := q.Name
	switch {
	case m.namespace:
		return p.inNamespace(m.name, q)
	case m.scope != nil:
		return p.choose(m.scope.names[name], q)
	case m.file != nil:
		if found := p.export(m.file, q); found.Found() {
			return found
		}
		if whole := p.whole(m); whole.Found() {
			if !m.file.beginLookup("=" + name) {
				break
			}
			defer m.file.endLookup("=" + name)
			return p.member(whole.Value, q)
		}
	case m.symbol != nil:
		return p.ExternalMember(m.symbol, name)
	}
	return Meaning{}
}

// whole is the one value that a module stands for, if it does.
func (p *Program) whole(m *module) Meaning {
	switch {
	case m.file != nil && m.file.Exports[syntax.WholeExport] != nil:
		return p.export(m.file, Query{From: m.from, Name: syntax.WholeExport})
	case m.symbol != nil && m.symbol.External():
		return p.ExternalMember(m.symbol, syntax.DefaultExport)
	}
	return Meaning{}
}

// defaultExport falls back on the module itself, as bundlers do.
func (p *Program) defaultExport(m *module) Meaning {
	if m != nil && m.file != nil {
		if found := p.export(m.file, Query{From: m.from, Name: syntax.DefaultExport}); found.Found() {
			return found
		}
	}
	return m.meaning()
}
