// Package scipread streams a SCIP file into the little that linking needs, in
// one canonical form: byte offsets, paths from the repository's root, and
// symbols without versions.
package scipread

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/scip-code/scip/bindings/go/scip"

	"example.com/codegraph/indexer/internal/position"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
)

// An Index is one indexer's result. Equal results have equal values, whatever
// the order in which the indexer wrote them.
type Index struct {
	Symbols    []string    // canonical and sorted
	Documents  []Document  // by path
	Implements [][2]int32  // pairs of places in Symbols, sorted
	Signatures []Signature // sorted
	Parts      []repo.Sum  `json:",omitzero"` // the sorted keys of the parts that it holds, if its unit is divided
	// Common has a file of each part on which, as only the indexer can see, all others may depend.
	Common []string `json:",omitzero"`
}

// A Document is the occurrences in one file, by position.
type Document struct {
	Path        string
	Occurrences []Occurrence
	Faulty      bool `json:",omitzero"` // the compiler found errors in it

	// Only an [Importer] sets these.
	Language    string
	Stale       bool         // it was made from other text, and so has no occurrences
	Definitions []Definition // by position, if cg has no parser for the file
}

// An Occurrence is a name in the text, and its symbol.
type Occurrence struct {
	Start, End int32
	Symbol     int32 // its place in [Index.Symbols]
	Definition bool
	Mixed      bool      `json:",omitzero"` // it names a value of one of several types, and the indexer names the members of only one
	Use        graph.Use // an import or a write, if the indexer tells
}

// Read reads the SCIP file at name, whose paths start at the folder base.
// Each document passes through mend. Those that are not text files of the tree are dropped.
func Read(name, base string, tree *repo.Tree, mend func(*scip.Document)) (*Index, error) {
	r := newReader(tree)
	r.base = base
	err := r.stream(context.Background(), name, func(ctx context.Context, d *scip.Document) error {
		mend(d)
		return r.document(ctx, d)
	})
	if err == nil {
		err = r.replaceSignatures(name + SignaturesSuffix)
	}
	if err != nil {
		return nil, err
	}
	return r.finish(), nil
}

func newReader(tree *repo.Tree) *reader {
	return &reader{tree: tree, canonical: map[string]int32{}, documents: map[string][]Occurrence{}, signatures: map[string][]string{}, faulty: map[string]bool{}}
}

// stream hands each document of a SCIP file to visit.
func (r *reader) stream(ctx context.Context, name string, visit func(context.Context, *scip.Document) error) error {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return errors.New("not a SCIP index: it is no regular file")
	}
	file, err := os.Open(name)
	if err != nil {
		return fmt.Errorf("no index was written: %w", err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if err := checkFraming(file, info.Size()); err != nil {
		return fmt.Errorf("not a SCIP index: %w", err)
	}
	r.tool, r.raw = nil, map[string]int32{}
	visitor := scip.IndexVisitor{VisitMetadata: r.metadata, VisitExternalSymbol: r.external}
	visitor.VisitDocument = func(ctx context.Context, d *scip.Document) error {
		if r.tool == nil {
			return errors.New("a document comes before the metadata")
		}
		return visit(ctx, d)
	}
	if err := visitor.ParseStreaming(ctx, bufio.NewReaderSize(file, 1<<16)); err != nil {
		return fmt.Errorf("not a SCIP index: %w", err)
	}
	if r.tool == nil {
		return errors.New("not a SCIP index: it has no metadata")
	}
	return nil
}

type reader struct {
	base, project  string
	tree           *repo.Tree
	tool           *quirks
	raw, canonical map[string]int32
	symbols        []string
	documents      map[string][]Occurrence
	faulty         map[string]bool
	implements     [][2]int32
	signatures     map[string][]string // by canonical symbol
}

func (r *reader) metadata(_ context.Context, m *scip.Metadata) error {
	r.tool, r.project = quirksOf(m.GetToolInfo().GetName()), m.GetProjectRoot()
	return nil
}

func (r *reader) document(ctx context.Context, d *scip.Document) error {
	file := r.tree.File(path.Join(r.base, strings.ReplaceAll(d.RelativePath, `\`, "/")))
	if !file.HasText() {
		return nil
	}
	table, unit := position.New(file.Text), r.tool.unitOf(d)
	if r.tool.lineSeparators {
		table.BreakAtSeparators()
	}
	found := slices.Grow(r.documents[file.Path], len(d.Occurrences))
	for _, o := range d.Occurrences {
		if r.tool.diagnoses && len(o.Diagnostics) > 0 {
			r.faulty[file.Path] = true
		}
		span, ok := o.SourceRange()
		if !ok || o.Symbol == "" {
			continue
		}
		start, startOK := table.Offset(span.Start.Line, span.Start.Character, unit)
		end, endOK := table.Offset(span.End.Line, span.End.Character, unit)
		if startOK && endOK && start <= end {
			p := placed{Occurrence: o}
			found = append(found, Occurrence{Start: start, End: end, Symbol: r.intern(o.Symbol), Definition: p.defines(), Mixed: p.isMixed(), Use: p.use()})
		}
	}
	r.documents[file.Path] = found
	for _, info := range d.Symbols {
		_ = r.information(ctx, info) // it cannot fail
	}
	return nil
}

func (r *reader) information(_ context.Context, info *scip.SymbolInformation) error {
	for _, relationship := range info.Relationships {
		if relationship.IsImplementation && r.tool != nil && !IsLocal(info.Symbol) && !IsLocal(relationship.Symbol) {
			r.implements = append(r.implements, [2]int32{r.intern(info.Symbol), r.intern(relationship.Symbol)})
		}
	}
	return nil
}

func (r *reader) intern(symbol string) int32 {
	id, ok := r.raw[symbol]
	if ok {
		return id
	}
	name := r.tool.canonical(symbol)
	id, ok = r.canonical[name]
	if !ok {
		id = int32(len(r.symbols))
		r.symbols, r.canonical[name] = append(r.symbols, name), id
	}
	r.raw[symbol] = id
	return id
}

// finish sorts everything, and numbers the symbols in their sorted order.
func (r *reader) finish() *Index {
	index := &Index{Symbols: slices.Sorted(slices.Values(r.symbols))}
	number := make([]int32, len(r.symbols))
	for i, name := range index.Symbols {
		number[r.canonical[name]] = int32(i)
	}
	for name, found := range r.documents {
		for i := range found {
			found[i].Symbol = number[found[i].Symbol]
		}
		slices.SortFunc(found, compareOccurrences)
		index.Documents = append(index.Documents, Document{Path: name, Occurrences: slices.Compact(found), Faulty: r.faulty[name]})
	}
	slices.SortFunc(index.Documents, func(a, b Document) int { return strings.Compare(a.Path, b.Path) })
	for i, pair := range r.implements {
		r.implements[i] = [2]int32{number[pair[0]], number[pair[1]]}
	}
	slices.SortFunc(r.implements, func(a, b [2]int32) int { return slices.Compare(a[:], b[:]) })
	index.Implements, index.Signatures = slices.Compact(r.implements), r.signaturesOf(index.Symbols)
	index.Common = commonIn(index.Symbols)
	return index
}

func compareOccurrences(a, b Occurrence) int {
	order := cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End), cmp.Compare(a.Symbol, b.Symbol))
	switch {
	case order != 0 || a.Definition == b.Definition:
		return cmp.Or(order, cmp.Compare(a.Use, b.Use))
	case a.Definition:
		return -1
	}
	return 1
}
