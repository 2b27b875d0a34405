package serve_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphtest"
	"example.com/codegraph/serve"
)

// published returns the graph of a Go module that requires some others.
func published(t testing.TB, name, version string, files map[string]string, required ...graph.Requirement) *graph.Graph {
	t.Helper()
	g := graphtest.Build(files)
	module := "example.test/" + name
	data, err := json.Marshal(graph.Packages{
		Provided: []graph.Package{{Ecosystem: graph.GoModules, Name: module, Version: version, Root: ".", Modules: []string{module}}},
		Required: required,
	})
	if err != nil {
		t.Fatal(err)
	}
	g.Meta[graph.MetaPackages] = string(data)
	return g
}

func requires(name, version string) graph.Requirement {
	return graph.Requirement{Ecosystem: graph.GoModules, Name: "example.test/" + name, Version: version, Root: "."}
}

// stored writes a graph to a file of a repository's name.
func stored(t testing.TB, name string, g *graph.Graph) string {
	t.Helper()
	from := graphtest.Database(t, g)
	to := filepath.Join(filepath.Dir(from), name+".db")
	if err := os.Rename(from, to); err != nil {
		t.Fatal(err)
	}
	return to
}

func openWith(t testing.TB, local string, others ...string) *serve.Server {
	s := serve.Open(serve.Options{Artifact: local, With: others})
	t.Cleanup(func() { s.Close() })
	return s
}

// A class lies in one repository, may extend an earlier one, and has a method that calls those of others.
type class struct {
	repository, base int // no base is -1
	calls            []int
}

// classFile writes the classes of one repository. If the repositories are apart, the others' classes are
// a dependency's, and what lies above those is not known.
func classFile(classes []class, repository int, apart bool) string {
	id := func(n int) string {
		if home := classes[n].repository; apart && home != repository {
			return fmt.Sprintf("ext:example.test/r%d::C%d", home, n)
		}
		return fmt.Sprintf("r%d.go::C%d", classes[n].repository, n)
	}
	text := fmt.Sprintf("package r%d ¶ file example.test/r%[1]d\n", repository)
	for n, c := range classes {
		if c.repository != repository {
			continue
		}
		var extends, overrides string
		for base := c.base; base >= 0; base = classes[base].base {
			extends, overrides = extends+"; is extends "+id(base), overrides+"; is overrides "+id(base)+".Run"
			if apart && classes[base].repository != repository {
				break
			}
		}
		if c.base >= 0 {
			extends += "; extends " + id(c.base)
		}
		text += fmt.Sprintf("type C%d struct{ C%d } ¶ def class C%[1]d%[3]s\n", n, c.base, extends)
		text += fmt.Sprintf("func (C%d) Run() { ¶ def method C%[1]d.Run +%d%s\n", n, len(c.calls)+1, overrides)
		for _, callee := range c.calls {
			text += fmt.Sprintf("\tC%d{}.Run() ¶ call %s.Run\n", callee, id(callee))
		}
		text += "}\n"
	}
	return text
}

// The repositories may depend on each other in any way, cycles too.
func TestRepositoriesApartAnswerAsOneGraphDoes(outer *testing.T) {
	const repositories = 3
	rapid.Check(outer, func(t *rapid.T) {
		classes := make([]class, rapid.IntRange(2, 6).Draw(t, "classes"))
		for n := range classes {
			classes[n] = class{
				rapid.IntRange(0, repositories-1).Draw(t, "repository"), rapid.IntRange(-1, n-1).Draw(t, "base"),
				rapid.SliceOfN(rapid.IntRange(0, len(classes)-1), 0, 2).Draw(t, "calls"),
			}
		}
		var paths []string
		whole := map[string]string{}
		for r := range repositories {
			name := fmt.Sprint("r", r)
			whole[name+".go"] = classFile(classes, r, false)
			var required []graph.Requirement
			if r == 0 { // so that all are one program
				required = []graph.Requirement{requires("r1", "v1.0.0"), requires("r2", "v1.0.0")}
			}
			paths = append(paths, stored(outer, name, published(outer, name, "v1.0.0", map[string]string{name + ".go": classFile(classes, r, true)}, required...)))
		}
		apart := serve.Open(serve.Options{Artifact: paths[0], With: paths[1:]})
		defer apart.Close()
		one := serve.Open(serve.Options{Artifact: graphtest.Database(outer, graphtest.Build(whole))})
		defer one.Close()
		places := func(s *serve.Server, tool string, a args) (all []string) {
			for _, row := range askJSON(outer, s, tool, a).Rows {
				all = append(all, fmt.Sprint(row.File[strings.IndexByte(row.File, '/')+1:], ":", row.Line))
			}
			return all
		}
		for n := range classes {
			for _, target := range []string{fmt.Sprint("C", n), fmt.Sprint("C", n, ".Run")} {
				for _, tool := range []string{"callers", "callees", "references", "implementations", "impact"} {
					if got, want := places(apart, tool, args{"target": target}), places(one, tool, args{"target": target}); !slices.Equal(got, want) {
						t.Fatalf("%s %s: got %v, want %v", tool, target, got, want)
					}
				}
			}
		}
	})
}

