// Package link joins the indexers' results with the syntax pass, across units,
// into one graph.
//
// An indexer says what a name means; the syntax pass says what is declared and
// how each name is used. They are joined by position. What no indexer resolved
// goes to package resolve, and is marked as inferred.
package link

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/codegraph/indexer/internal/indirect"
	"example.com/codegraph/indexer/internal/lang"
	"example.com/codegraph/indexer/internal/precise/scipread"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/spill"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/spelling"
)

// A Result is how one unit's indexer ended.
type Result struct {
	Unit  *unit.Unit
	Index *scipread.Index // nil if there is none
	Cause graph.Cause     // why there is none, or [graph.Pending] for one that has only some parts
	// Reads, if set, tells the sources that there was a toolchain for.
	Reads func(file string) bool
}

// Options say what a graph may hold.
type Options struct {
	NoStrings bool // no word of a string or a setting, unless it is a symbol's name
}

// A linker holds one run's state. Each step fills a part of graph.
type linker struct {
	Options
	graph    *graph.Graph
	program  *resolve.Program
	indirect *indirect.Analysis
	results  []Result
	store    *spill.Store
	files    []*file // beside graph.Files

	indexed          [][]*global // for each result, beside its index's symbols
	externals        []*resolve.Symbol
	signatures       map[*resolve.Symbol][]string   // of the externals
	namings          map[graph.Naming]*graph.Naming // each once
	literalOverrides []resolve.Relation
	mentionable      map[string]graph.Key     // on first use
	declared         map[string]bool          // the names of the repository's symbols
	present          map[string]bool          // the dependencies in which an indexer resolved a name
	inactive         map[string]bool          // the qualified names that are declared in a branch of #if that the indexer passed over
	unread           map[unreadKey][]string   // the files that each concerns
	stems            map[string]bool          // the names of source files and their folders, on first use
	manifests        map[string]bool          // the strings of the package.json files, likewise
	dependsIn        map[graph.Ecosystem]bool // where the code uses a package that another repository may provide
	outside          map[string]bool          // those packages
}

// A file is one text file, with what each pass knows about it.
type file struct {
	*graph.File
	parsed            *resolve.File      // nil if it is only text
	moves             []byte             // those of parsed, if they are packed
	document          *scipread.Document // nil if no indexer covered it
	complete          bool               // its index is: see [scipread.Index.Complete]
	locals            map[int32]*resolve.Symbol
	defined           map[*resolve.Symbol]*resolve.Symbol // for a stub file, where the code defines its symbols
	falseDependencies []string                            // what it imports that only looks like a dependency

	occurrences []graph.Occurrence // until their number is known: one growing list would be in memory twice
	unresolved  []graph.Unresolved
	implicit    []graph.ImplicitCall
	named       []named

	lost []syntax.ExprID // the sites that may have a chain, and later those that have

	open      []openWord
	settled   []stretch // the uses that lie in strings and comments
	echoes    []graph.Spelling
	madeNames []spelling.Found
	unknown   []spelling.Passage // the words of markup that its indexer left open
	ruledOut  []int32            // in order, the names for which its indexer ruled out all that the resolver can find

	isTemplate bool
	component  graph.Key // that which the file is the template of
}

