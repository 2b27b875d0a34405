package link

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/precise/scipread"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
)

// outlineRules serve every language that has an index and no parser.
var outlineRules = resolve.Rules{
	Modules:    resolve.ByNamespace,
	Dependency: func(pkg, namespace string) string { return cmp.Or(resolve.DottedNamespace(pkg, namespace), pkg) },
}

// An outliner stands in for the parser of a language that has none. It makes
// declarations and sites of a document, and reads only brackets and indentation.
type outliner struct {
	*syntax.Builder
	index    *scipread.Index
	declared map[int32]syntax.DeclID // by SCIP symbol
	symbols  map[syntax.DeclID]int32 // and back
}

func outline(f *file, index *scipread.Index) *syntax.File {
	o := &outliner{syntax.NewBuilder(f.Text), index, map[int32]syntax.DeclID{}, map[syntax.DeclID]int32{}}
	if language.Named("").IsTestFile(f.Path) {
		o.Flags = graph.TestFile
	}
	byName := map[string]syntax.DeclID{}
	for _, definition := range f.document.Definitions {
		id := o.declare(definition, byName)
		for _, at := range f.at(definition.Start) {
			if at.Definition {
				o.bind(id, at.Symbol)
			}
		}
	}
	o.sealOverloads()
	var last scipread.Occurrence
	for _, at := range f.document.Occurrences {
		repeated := at.Start == last.Start && at.End == last.End
		local := scipread.IsLocal(index.Symbols[at.Symbol]) && o.declared[at.Symbol] == 0
		if !repeated && !local && at.End > at.Start {
			last = at
			if !at.Definition {
				o.site(at)
			}
		}
	}
	return o.Finish()
}

func (o *outliner) declare(from scipread.Definition, byName map[string]syntax.DeclID) syntax.DeclID {
	d := syntax.Decl{
		Name: o.Text[from.Start:from.End], Kind: from.Kind, Doc: from.Doc,
		Pos: from.Start, Start: from.From, End: from.To, Parent: byName[from.Owner],
	}
	line := lineStart(o.Text, d.Pos)
	if d.End == 0 {
		d.Start, d.End = d.Pos, from.End
		if d.Kind.Callable() || d.Kind.IsType() || d.Kind == graph.KindModule {
			d.End = blockEnd(o.Text, line)
		}
	}
	o.Spend(int(d.End - line))
	d.Signature = strings.TrimSpace(o.FirstLine(line, int32(len(o.Text))))
	if from.Owner != "" {
		d.Qualified, d.Member = from.Owner+"."+d.Name, d.Parent != 0
	} else {
		d.Parent = o.around(d.Pos)
	}
	if o.Flags&graph.TestFile != 0 && d.Kind.Callable() && strings.HasPrefix(strings.ToLower(d.Name), "test") {
		d.Flags |= graph.Test
	}
	id := o.Declare(d)
	byName[o.Decl(id).Qualified] = id
	return id
}

// bind makes a second definition of one symbol a part of the first.
func (o *outliner) bind(id syntax.DeclID, symbol int32) {
	if first := o.declared[symbol]; first != 0 && first != id {
		o.Decl(id).PartOf = first
		return
	}
	if !scipread.IsLocal(o.index.Symbols[symbol]) {
		o.Decl(id).Flags |= graph.Exported
	}
	o.declared[symbol] = id
	if _, named := o.symbols[id]; !named || strings.HasSuffix(o.index.Symbols[symbol], "#") {
		o.symbols[id] = symbol
	}
}

// sealOverloads leaves it to the indexer to say which of several namesakes overrides what.
func (o *outliner) sealOverloads() {
	count := map[string]int{}
	for i := range o.Decls {
		count[o.Decls[i].Qualified]++
	}
	for i := range o.Decls {
		o.Decls[i].Sealed = count[o.Decls[i].Qualified] > 1
	}
}

