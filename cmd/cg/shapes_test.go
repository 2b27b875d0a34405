//go:build linux

package main

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var shapeSize = flag.Int("shapes", 0, "also index each shape of source by itself, in files of so many bytes")

// A shape is a text that can be made as deep or as long as wanted. It is written
// "head«open»middle«close»tail", where the parts in guillemets repeat, and "§"
// counts. The second such part may be left out.
type shape string

func (s shape) times(n int) string {
	var text strings.Builder
	for i, part := range strings.Split(strings.ReplaceAll(string(s), "»", "«"), "«") {
		for k := range 1 + i%2*(n-1) {
			text.WriteString(strings.ReplaceAll(part, "§", strconv.Itoa(k)))
		}
	}
	return text.String()
}

// expressions are shapes that most languages share.
var expressions = []shape{
	"«(»a«)»", "«f(»a«)»", "«a + »a", "a«.f()»", "«a[»a«]»", "«- »a", "f(«a, »a)", `"«é»"`, "«a»", "«(»", "«a < »a", "«{»", "«} ) ; »",
}

// sourceShapes has for each extension the place of an expression, and then the language's own shapes.
var sourceShapes = map[string][]shape{
	".go": {"package a\nfunc f(a int) { a = ¤ }\n", "package a\nfunc f(a int) {«if a := a; a {»«}»}\n", "package a\nvar a «struct{ a »int«}»\n",
		"package a\nvar a = «func() { f(»«)}»\n", "package a\n«func f§() { f§() };»\n", "package a\ntype T struct{}\n«func (t T) M§() { t.M0() }\n»",
		"package a\n«type T§ interface{ M§() }\nfunc (T) M§() {}\n»", "package a\n«func init() {}\n»", "package a\nvar a «[]*»int\n", "package a\n«// a\n»func f() {}\n"},
	".ts": {"function f(a) { a = ¤; }\n", "«function f() {»«}»\n", "const a = «() => »a;\n", "const a = «{a: »a«}»;\n", "«namespace a {»«}»\n", "let a: «A<»A«>»;\n",
		"«export function f§() { f§(); }»\n", "class A {«m§() { this.m0(); }\n»}\n", "type A = «'a§' | »A;\n", "const a = «`${»a«}`»;\n", "«if (a) f(); else »f();\n",
		"«describe('a', () => {»«});»\n", "«class A§ extends A1§ { m() {} }\n»", "«app.get('/a§', f);\n»", "const «[»a«]» = a;\n", "«function f(a: A§): void;\n»"},
	".tsx": {"const a = ¤;\n", "const a = «<A b={a}>»«</A>»;\n"},
	".py": {"def f(a):\n  a = ¤\n", "a = «lambda a: »a\n", "«def f§(): f§()\n»", "def f(a):\n«  a = a.b\n»", "class A:\n«  def m§(self): self.a§ = self.m0()\n»",
		"a = «[a for a in »a«]»\n", "a: «A[»A«]»\n", "«@a\n»def f(): pass\n", "import «a.»a\n", "«from a§ import *\nf§()\n»", "if a: f()\n«elif a: f()\n»"},
	".rs": {"fn f(a: A) { a = ¤; }\n", "«mod a {»«}»\n", "«fn f() {»«}»\n", "fn f() { «m!(»a«)» }\n", "type A = «A<»A«>»;\n", "use «a::{»a«}»;\n",
		"«fn f§() { f§() }»\n", "fn f() {«let a = a;»}\n", "fn f() { «|a| »a }\n", "#[cfg(«not(»a«)»)] fn f() {}\n", "struct A;\n«impl A { fn m§(&self) { self.m0() } }\n»"},
	".java": {"class A { void f(A a) { a = ¤; } }\n", "«class A {»«}»\n", "class A { «A<»A«>» a; }\n", "class A {«void m§() { m§(); }»}\n",
		"class A {«void m(A§ a) { m(a); }\n»}\n", "class A { A a = «a -> »a; }\n", "class A { A a = «new A() { A a = »a«; }»; }\n"},
	".kt":    {"fun f(a: A) { a = ¤ }\n", "«class A {»«}»\n", "val a = «f { »a« }»\n", "val a: «A<»A«>» = a\n", "«fun f§() { f§() }\n»"},
	".cs":    {"class A { void f(A a) { a = ¤; } }\n", "«namespace A {»«}»\n", "«class A {»«}»\n", "class A { «A<»A«>» a; }\n", "class A {«void m§() { m§(); }»}\n", "«#if A\n»«#endif\n»"},
	".swift": {"func f(a: A) { a = ¤ }\n", "«class A {»«}»\n", "let a = «f { »a« }»\n", "let a: «[»A«]» = a\n", "«func f§() { f§() }\n»"},
	".php":   {"<?php function f($a) { $a = ¤; }\n", "<?php «function f() {»«}»\n", "<?php $a«->f()»;\n", "<?php $a = «[»«]»;\n", "<?php «function f§() { f§(); }»\n"},
	".rb":    {"def f(a)\n  a = ¤\nend\n", "«class A\n»«end\n»", "«f do |a|\n»«end\n»", "«\"#{»a«}\"»\n", "«def f§; f§; end\n»", "«A::»A\n"},
	".c": {"int f(int a) { a = ¤; }\n", "void f() «{»«}»\n", "«struct a {»«} a;»\n", "int «(*»a«)»;\n", "«#if A\n»«#else\n#endif\n»", "«int f§() { f§(); }»\n",
		"«#define A§ A1§\n»", "«M(»a«)» int a;\n", "«A »a;\n"},
	".cpp": {"int f(int a) { a = ¤; }\n", "«namespace a {»«}»\n", "«A<»A«>» a;\n", "«class A {»«};»\n", "auto a = «[] { f(»«); }»;\n", "«void f(A§ a) { f(a); }\n»", "int «a::»a;\n"},
	".m":   {"int f(int a) { a = ¤; }\n", "void f() { «[»a« m]»; }\n", "void f() { «^{»«};» }\n", "@implementation A\n«- (void)m§ { [self m§]; }\n»@end\n"},
	".dart": {"f(a) { a = ¤; }\n", "«f() {»«}»\n", "«A<»A«>» a;\n", "var a = «() => »a;\n", "«f§() { f§(); }»\n", "f() { «if (a) f(); else »f(); }\n", "var a = «'${»a«}'»;\n",
		"f() { var «(»a«,)» = a; }\n", "«@a »f() {}\n"},
	".sql": {"SELECT ¤ FROM a;\n", "«SELECT a FROM (»a«)»;\n", "«CREATE TABLE a§(a INT REFERENCES a0);»\n", "CREATE TABLE a(«a§ INT, »a INT);\n", "«BEGIN »«END; »\n", "«CREATE »\n", "«$a§$ »\n"},
	".md": {"¤\n", "«>» a\n", "«- »a\n", "«[»a«](a)»\n", "«*a »\n", "«*a _b »«c_ d* »\n", "«# a§\n»", "«`a` »\n", "«[a](»\n", "«<a »\n", "«[a§]: a\n»", "«a\n»===\n",
		"«![»a«]»\n", "«a <!--»\n"},

	"/package.json":        {`{"exports": «{"a": »"a"«}»}`, `{"workspaces": ["«{a,}»b"]}`},
	"/tsconfig.json":       {`{"a": «[»«]»}`, `{"a": «[/*]*/»«]»}`, `{"include": ["«{a,}»b", "«**/»b"]}`},
	"/pnpm-workspace.yaml": {"packages: «[»«]»\n", "packages:\n«- »a\n", "«a§: a\n»"},
	"/pubspec.yaml":        {"name: a\na: «{a: »a«}»\n", "a: «[']',»«]»\n", "a: {«k»: [«1,»]}\n", "name: a\na: &a a\n«a§: &a [*a, *a]\n»dependencies: {a: *a}\n"},
	"/Cargo.toml":          {"a = «[»«]»\n", "a = «[']',»«]»\n", "a = «{a = »1«}»\n", "[«a.»a]\n", "«a§ = 1\n»"},
	"/pom.xml":             {"«<a>»«</a>»\n"},
	"/.gitignore":          {"«*a»b\n", "«a§\n»", "«[»\n"},
}

