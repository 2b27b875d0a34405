package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/codegraph/indexer"
	"example.com/codegraph/internal/disk/cachedir"
	"example.com/codegraph/serve"
)

// The classes of a place that spells a name.
const (
	isUse      = "use"
	isPossible = "possible"
	isOther    = "other"
	isProse    = "prose"
)

// A seedling is a file that spells NAME on one line, which has "¶" in front. "§" stands for
// a number of its own, and "…" for some lines of padding.
type seedling struct{ class, path, text string }

// A garden declares the method Shop.NAME, whose body has the word BODY, and a function unrelated.
type garden struct {
	home, text, moveTo string
	name               string // a pattern
	seedlings          []seedling
}

var anywhere = []seedling{
	{isPossible, "pages/p§.html", "…¶<p>é {{ shop.NAME }}</p>\n"},
	{isPossible, "conf/c§.yaml", "…¶on_start: Shop.NAME\n"},
	{isProse, "conf/d§.yaml", "…¶# NAME runs first\n"},
	{isProse, "docs/d§.rst", "…¶Call NAME when you are done.\n"},
}

var gardens = []garden{
	{"shop.py", "class Shop:\n    def NAME(self):\n        return 'BODY'\n\n\ndef unrelated():\n    pass\n", "moved.py", `_[a-z]{3,6}_[a-z]{3}`, []seedling{
		{isUse, "u§.py", "from shop import Shop\n…def f§(é):\n¶    Shop().NAME()\n"},
		{isPossible, "m§.py", "…def f§(thing):\n¶    return f'😀 {thing.NAME()}'\n"},
		{isPossible, "r§.py", "…def f§(thing):\n¶    thing.NAME = None\n"},
		{isPossible, "s§.py", "…def f§(thing):\n¶    getattr(thing, 'NAME')\n"},
		{isPossible, "tests/test_k§.py", "…def test_f§(make):\n¶    make(NAME=print)\n"},
		{isPossible, "n§.ipynb", "{\"cells\": [\n…¶\"x = 1\\nshop.NAME()\"]}\n"},
		{isPossible, "bin/job§", "#!/usr/bin/env python3\n…¶shop.NAME()\n"},
		{isPossible, "big§.py", "…¶shop.NAME()\n" + strings.Repeat("# a long file\n", 400)},
		{isOther, "l§.py", "…¶def f§(NAME): return NAME\n"},
		{isOther, "o§.py", "…¶def NAME(): pass\n"},
		{isOther, "j§.js", "…¶export const f§ = (thing) => thing.NAME();\n"},
		{isProse, "c§.py", "…¶x§ = 1  # as NAME does\n"},
		{isProse, "p§.py", "…¶print('then NAME was called')\n"},
		{isProse, "q§.py", "…def f§():\n¶    \"\"\"Like {{ shop.NAME }}.\"\"\"\n"},
	}},
	{"shop.ts", "export class Shop {\n  private NAME() { return 'BODY'; }\n}\nexport function unrelated() {}\n", "moved.ts", `[a-z]{4,6}[A-Z][a-z]{3}`, []seedling{
		{isUse, "u§.ts", "import { Shop } from './shop';\n…¶export const f§ = (é: Shop) => é.NAME();\n"},
		{isPossible, "m§.js", "…¶export const f§ = (thing) => `😀 ${thing.NAME()}`;\n"},
		{isPossible, "k§.test.ts", "…¶use({ NAME: () => 1 });\n"},
		{isPossible, "e§.ts", "…¶use({ NAME() {} });\n"},
		{isPossible, "s§.ts", "…¶spyOn(shop, 'NAME');\n"},
		{isPossible, "V§.vue", "<template>\n…¶<b @click=\"shop.NAME()\"/></template>\n"},
		{isPossible, "B§.svelte", "…¶<p>It's {shop.NAME(}</p>\n"},
		{isPossible, "A§.astro", "---\n---\n…¶<p>{shop.NAME()}</p>\n"},
		{isProse, "C§.svelte", "…¶<!-- as NAME does -->\n"},
		{isPossible, "S§.svelte", "<script>\n…¶shop.NAME();</script>\n"},
		{isOther, "l§.ts", "…¶export function f§(NAME: number) { return NAME; }\n"},
		{isOther, "y§.py", "…¶def f§(thing): thing.NAME()\n"},
		{isProse, "c§.ts", "/*\n…¶ as NAME does */\n"},
		{isProse, "p§.ts", "…¶log('then NAME was called');\n"},
	}},
	{"shop.go", "package shop\n\ntype Shop struct{}\n\nfunc (Shop) NAME() string { return \"BODY\" }\n\nfunc unrelated() {}\n", "moved/moved.go", `[A-Z][a-z]{3,6}[A-Z][a-z]{3}`, []seedling{
		{isUse, "u§.go", "package shop\n…¶func f§(é Shop) { é.NAME() }\n"},
		{isPossible, "m§.go", "package shop\n…¶func f§() { unknown().NAME() }\n"},
		{isPossible, "s§.go", "package shop\n…¶func f§() { value.MethodByName(\"NAME\") }\n"},
		{isPossible, "t§.go", "package shop\n…¶const t§ = `You owe {{.NAME}}`\n"},
		{isPossible, "t§.tmpl", "…¶{{.NAME}}\n"},
		{isOther, "l§.go", "package shop\n…¶func f§(NAME int) int { return NAME }\n"},
		{isOther, "o§/o.go", "package other\n…¶func NAME() {}\n"},
		{isProse, "c§.go", "package shop\n…¶// As NAME does.\n"},
	}},
	{"Shop.java", "class Shop {\n  private String NAME() { return \"BODY\"; }\n  static void unrelated() {}\n}\n", "moved/Moved.java", `[a-f]{4,6}[A-Z][a-z]{3}`, []seedling{
		{isUse, "U§.java", "…¶class U§ { void f(Shop é) { é.NAME(); } }\n"},
		{isPossible, "M§.java", "…¶class M§ { void f() { Unknown.get().NAME(); } }\n"},
		{isPossible, "S§.java", "…¶class S§ { @MethodSource(\"NAME\") void f() {} }\n"},
		{isPossible, "G§.groovy", "…¶shop.NAME()\n"},
		{isOther, "L§.java", "…¶class L§ { int f(int NAME) { return NAME; } }\n"},
		{isProse, "C§.java", "…¶/** As NAME does. */\n"},
	}},
}