// Link builds the graph, but for what package enrich adds. To spare memory it
// uses up the indexes: their documents lose their occurrences.
func Link(ctx context.Context, parsed *Syntax, results []Result, opts Options) (*graph.Graph, error) {
	results = slices.Clone(results)
	for i := range results {
		results[i].Index = results[i].Index.Unfold()
	}
	slices.SortStableFunc(results, func(a, b Result) int {
		return cmp.Or(cmp.Compare(a.Unit.Root, b.Unit.Root), cmp.Compare(a.Unit.Language, b.Unit.Language))
	})
	l := &linker{Options: opts, graph: &graph.Graph{Meta: map[string]string{}}, results: results, store: parsed.store, unread: map[unreadKey][]string{}}
	l.declared, l.present, l.signatures = map[string]bool{}, map[string]bool{}, map[*resolve.Symbol][]string{}
	l.inactive, l.dependsIn, l.outside = map[string]bool{}, map[graph.Ecosystem]bool{}, map[string]bool{}
	l.namings = map[graph.Naming]*graph.Naming{}
	l.addFiles(parsed)
	l.assignUnits()
	l.indexGlobals()
	l.each(l.recoverDeclarations)
	l.pairPrototypes()
	l.joinParts()
	l.startProgram(parsed.tree)
	defer context.AfterFunc(ctx, l.program.Stop)()
	l.each(l.bindDefinitions)
	l.each(l.bindReferences)
	l.program.Infer()
	l.each(l.notePresent)
	l.each(l.noteImports)
	l.each(l.takeNotes)
	l.each(l.noteErrors)
	l.addSymbols()
	l.each(l.addDeclarations)
	l.each(l.setParents)
	l.indirect = indirect.New(l.program)
	if err := l.addUses(ctx); err != nil {
		return nil, err
	}
	l.addMappers()
	relations := l.addRelations()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	l.addExports()
	var solving sync.WaitGroup
	defer solving.Wait()
	solving.Go(func() { l.addIndirectCalls(relations) }) // which no later step reads
	if l.store != nil {                                  // the network is a quarter of the heap, and the next steps add to that
		solving.Wait()
	}
	l.addUnread()
	l.finish()
	markInheritedTests(l.graph)
	l.addImplicitCalls()
	l.noteUnseenTests()
	return l.graph, l.addSpellings(ctx, parsed.tree)
}

// release frees what was needed only to resolve the file's own sites.
func (f *file) release() {
	f.parsed.Release()
}

// each runs a step on every parsed file.
func (l *linker) each(step func(*file)) {
	for _, f := range l.files {
		if f.parsed != nil {
			step(f)
		}
	}
}

// onAllCores runs a step for each number below n. The steps must share nothing that they write.
func onAllCores(n int, step func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := next.Add(1); i <= int64(n); i = next.Add(1) {
				step(int(i - 1))
			}
		})
	}
	workers.Wait()
}

// documentRules serve the languages that have no names to resolve.
var documentRules = resolve.Rules{Modules: resolve.ByNamespace}

func (l *linker) addFiles(parsed *Syntax) {
	sources := slices.DeleteFunc(slices.Clone(parsed.tree.Files), (*repo.File).IsAsset)
	l.graph.Files = make([]graph.File, len(sources)) // never regrown: l.files points into it
	onAllCores(len(sources), func(i int) { l.graph.Files[i] = describe(sources[i], graph.FileKey(i+1)) })
	for i, source := range parsed.tree.Files {
		language := lang.ForFile(source)
		if source.IsAsset() {
			continue
		}
		f := &file{File: &l.graph.Files[len(l.files)]}
		l.files = append(l.files, f)
		f.Cause = cmp.Or(parsed.refused[i], f.Cause)
		if tree := parsed.files[i]; tree != nil {
			f.parsed = &resolve.File{File: tree, Path: f.Path, Rules: language.Rules}
			f.Flags, f.Flow = f.Flags|tree.Flags, tree.Flow
			f.Language, f.moves = language.Name, parsed.moves[i]
			switch {
			case language.Rules == nil:
				f.parsed.Rules = &documentRules
			case tree.Broken:
				f.Tier, f.Cause = graph.TierSyntax, graph.SyntaxErrors
			case f.Lang().IsScript(f.Path):
				f.Tier, f.Cause = graph.TierSyntax, graph.Script
			default:
				f.Tier, f.Cause = graph.TierSyntax, graph.NoIndexer
			}
		}
	}
}

func (l *linker) startProgram(tree *repo.Tree) {
	var files []*resolve.File
	l.each(func(f *file) { files = append(files, f.parsed) })
	l.program = resolve.New(tree, files)
	l.each(func(f *file) { f.Package = f.parsed.Place.Package })
}

// file returns the file at a path, or nil.
func (l *linker) file(path string) *file {
	i, ok := slices.BinarySearchFunc(l.files, path, func(f *file, path string) int { return cmp.Compare(f.Path, path) })
	if !ok {
		return nil
	}
	return l.files[i]
}