// shapesOf returns the shapes of a kind of file.
func shapesOf(kind string) (all []shape) {
	for _, s := range sourceShapes[kind] {
		if !strings.Contains(string(s), "¤") {
			all = append(all, s)
			continue
		}
		for _, expression := range expressions {
			all = append(all, shape(strings.Replace(string(s), "¤", string(expression), 1)))
		}
	}
	return all
}

// filesOf puts a source in a folder. A manifest gets the sources that make it count.
func filesOf(dir, kind, text string) map[string]string {
	if !strings.HasPrefix(kind, "/") {
		return map[string]string{dir + "/a" + kind: text}
	}
	files := map[string]string{dir + "/package.json": "{}", dir + "/aaaa/package.json": "{}"}
	for _, source := range []string{"aaaa/a.ts", "lib/a.dart", "src/lib.rs", "A.java"} {
		files[dir+"/"+source] = "\n"
	}
	files[dir+kind] = text
	return files
}

const tooComplex = "nested too deeply or too costly to parse"

func TestEveryShapeOfSourceIsParsedAtARealDepth(t *testing.T) {
	files := map[string]string{}
	for kind := range sourceShapes {
		for i, s := range shapesOf(kind) {
			maps.Copy(files, filesOf(fmt.Sprint(kind[1:], i), kind, s.times(50)))
		}
	}
	if out := capped(t, treeOf(t, files), "", "index", "--runtime", "none").want(0); strings.Contains(out, "left out") {
		t.Error(out)
	}
}

