package link_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/codegraph/indexer/internal/lang"
	"example.com/codegraph/indexer/internal/lang/sciptest"
	"example.com/codegraph/indexer/internal/link"
	"example.com/codegraph/indexer/internal/precise/cache"
	"example.com/codegraph/indexer/internal/precise/schedule"
	"example.com/codegraph/indexer/internal/precise/scipread"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/testenv"
)

// TestMarkers links each repository in testdata twice, with the real indexers
// and with none. A comment that holds "want:" lists, apart by ";", what its
// line must give:
//
//	NAME USE TARGET [WORD…]  an occurrence at NAME; TARGET ends the symbol's id
//	NAME none                no occurrence at NAME
//	NAME only [QUALIFIED…]   all that is called indirectly at NAME, in the order of the source
//	def TARGET [KIND WORD…]  a symbol is declared on this line; "·" is a space
//
// The words are "exact", "in=TARGET" for the enclosing symbol, "lines=N" for a
// call's or a symbol's extent, "test", "doc=WORD", "indirect", "handed=BOOL", a confidence that differs
// from the tier's own, "typed" for what only an indexer can know, and "untyped" for what holds only without one.
//
// The lines "FROM KIND TO [typed]" above the files list every relation whose
// two ends are in the repository, and may list others.
func TestMarkers(t *testing.T) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	if len(archives) == 0 {
		t.Fatal("no archives")
	}
	for _, name := range archives {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, runtime := range []string{"none", "host"} {
			t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar")+"/"+runtime, func(t *testing.T) {
				g := build(t, scan(t, string(text)), runtime)
				c := checker{t, g, slices.ContainsFunc(g.Files, func(f graph.File) bool { return f.Tier == graph.TierPrecise })}
				c.relations(string(txtar.Parse(text).Comment))
				c.markers()
			})
		}
	}
}

// Each of these modules is an ancestor by as many ways as the two after it together.
func TestRubyConstantThroughManyWays(t *testing.T) {
	source := "-- deep.rb --\nmodule M0; LIMIT = 1; end\nmodule M1; end\n"
	for i := 2; i <= 60; i++ {
		source += fmt.Sprintf("module M%d; include M%d; include M%d; end\n", i, i-1, i-2)
	}
	c := checker{t, build(t, scan(t, source+"M60::LIMIT # want: LIMIT read M0.LIMIT\n"), "none"), false}
	c.markers()
}

func TestSyntaxErrorsAreNamed(t *testing.T) {
	g := build(t, scan(t, "-- bad.rb --\ndef whole; end\ndef cut(\n-- good.rb --\ndef fine; end\n"), "none")
	if bad, good := g.Files[0].Cause, g.Files[1].Cause; bad != graph.SyntaxErrors || good != graph.NoIndexer {
		t.Errorf("the causes are %q and %q", bad, good)
	}
}

func scan(t testing.TB, archive string) *repo.Tree {
	tree := sciptest.Tree(t, archive)
	for _, f := range tree.Files {
		if language := lang.ForPath(f.Path); language != nil {
			f.Language = language.Name
		}
	}
	return tree
}

