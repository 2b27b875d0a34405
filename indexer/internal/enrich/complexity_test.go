package enrich

import (
	"slices"
	"strings"
	"testing"

	"example.com/codegraph/indexer/internal/lang"
	"example.com/codegraph/indexer/internal/syntax"
)

func parse(path, code string) *syntax.File { return lang.ForPath(path).Parse(path, []byte(code)) }

func TestBranches(t *testing.T) {
	for _, c := range []struct {
		path, code string
		want       int
	}{
		{"a.go", "package a; func f() { if a && b || c { for range x { switch { case y: default: } } } }", 5},
		{"a.go", "package a; func f() { // if\n/* for */ s := \"if \\\" ||\" + `\nif` + iffy; r := '\"'; x &^= 1; if r {} }", 1},
		{"a.py", "if a and b: # or\n  '''\n  while\n  '''\nelif c // d: [x for x in y]\ntry: pass\nexcept E: f'{a or b}'", 6},
		{"a.ts", "a ? b : c ?? d?.e; p.catch(f); let o: {k?: T}; try {} catch {}; /if/.test(s)", 3},
		{"a.rs", "impl A for B { fn f<'a>(x: &&'a str) { match x { A => g(|| 1), B => '\"', _ => a || b }; y?; m!(|| 1); } }", 3},
		{"A.java", "class A { void f() { List<?> l; List<? extends T> m; do {} while (a); var s = \"\"\"\nif\n\"\"\"; } }", 1},
		{"A.java", "class A { int f() { switch (a) { case 1: case 2: default: } return a ? b : c; } }", 3},
		{"a.rb", "x unless y.empty? # if\ncase z when 1 then a end\nif a then b ? c : d end", 4},
		{"a.php", "<?php function f() { # if a or b\n foreach ($a as $b) { if ($b) {} elseif ($c ?? $d) {} } }", 4},
		{"a.kt", "fun f() { when (a) { 1 -> b\n 2 -> c\n else -> d }\n try { if (a && b) c } catch (e: E) {} }", 5},
		{"a.swift", "func f() { guard a || b else { return }\n switch c { case 1: d ? e : f\n default: g ?? h }\n do {} catch {} }", 6},
		{"a.cs", "class A { void F(int? n) { foreach (var a in b) { c = a switch { 1 => d ? e : f, _ => g?.h }; } } }", 3},
		{"a.cpp", "void f(T&& t) { while (a && b) { c ? d : e; } }", 3},
		{"a.dart", "void f(int? n) { for (;;) { if (a && b) c ? d : 'if'; } }", 4},
		{"a.sql", "CREATE FUNCTION f() AS $$ BEGIN -- if\n IF a THEN b; ELSIF c THEN d; END IF; END $$;", 2},
	} {
		if got := len(parse(c.path, c.code).Branches); got != c.want {
			t.Errorf("%s: got %d, want %d in %s", c.path, got, c.want, c.code)
		}
	}
}

func TestCopiesDifferOnlyInNamesLiteralsAndComments(t *testing.T) {
	codes := func(code string) []uint32 {
		return appendTokens(nil, parse("a.php", code).Tokens(0, int32(len(code))))
	}
	const code = `<?php if ($a) { f("// x", 1); } # it's so`
	if other := `<?php if ($count) { /* if */ g(2, 'y'); }`; !slices.Equal(codes(code), codes(other)) {
		t.Errorf("got %v and %v", codes(code), codes(other))
	}
	if slices.Equal(codes(code), codes(strings.Replace(code, "if", "while", 1))) {
		t.Error("a keyword made no difference")
	}
}