func unitsAt(t testing.TB, version string, required ...graph.Requirement) *graph.Graph {
	return published(t, "units", version, map[string]string{"units.go": `package units ¶ file example.test/units
func Round() {} // ` + version + ` ¶ def function Round
type Meter interface { ¶ def interface Meter +2
	Read() ¶ def method Meter.Read
}
`}, required...)
}

func unitsUser(t testing.TB, name, version string) string {
	return stored(t, name, published(t, name, "", map[string]string{name + ".go": `package ` + name + ` ¶ file example.test/` + name + `
func Total(m units.Meter) { ¶ def function Total +4
	units.Round() ¶ call ext:example.test/units::Round
	m.Read() ¶ call ext:example.test/units::Meter.Read
	old.Round() ¶ call ext:example.test/units/old::Round
}
func (Gauge) Read() {} ¶ def method Gauge.Read; is overrides ext:example.test/units::Meter.Read
`}, requires("units", version)))
}

func TestRepliesAcrossRepositories(t *testing.T) {
	v1, v2 := stored(t, "units", unitsAt(t, "v1.0.0")), stored(t, "next", unitsAt(t, "v1.2.0"))
	billing, shop := unitsUser(t, "billing", "v1.0.0"), unitsUser(t, "shop", "v1.2.0")
	circular := stored(t, "units", unitsAt(t, "v1.0.0", requires("billing", "v1.0.0")))
	example := requires("units", "v0.1.0")
	example.Root = "examples"
	withExample := stored(t, "demo", published(t, "demo", "", map[string]string{
		"demo.go": "func Demo() { units.Round() } ¶ def function Demo; call ext:example.test/units::Round\n",
	}, requires("units", "v1.0.0"), example))
	copied := unitsUser(t, "billing", "v1.2.0")
	caller := stored(t, "units", published(t, "units", "v1.0.0", map[string]string{"units.go": `package units ¶ file example.test/units
type Meter interface { ¶ def interface Meter +2
	Read() ¶ def method Meter.Read
}
func Sum(m Meter) { m.Read() } ¶ def function Sum; call units.go::Meter.Read
`}))
	for name, c := range map[string]struct {
		artifacts    []string
		tool, target string
		has, lacks   []string
	}{
		"the version at hand needs no note":              {[]string{v1, billing}, "callers", "Round", []string{"@billing/billing.go"}, []string{"note:"}},
		"nor does one that only another folder requires": {[]string{v1, withExample}, "callers", "Round", []string{"@demo/demo.go"}, []string{"note:"}},
		"another version is said": {
			[]string{v1, billing, shop}, "callers", "Round",
			[]string{"example.test/units is at v1.0.0 here; another version is required by @shop (v1.2.0)\n"}, nil,
		},
		"a name that the provider lacks is a possible place": {
			[]string{v1, billing}, "callers", "Round", []string{"possible: 1\n@billing/billing.go\n  5 old.Round()"}, nil,
		},
		"of two providers a user gets the version that it requires": {
			[]string{shop, v1, v2}, "callers", "Round",
			[]string{"callers of @next/units.go::Round", "provided by several artifacts", "@units v1.0.0, @next v1.2.0"}, []string{"another version"},
		},
		"each of two providers has the users": {[]string{shop, v1, v2}, "callers", "@units/units.go::Round", []string{"\nshop.go\n", "another version"}, nil},
		"a cycle is said":                     {[]string{billing, circular}, "impact", "Round", []string{"Total", "cycle", "@units"}, nil},
		"an interface has its users' methods": {[]string{v1, billing, shop}, "implementations", "Meter.Read", []string{": 2,", "@billing/", "@shop/"}, nil},
		"a call in another program does not dispatch here": {
			[]string{billing, v1, shop}, "callers", "Gauge.Read", []string{": 1, all dispatch\nbilling.go"}, []string{"shop.go"},
		},
		"nor has it any impact there": {[]string{billing, v1, shop}, "impact", "Gauge.Read", []string{"billing.go"}, []string{"shop.go"}},
		"a library that calls back has its version said": {
			[]string{shop, caller}, "callers", "Gauge.Read", []string{"@units/units.go", "another version is required by @shop (v1.2.0)"}, nil,
		},
		"two builds of a user are said": {
			[]string{v1, billing, copied}, "callers", "Round", []string{"example.test/billing is provided by several artifacts"}, nil,
		},
		"a missing artifact leaves the impact unknown": {[]string{v1, "gone.db"}, "impact", "Round", []string{": none known\n"}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			got := ask(t, openWith(t, c.artifacts[0], c.artifacts[1:]...), c.tool, args{"target": c.target})
			for _, text := range slices.Concat(c.has, c.lacks) {
				if strings.Contains(got, text) != slices.Contains(c.has, text) {
					t.Errorf("%q is missing or out of place in:\n%s", text, got)
				}
			}
		})
	}
}