// A reply holds the lines of each list in a tool's JSON.
type reply struct {
	Rows      places
	Sections  map[string]struct{ Rows places }
	Namesakes int `json:"namesake_lines"`
	Locals    int `json:"local_lines"`
}

type places []struct {
	ID, File string
	Line     int
}

func (all places) except(file string) (lines []string) {
	for _, p := range all {
		if p.File != file {
			lines = append(lines, fmt.Sprintf("%s:%d", p.File, p.Line))
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func TestEachPlaceIsInOneClassUnderEachTool(outer *testing.T) {
	outer.Setenv(cachedir.Env, outer.TempDir())
	rapid.Check(outer, func(t *rapid.T) {
		g, root := rapid.SampledFrom(gardens).Draw(t, "garden"), outer.TempDir()
		name := rapid.StringMatching(g.name).Draw(t, "name")
		write := func(path, text string) {
			file := filepath.Join(root, path)
			if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(file, []byte(strings.ReplaceAll(text, "NAME", name)), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		write(g.home, g.text)
		write("go.mod", "module shop\n")
		write("cg.yaml", "max_file_size: 4096\n")
		want := map[string][]string{}
		for i, s := range rapid.SliceOfN(rapid.SampledFrom(slices.Concat(g.seedlings, anywhere)), 0, 8).Draw(t, "seedlings") {
			fill := strings.NewReplacer("§", fmt.Sprint(i), "…", strings.Repeat("\n", rapid.IntRange(0, 3).Draw(t, "padding")))
			path, text := fill.Replace(s.path), fill.Replace(s.text)
			above, _, _ := strings.Cut(text, "¶")
			want[s.class] = append(want[s.class], fmt.Sprintf("%s:%d", path, 1+strings.Count(above, "\n")))
			if text = strings.Replace(text, "¶", "", 1); rapid.Bool().Draw(t, "crlf") {
				text = strings.ReplaceAll(text, "\n", "\r\n")
			}
			write(path, text)
		}
		for class := range maps.Keys(want) {
			slices.Sort(want[class])
		}
		if _, err := indexer.Run(outer.Context(), indexer.Options{Dir: root, Runtime: "none"}); err != nil {
			t.Fatal(err)
		}
		server := serve.Open(serve.Options{Root: root})
		defer server.Close()
		ask := func(tool string, args map[string]any) (r reply) {
			args["json"], args["limit"] = true, 999
			text, err := server.Call(outer.Context(), tool, args)
			if err != nil || json.Unmarshal([]byte(text), &r) != nil {
				t.Fatalf("%s %v: %v\n%s", tool, args, err, text)
			}
			return r
		}
		check := func(what string, got []string, class string) {
			if !slices.Equal(got, want[class]) {
				t.Fatalf("%s: the class %q is %q, want %q", what, class, got, want[class])
			}
		}
		target := g.home + "::Shop." + name
		for _, q := range []struct {
			tool     string
			args     map[string]any
			listsUse bool
		}{
			{"callers", map[string]any{"target": target}, true},
			{"references", map[string]any{"target": target}, true},
			{"change", map[string]any{"target": target, "intent": "remove"}, true},
			{"change", map[string]any{"target": target, "intent": "signature"}, true},
			{"change", map[string]any{"target": target, "intent": "rename", "to": "fresh"}, true},
			{"change", map[string]any{"target": target, "intent": "move", "to": g.moveTo}, false},
			{"impact", map[string]any{"target": target}, false},
			{"tests", map[string]any{"target": target}, false},
			{"neighbors", map[string]any{"target": target}, false},
			{"path", map[string]any{"from": "unrelated", "to": target}, false},
			{"review", map[string]any{}, false},
		} {
			if q.tool == "review" {
				write(g.home, strings.Replace(g.text, "BODY", "edited", 1))
			}
			r, what := ask(q.tool, q.args), fmt.Sprint(q.tool, q.args)
			if _, says := r.Sections["unresolved"]; !says {
				t.Fatalf("%s does not say what is possible", what)
			}
			check(what, r.Sections["unresolved"].Rows.except(""), isPossible)
			if q.listsUse {
				check(what, r.Rows.except(g.home), isUse)
			}
			if q.args["intent"] == "rename" {
				check(what, r.Sections["text"].Rows.except(""), isProse)
				if got := r.Namesakes + r.Locals; got != len(want[isOther]) {
					t.Fatalf("%s: %d lines are left as they are, want %q", what, got, want[isOther])
				}
			}
		}
		for _, dead := range ask("quality", map[string]any{"kind": "dead"}).Rows {
			if dead.ID == target && len(want[isPossible]) > 0 {
				t.Fatalf("it is called dead, in spite of %q", want)
			}
		}
	})
}