func TestSourceThatIsTooDeepIsNamedAndStaysSearchable(t *testing.T) {
	files := map[string]string{"b.go": "package a\nfunc Fine() { Fine() }\n"}
	for kind, shapes := range sourceShapes {
		if depth := cmp.Or(map[string]int{".go": 100_001, ".dart": 601}[kind], 20_001); kind[0] == '.' && kind != ".md" && kind != ".sql" {
			files["a"+kind] = shape(strings.Replace(string(shapes[0]), "¤", "«(»needle«)»", 1)).times(depth)
		}
	}
	root := treeOf(t, files)
	capped(t, root, "", "index", "--runtime", "none").want(0, tooComplex, "split or flatten")
	capped(t, root, "", "query", "callers", "Fine").want(0, "b.go")
	delete(files, "b.go")
	capped(t, root, "", "query", "search", "needle").want(0, slices.Collect(maps.Keys(files))...)
	capped(t, root, "", "query", "status").want(0, tooComplex)
}

// TestShapesAtFullSize takes minutes, so it runs only with -shapes. It tries
// each shape as one whole, and as many that are 2,000 deep.
func TestShapesAtFullSize(t *testing.T) {
	if *shapeSize == 0 {
		return
	}
	for _, kind := range slices.Sorted(maps.Keys(sourceShapes)) {
		for i, s := range shapesOf(kind) {
			t.Run(fmt.Sprint(kind[1:], "-", i), func(t *testing.T) {
				part := s.times(2000)
				texts := []string{s.times(*shapeSize * 2000 / len(part) * 9 / 10)}
				if kind[0] == '.' && !strings.Contains(string(s), "§") {
					head, body, _ := strings.Cut(part, map[string]string{".go": "\n", ".php": " "}[kind])
					texts = append(texts, head+strings.Repeat("\n"+body, max(*shapeSize/len(part), 1)))
				}
				for _, text := range texts {
					root := treeOf(t, filesOf(".", kind, text))
					r := capped(t, root, "", "index", "--runtime", "none")
					t.Logf("%q: %s, refused: %t", s, r.cost(), strings.Contains(r.out, tooComplex))
					if strings.Contains(r.want(0), "a fault in cg") {
						t.Error(r.out)
					}
					os.RemoveAll(root)
				}
			})
		}
	}
}