// around returns the innermost declaration whose extent holds an offset.
func (o *outliner) around(offset int32) syntax.DeclID {
	after, _ := slices.BinarySearchFunc(o.Decls[1:], offset, func(d syntax.Decl, offset int32) int { return cmp.Compare(d.Pos, offset) })
	id := syntax.DeclID(after)
	for id != 0 && o.Decls[id].End <= offset {
		id = o.Decls[id].Parent
	}
	return id
}

func (o *outliner) site(at scipread.Occurrence) {
	id, in := o.Name(at.Start, at.End), o.around(at.Start)
	for in != 0 && !o.Decls[in].Kind.IsType() && !o.Decls[in].Kind.Callable() {
		in = o.Decls[in].Parent
	}
	header := o.Decls[in].Kind.IsType() && !strings.ContainsAny(o.Text[o.Decls[in].Pos:at.Start], "{=")
	arguments := pastBrackets(o.Text, pastBrackets(o.Text, int(at.End), '<', '>'), '[', ']')
	end := pastBrackets(o.Text, arguments, '(', ')')
	start := lineStart(o.Text, at.Start)
	o.Spend((end - int(start)) / 16) // scanning a byte costs far less than a step
	line := strings.TrimSpace(o.Text[start:at.Start])
	switch {
	case at.Use == graph.UseImport || line == "import" || strings.HasPrefix(line, "import "):
		o.Mark(id, graph.UseImport, 0)
	case header && states(o.index, o.symbols[in], at.Symbol):
		o.AddBase(in, id, graph.UseExtends)
	case end > arguments:
		o.Call(id, int32(end))
	default:
		o.Mark(id, at.Use, 0)
	}
}

func states(index *scipread.Index, below, above int32) bool {
	_, found := slices.BinarySearchFunc(index.Implements, [2]int32{below, above}, func(a, b [2]int32) int { return slices.Compare(a[:], b[:]) })
	return found
}

func lineStart(text string, offset int32) int32 {
	return int32(strings.LastIndexByte(text[:offset], '\n') + 1)
}

// blockEnd guesses where a declaration ends from the start of its line: after
// the lines that are indented further, and the one that closes them.
func blockEnd(text string, start int32) (end int32) {
	at, depth := start, -1
	for line := range strings.Lines(text[start:]) {
		code := strings.TrimLeft(line, " \t")
		indent := len(line) - len(code)
		code, at = strings.TrimSpace(code), at+int32(len(line))
		switch {
		case code == "":
		case depth < 0:
			depth, end = indent, at
		case indent > depth, indent == depth && strings.ContainsAny(code[:1], "{)"):
			end = at
		case indent == depth && (code[0] == '}' || strings.TrimRight(strings.Fields(code)[0], ",;.)") == "end"):
			return at
		default:
			return end
		}
	}
	return end
}

// outlined returns what the indexers relate in the files that have no parser.
func (l *linker) outlined() (relations []resolve.Relation) {
	for i, result := range l.results {
		if result.Index == nil {
			continue
		}
		for _, pair := range result.Index.Implements {
			own := l.indexed[i][pair[0]].symbols
			if len(own) != 1 || own[0].File == nil || own[0].File.Rules != &outlineRules || own[0].File.Unit != i+1 {
				continue
			}
			below, above := own[0], l.sole(own[0].File, l.indexed[i][pair[1]])
			// A pair stated both ways has no direction. Its types still relate their members by name.
			if above == nil || below.Kind.IsType() != above.Kind.IsType() || states(result.Index, pair[1], pair[0]) {
				continue
			}
			kind := graph.Overrides
			if resolve.Implements(below.Kind, above.Kind) {
				kind = graph.Implements
			} else if below.Kind.IsType() {
				kind = graph.Extends
			}
			relations = append(relations, resolve.Relation{From: below, To: above, Kind: kind, Direct: true})
		}
	}
	return relations
}