func TestFailuresAcrossRepositories(t *testing.T) {
	v1, v2, billing := stored(t, "units", unitsAt(t, "v1.0.0")), stored(t, "next", unitsAt(t, "v1.2.0")), unitsUser(t, "billing", "v1.0.0")
	stranger := stored(t, "maps", published(t, "maps", "", map[string]string{"maps.go": "func Scale() {} ¶ def function Scale\n"}))
	for target, want := range map[string]string{"Round": "example.test/units is provided by several artifacts", "Totl": "@billing/billing.go::Total"} {
		if _, err := openWith(t, stranger, v1, v2, billing).Call(t.Context(), "callers", args{"target": target}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", target, err, want)
		}
	}
	if got := ask(t, openWith(t, billing, "gone.db"), "path", args{"from": "Gauge.Read", "to": "Total"}); !strings.HasPrefix(got, "no known call chain") {
		t.Errorf("got %s", got)
	}
}

func TestASearchPathThatIsLocalMeansOnlyThat(t *testing.T) {
	withFile := func(name string) string {
		return stored(t, name, published(t, name, "", map[string]string{"src/a.go": "func Run() {} // " + name + " ¶ def function Run\n"}))
	}
	s := openWith(t, withFile("here"), withFile("there"))
	for path, want := range map[string]int{"src": 1, "src/a.go": 1, ".": 1, "@there/src": 1, "**/*.go": 2} {
		if got := askJSON(t, s, "search", args{"words": "Run", "path": path}); got.Total != want || strings.HasPrefix(got.Rows[0].ID, "@") != (path[0] == '@') {
			t.Errorf("%s: got %+v", path, got)
		}
	}
}

func TestStatusNamesRivalsAndCycles(t *testing.T) {
	units := stored(t, "units", unitsAt(t, "v1.0.0", requires("billing", "v1.0.0")))
	got := ask(t, openWith(t, unitsUser(t, "billing", "v1.0.0"), units, stored(t, "next", unitsAt(t, "v1.2.0"))), "status", args{})
	for _, want := range []string{"provided by several artifacts, and its users count for each: @units v1.0.0, @next v1.2.0\n", "in a cycle: @billing, @units\n"} {
		if strings.Count(got, want) != 1 {
			t.Errorf("want %q once in:\n%s", want, got)
		}
	}
}

func TestAmongManyRepositoriesANameIsSearchedExactly(t *testing.T) {
	var others []string
	for i := range 11 {
		name := fmt.Sprint("r", i)
		others = append(others, stored(t, name, published(t, name, "", map[string]string{
			name + ".go": fmt.Sprintf("func RoundUp() {} ¶ def function RoundUp\nfunc Only%d() {} ¶ def function Only%[1]d\n", i),
		})))
	}
	s := openWith(t, stored(t, "units", unitsAt(t, "v1.0.0")), others...)
	for _, c := range []struct {
		args  args
		total int
		first string
	}{
		{args{"words": "Round"}, 1, "units.go::Round"},
		{args{"words": "Round", "full": true}, 12, "units.go::Round"},
		{args{"words": "Only7"}, 1, "@r7/r7.go::Only7"},
		{args{"words": "round up"}, 12, "@r0/r0.go::RoundUp"},
	} {
		if got := askJSON(t, s, "search", c.args); got.Total != c.total || got.Rows[0].ID != c.first {
			t.Errorf("%v: got %+v, want %d from %s on", c.args, got, c.total, c.first)
		}
	}
}

func TestAFunctionThatALibraryHandsOutMayHaveCallersElsewhere(t *testing.T) {
	units := stored(t, "units", published(t, "units", "v1.0.0", map[string]string{"units.go": `package units ¶ file example.test/units
func Round() func() { ¶ def function Round +5
	inner := func() {} ¶ def function Round.inner
	keep(inner) ¶ value units.go::Round.inner
	keep(kept) ¶ value units.go::kept
	return given ¶ value units.go::given
}
func given() {} ¶ def function given
func kept() {} ¶ def function kept
func Unused() func() { return spare } ¶ def function Unused; value units.go::spare
func spare() {} ¶ def function spare
`}))
	s := openWith(t, units, unitsUser(t, "billing", "v1.0.0"))
	for target, isOpen := range map[string]bool{"inner": true, "given": true, "kept": false, "spare": false} {
		got := ask(t, s, "callers", args{"target": target})
		if strings.Contains(got, "may get it from Round") != isOpen || strings.Contains(got, "possible: none") == isOpen {
			t.Errorf("%s gave:\n%s", target, got)
		}
	}
}
