package link_test

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scip-code/scip/bindings/go/scip"
	"golang.org/x/tools/txtar"
	"google.golang.org/protobuf/proto"

	"example.com/codegraph/indexer/internal/enrich"
	"example.com/codegraph/indexer/internal/lang"
	"example.com/codegraph/indexer/internal/link"
	"example.com/codegraph/indexer/internal/precise/cache"
	"example.com/codegraph/indexer/internal/precise/scipread"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/dataflow"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/graph/graphtest"
	"example.com/codegraph/internal/testenv/fuzztest"
	"example.com/codegraph/internal/text"
)

// addSources seeds a target with the marked repositories' files, and n damaged copies of each.
func addSources(f *testing.F, n int) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			if lang.ForPath(file.Name) != nil {
				for _, code := range fuzztest.Inputs(n, file.Data) {
					f.Add(path.Ext(file.Name), code)
				}
			}
		}
	}
}

// sourceOf returns a file as the scan would, or nil if no parser would get it.
func sourceOf(extension string, data []byte) (*repo.File, *lang.Language) {
	code, isText := text.Decode(data)
	if language := lang.ForPath(extension); language != nil && isText {
		return &repo.File{Path: "a" + path.Ext(extension), Language: language.Name, Text: code}, language
	}
	return nil, nil
}

// FuzzParser requires that all that a parser returns lies in the text.
func FuzzParser(f *testing.F) {
	addSources(f, 2)
	f.Fuzz(func(t *testing.T, extension string, data []byte) {
		source, language := sourceOf(extension, data)
		if source == nil {
			return
		}
		parse := func() *syntax.File { return language.Parse(source.Path, source.Text) }
		file, cause := syntax.Attempt(parse)
		if cause == graph.ParserFault {
			parse() // for its stack
		}
		if file == nil {
			t.Skip(cause)
		}
		inOrder := func(offsets ...int32) bool { return slices.IsSorted(append(offsets, int32(len(source.Text)))) }
		for id, d := range file.Decls[1:] {
			if !inOrder(0, d.Start, d.End) || !inOrder(0, d.Pos) || d.Name == "" || int(d.Parent) > id {
				t.Errorf("unsound declaration %+v", d)
			}
		}
		for _, e := range file.Exprs {
			if e.IsSite() && (!inOrder(0, e.Pos, e.End) || e.Use == graph.UseCall && !inOrder(0, e.CallEnd())) {
				t.Errorf("unsound site %+v", e)
			}
		}
		if _, err := dataflow.Unpack(file.Flow); err != nil {
			t.Error(err)
		}
	})
}

// checkLinked requires a sound graph of a tree, and one that a reader accepts.
func checkLinked(t *testing.T, tree *repo.Tree, results []link.Result) {
	parsed, errParse := link.Parse(t.Context(), tree, cache.Syntax{}, nil)
	g, err := link.Link(t.Context(), parsed, results, link.Options{})
	if err := cmp.Or(errParse, err, enrich.Run(t.Context(), g, parsed.Files())); err != nil {
		t.Fatal(err)
	}
	checkSound(t, g)
	if err := graphdb.Check(graphtest.Database(t, g)); err != nil {
		t.Error(err)
	}
}

func FuzzSource(f *testing.F) {
	addSources(f, 0)
	f.Fuzz(func(t *testing.T, extension string, data []byte) {
		if source, _ := sourceOf(extension, data); source != nil {
			checkLinked(t, &repo.Tree{Root: t.TempDir(), Files: []*repo.File{source}}, nil)
		}
	})
}

// FuzzSCIP lays an index over a file that has a parser, one that is broken and one
// that has none, as the output of a pinned indexer and as that of another.
func FuzzSCIP(f *testing.F) {
	const code = "class Bär(A):\n  def run(x):\n    Bär.run(x)\n"
	tree := scan(f, "-- a.py --\n"+code+"-- b.lua --\n"+code+"-- c.rb --\n"+code)
	index := &scip.Index{Metadata: &scip.Metadata{ToolInfo: &scip.ToolInfo{Name: "scip-python"}, ProjectRoot: "file:///src"}}
	var paths []string
	for _, file := range tree.Files {
		class := "s m p 1 " + file.Path[:1] + "/`Bär`#"
		at := func(symbol string, roles int32, where ...int32) *scip.Occurrence {
			return &scip.Occurrence{Symbol: symbol, SymbolRoles: roles, Range: where[:3], EnclosingRange: where[3:]} //nolint:staticcheck // indexers still write this form
		}
		paths, index.Documents = append(paths, file.Path), append(index.Documents, &scip.Document{
			RelativePath: file.Path,
			Occurrences: []*scip.Occurrence{
				at(class, 1, 0, 6, 9, 0, 0, 2, 14), at("s m q 1 A#", 0, 0, 10, 11), at(class+"run().", 1, 1, 6, 9), at("local 1", 1, 1, 10, 11),
				at(class, 0, 2, 4, 7), at(class+"run().", 0, 2, 8, 11), at("local 1", 0, 2, 12, 13),
			},
			Symbols: []*scip.SymbolInformation{{Symbol: class, Relationships: []*scip.Relationship{{Symbol: "s m q 1 A#", IsImplementation: true}}}},
		})
	}
	seed, err := proto.Marshal(index)
	if err != nil {
		f.Fatal(err)
	}
	fuzztest.Add(f, 100, seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		fuzztest.Frugal(t, 64<<20)
		name := filepath.Join(t.TempDir(), "index.scip")
		if err := os.WriteFile(name, data, 0o644); err != nil {
			t.Fatal(err)
		}
		u := &unit.Unit{Root: ".", Language: "python", Sources: paths}
		pinned, err := scipread.Read(name, ".", tree, func(*scip.Document) {})
		if err != nil {
			if !strings.HasPrefix(err.Error(), "not a SCIP index") {
				t.Error(err)
			}
			return
		}
		checkLinked(t, tree, []link.Result{{Unit: u, Index: pinned}})
		if importer := scipread.NewImporter(tree); importer.Add(t.Context(), name, ".") == nil {
			checkLinked(t, tree, []link.Result{{Unit: u, Index: importer.Index()}})
		}
	})
}
