package resolve

import "example.com/codegraph/indexer/internal/syntax"

// SweptModules can import files by a pattern.
type SweptModules interface {
	// Sweep returns the paths of the files that a pattern in from imports.
	Sweep(from string, sweep *syntax.Sweep) []string
}

// Swept returns the symbols of the parsed files that one of a file's patterns imports.
func (p *Program) Swept(f *File, sweep *syntax.Sweep) (files []*Symbol) {
	modules, ok := f.lang.modules.(SweptModules)
	if !ok {
		return nil
	}
	for _, path := range modules.Sweep(f.Path, sweep) {
		if found := p.byPath[path]; found != nil {
			files = append(files, &found.Symbols[0])
		}
	}
	return files
}