func build(t testing.TB, tree *repo.Tree, runtime string) *graph.Graph {
	t.Helper()
	var tasks []schedule.Task
	var results []link.Result
	for _, indexer := range lang.Indexers() {
		for _, u := range indexer.Find(tree, unit.Settings{}) {
			if runtime == "host" {
				testenv.NeedHost(t, indexer.Toolchain)
			}
			tasks, results = append(tasks, schedule.Task{Unit: u, Indexer: indexer}), append(results, link.Result{Unit: u})
		}
	}
	ended, err := schedule.Run(t.Context(), tree, tasks, schedule.Options{Runtime: runtime}, func(schedule.Event) {},
		func(task int, file, base string) (err error) {
			results[task].Index, err = scipread.Read(file, base, tree, tasks[task].Indexer.Mender(tree, tasks[task].Unit, file))
			return err
		})
	if err != nil {
		t.Fatal(err)
	}
	for i, end := range ended {
		if results[i].Cause = end.Cause; runtime != "none" && !end.Cause.Expected() {
			t.Fatalf("%s: %s: %s", tasks[i].Unit.Root, end.Cause, end.Detail)
		}
	}
	parsed, err := link.Parse(t.Context(), tree, cache.Syntax{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	g, err := link.Link(t.Context(), parsed, results, link.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

type checker struct {
	t       *testing.T
	g       *graph.Graph
	precise bool
}

func (c checker) is(key graph.Key, target string) bool {
	id, target := c.g.Symbol(key).ID(), strings.ReplaceAll(target, "·", " ")
	return id == target || strings.HasSuffix(id, "::"+target) || strings.HasSuffix(id, "/"+target)
}

func (c checker) relations(header string) {
	left := slices.Clone(c.g.Relations)
	for line := range strings.Lines(header) {
		w := strings.Fields(line)
		if len(w) < 3 || w[0] == "#" {
			continue
		}
		i := slices.IndexFunc(left, func(r graph.Relation) bool { return c.is(r.From, w[0]) && r.Kind.String() == w[1] && c.is(r.To, w[2]) })
		if i >= 0 {
			left = slices.Delete(left, i, i+1)
		} else if c.precise || !slices.Contains(w, "typed") {
			c.t.Errorf("missing relation: %s", strings.TrimSpace(line))
		}
	}
	for _, r := range left {
		if from, to := c.g.Symbol(r.From), c.g.Symbol(r.To); !from.External() && !to.External() {
			c.t.Errorf("unwanted relation: %s %s %s", from.ID(), r.Kind, to.ID())
		}
	}
}

func (c checker) markers() {
	checked := 0
	for _, f := range c.g.Files {
		c := c
		if language := lang.ForPath(f.Path); language != nil && language.Indexer == nil {
			c.precise = false
		}
		for i, line := range strings.Split(string(f.Text), "\n") {
			code, wants, _ := strings.Cut(line, "want:")
			for want := range strings.SplitSeq(strings.TrimSuffix(strings.TrimSuffix(wants, "*/}"), "-->"), ";") {
				w := strings.Fields(want)
				if len(w) == 0 || !c.precise && slices.Contains(w, "typed") || c.precise && slices.Contains(w, "untyped") {
					continue
				}
				checked++
				if got, ok := c.holds(f.Key, int32(i+1), []rune(code), w); !ok {
					c.t.Errorf("%s:%d: want%s, got %q", f.Path, i+1, want, got)
				}
			}
		}
	}
	if checked == 0 {
		c.t.Error("no markers")
	}
}

func (c checker) holds(file graph.FileKey, line int32, code []rune, w []string) (got []string, ok bool) {
	if w[0] == "def" {
		return c.declares(file, line, w[1], w[2:])
	}
	var called []string
	for o := range c.g.AllOccurrences {
		if o.File != file || o.Line != line || !strings.HasPrefix(string(code[o.Col-1:]), w[0]) {
			continue
		}
		facts := []string{"typed", o.Confidence.String(), fmt.Sprint("lines=", o.EndLine-o.Line+1),
			"in=" + strings.ReplaceAll(c.g.Symbol(o.Within).Qualified, " ", "·")}
		if o.Indirect {
			facts = append(facts, "indirect", fmt.Sprint("handed=", o.Handed))
		}
		if o.Indirect && !slices.Contains(w, "indirect") && w[1] != "only" {
			continue
		}
		if w[1] == "only" && o.Indirect {
			called = append(called, c.g.Symbol(o.Symbol).Qualified)
		}
		got = append(got, fmt.Sprint(o.Use, " ", c.g.Symbol(o.Symbol).ID(), facts[1:], " exact=", o.Exact))
		if w[1] == "none" || w[1] == "only" {
			continue
		}
		words := slices.DeleteFunc(slices.Clone(w[3:]), func(word string) bool { return word == "exact" })
		if !c.precise {
			words = append(words, "inferred")
		} else if !slices.Contains(words, "inferred") && !slices.Contains(words, "dispatch") {
			words = append(words, "precise")
		}
		ok = ok || o.Use.String() == w[1] && c.is(o.Symbol, w[2]) && within(words, facts) && (o.Exact || !slices.Contains(w, "exact"))
	}
	if w[1] == "only" {
		return got, slices.Equal(called, w[2:])
	}
	return got, ok || w[1] == "none" && len(got) == 0
}

func (c checker) declares(file graph.FileKey, line int32, target string, words []string) (got []string, ok bool) {
	for _, s := range c.g.Symbols {
		here := s.File == file && s.Line == line || slices.ContainsFunc(c.g.Declarations, func(d graph.Declaration) bool {
			return d.Symbol == s.Key && d.File == file && d.Line == line
		})
		if !here {
			continue
		}
		facts := []string{"typed", string(s.Kind), fmt.Sprint("lines=", s.EndLine-s.StartLine+1)}
		for word := range strings.FieldsSeq(s.Doc) {
			facts = append(facts, "doc="+word)
		}
		got = append(got, fmt.Sprint(s.ID(), facts[1:], " flags=", s.Flags))
		isTest := s.Flags&graph.Test != 0
		ok = ok || c.is(s.Key, target) && within(words, append(facts, "test")) && isTest == slices.Contains(words, "test")
	}
	return got, ok
}

func within(words, facts []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(facts, word) })
}
