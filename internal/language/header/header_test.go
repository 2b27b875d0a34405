package header

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/text/lines"
)

// read takes the declaration of f, or of the type T.
func read(file, text string) *Header {
	s := Source{Name: "f"}
	if !lines.Spells([]byte(text), "f") {
		s = Source{Name: "T", IsType: true}
	}
	for at := range lines.Spellings([]byte(text), s.Name) {
		s.Before, s.After = text[:at], text[at+1:]
		break
	}
	l := language.OfPath(file)
	s.Owner = &Header{Name: "Owner", lang: l}
	return Read(l, s)
}

func TestChangesForUsers(t *testing.T) {
	for _, c := range []struct {
		file, was, is string
		want          Verdict
	}{
		{".go", "func f(a, b int) (n int, err error) {", "func f(\n\tx int, // first\n\ty int,\n) (int, error) {", Fits},
		{".go", "func f(v interface{}) (err error) {", "func f(v any) error {", Fits},
		{".go", "func (s *S[A]) f(a A)", "func (r S[B]) f(a B)", Fits},
		{".go", "func f[A any](a A)", "func f[B any](a B)", Fits},
		{".go", "f func(cmd *C, args []string) `json:\"a\"`", "f func(*C, []string)", Fits},
		{".go", "e, f, g int", "f int", Fits},
		{".go", "var f = errors.New(\"a\")", "var f = errors.New(\"b\")", Fits},
		{".go", "const f = 1", "const f = 2", Fits},
		{".go", "type T struct {\n a int\n}", "type T struct{ b int }", Fits},
		{".go", "const f = 1", "const f = \"1\"", MayBreak},
		{".go", "func f(a int)", "func f(a int, more ...Option)", MayBreak},
		{".go", "func f(from, to string)", "func f(to, from string)", MayBreak},
		{".go", "func f(a old.T)", "func f(a next.T)", MayBreak},
		{".go", "func f(a int)", "func f(a int64)", Breaks},
		{".go", "func f(a int)", "func f(a int, b bool)", Breaks},
		{".go", "func f(c chan int)", "func f(c <-chan string)", Breaks},
		{".go", "func f()", "func f() error", Breaks},
		{".go", "func f() (int, error)", "func f() int", Breaks},
		{".go", "func (s S) f()", "func (s *S) f()", Breaks},
		{".go", "f []int", "f []string", Breaks},
		{".go", "f [4]int", "f [5]int", Breaks},
		{".go", "type T int", "type T string", Breaks},
		{".go", "type T func(a int)", "type T func(b int)", Fits},
		{".go", "type T func(a int)", "type T func(a int) error", Breaks},

		{".py", "def f(a, b=1):", "def f(a, b=2, c=lambda x, y: x < y, *, d=None):", Fits},
		{".py", "def f(a, /):", "def f(b, /):", Fits},
		{".py", "def f(self, a):", "def f(self, a: int) -> None:", Fits},
		{".py", "def f(a: t.Optional[t.List['X']]) -> t.Union[A, B]:", "def f(a: list[X] | None) -> B | A:", Fits},
		{".py", "def f(*, a, b):", "def f(*, b, a):", Fits},
		{".py", "def f(*args, **kw):", "def f(*items, **options):", Fits},
		{".py", "def f(a: int):", "def f(a: int | str):", Fits},
		{".py", "def f(a: int):", "def f(a: str):", MayBreak},
		{".py", "def f(a):", "def f(b):", Breaks},
		{".py", "def f(a, b=1):", "def f(a, b):", Breaks},
		{".py", "def f(a, b=1):", "def f(a, *, b=1):", Breaks},
		{".py", "def f(a, b=1):", "def f(a, c=0, b=1):", Breaks},
		{".py", "def f(a):", "def f(a, /):", Breaks},
		{".py", "def f(a, **kw):", "def f(a):", Breaks},
		{".py", "def f(a):", "def f(a, *, b):", Breaks},
		{".py", "def f(a):", "async def f(a):", Breaks},

		{".ts", "export function f(a: number): void {", "export const f = (b: number, c?: string, d = 1): void => {", Fits},
		{".ts", "function f(a: 'x' | 'y'): A | B {", "function f(a: 'z' | 'y' | 'x'): A {", Fits},
		{".ts", "f(on: (a: number) => void): void;", "f(on: (b: number) => void, ...rest: X[]): void;", Fits},
		{".ts", "function f(a: A): Promise<B> {", "async function f(a: A): Promise<B> {", Fits},
		{".ts", "function f({a}: Options) {", "function f({a, b}: Options = {}) {", Fits},
		{".ts", "const f = x => x", "const f = (y) => y + 1", Fits},
		{".ts", "class T<A> {", "class T<A, B = string> {", Fits},
		{".ts", "function f(a: A) {", "function f(a: B) {", MayBreak},
		{".ts", "function f(a: {x: number}) {", "function f(a: {x: number, y?: number}) {", MayBreak},
		{".ts", "type T =\n | 'a'\n | 'b'\nlet x", "type T =\n | 'a'\nlet x", Breaks},
		{".ts", "function f(a: number) {", "function f(a: string) {", Breaks},
		{".ts", "function f(a?: number) {", "function f(a: number) {", Breaks},
		{".ts", "function f(): A {", "function f(): A | undefined {", Breaks},
		{".ts", "f?: string;", "f: string;", Breaks},
		{".ts", "class T<A> {", "class T<A, B> {", Breaks},
		{".js", "function f(a) {", "function f(a, b) {", Breaks},

		{".java", "public int f(final @Nullable String a) {", "@Deprecated public synchronized int f(String b) {", Fits},
		{".java", "public <A> List<A> f(A[] a) {", "public <B> List<B> f(B... b) {", Fits},
		{".java", "public int e = 1, f = 2;", "public int f = 3;", Fits},
		{".java", "public static enum T {", "public enum T {", Fits},
		{".java", "public void f() {", "public void f() throws IOException {", MayBreak},
		{".java", "public int f(int a) {", "public long f(int a) {", Breaks},
		{".java", "public void f(Map<A, B> a) {", "public void f(Map<A, B> a, int b) {", Breaks},
		{".java", "public static void f() {", "public void f() {", Breaks},
		{".java", "public class T {", "public final class T {", Breaks},
		{".java", "public record T(int a) {", "public record T(int a, int b) {", Breaks},

		{".kt", "fun f(a: Int): A? = null", "fun f(a: Int?, b: () -> Unit = {}): A {", Fits},
		{".kt", "fun f() = 1", "fun f() = 2", Fits},
		{".kt", "fun f(a: Int)", "fun f(b: Int)", Breaks},
		{".kt", "fun f(a: Int?)", "fun f(a: Any)", Breaks},
		{".kt", "fun String.f()", "fun Int.f()", Breaks},
		{".kt", "fun f()", "suspend fun f()", Breaks},
		{".kt", "var f: Int", "val f: Int", Breaks},
		{".kt", "open class T", "class T", Breaks},

		{".rs", "pub fn f<'a>(mut self, a: &'a str) -> Self {", "pub const fn f(self, mut b: &str) -> Owner {", Fits},
		{".rs", "pub fn f(&mut self) {", "pub fn f(&self) {", Fits},
		{".rs", "pub struct T(Inner);", "pub struct T(Box<Inner>);", Fits},
		{".rs", "async fn f() -> A;", "fn f() -> impl Future<Output = A>;", MayBreak},
		{".rs", "pub fn f(a: String) {", "pub fn f(a: impl Into<String>) {", MayBreak},
		{".rs", "#[derive(Clone, Debug)]\npub struct T {", "#[derive(Debug)]\npub struct T {", MayBreak},
		{".rs", "pub fn f(&self) {", "pub fn f(&mut self) {", Breaks},
		{".rs", "pub fn f() -> A {", "pub fn f() -> Result<A, E> {", Breaks},
		{".rs", "pub fn f() {", "pub unsafe fn f() {", Breaks},
		{".rs", "f(i32),", "f(i32, u8),", Breaks},
		{".rs", "pub struct T(pub i32);", "pub struct T(pub i64);", Breaks},

		{".cs", "public void f(int a)", "public void f(int b)", MayBreak},
		{".py", "def f(a, b…", "def f(a, c…", MayBreak},
	} {
		if got := (Change{Old: read(c.file, c.was), New: read(c.file, c.is)}).ForUsers(); got.Verdict != c.want {
			t.Errorf("%s\n%s\ngot %v, want %d", c.was, c.is, got, c.want)
		}
	}
}

func TestChangesForOverriders(t *testing.T) {
	for _, c := range []struct {
		file, was, is string
		want          Verdict
	}{
		{".go", "f(a int)", "f(b int)", Fits},
		{".go", "f(a int)", "f(a int, b ...int)", Breaks},
		{".ts", "f(a: A): void", "f(a: A, b?: B): void", Fits},
		{".ts", "f(a: A, b: B): void", "f(a: A): void", Breaks},
		{".kt", "fun f(a: Int)", "fun f(a: Int, b: Int = 1)", Breaks},
		{".java", "void f();", "int f();", Breaks},
	} {
		if got := (Change{Old: read(c.file, c.was), New: read(c.file, c.is)}).ForOverriders(); got.Verdict != c.want {
			t.Errorf("%s\n%s\ngot %v, want %d", c.was, c.is, got, c.want)
		}
	}
}

func TestChangesForACall(t *testing.T) {
	for _, c := range []struct {
		file, was, is string
		calls         map[string]Verdict
	}{
		{".go", "func f(a int)", "func f(a int, b bool)", map[string]Verdict{"x.f(g(1, 2))": Breaks, "x.f(1, true)": Fits, "x.f()": MayBreak}},
		{".go", "func f(a int)", "func f(a float64)", map[string]Verdict{"x.f(1)": Fits, "x.f(n)": MayBreak}},
		{".go", "func f(a int)", "func f(a string)", map[string]Verdict{"x.f(1)": Breaks, "x.f(n)": Breaks}},
		{".go", "func f(a ...int)", "func f(a, b int)", map[string]Verdict{"x.f(1, 2)": Fits, "x.f(1)": Breaks, "x.f(all...)": MayBreak}},
		{".go", "func f() int", "func f() (int, error)", map[string]Verdict{"\tx.f()\n\ty()": Fits, "n := x.f()": Breaks, "return x.f()": Breaks, "g(x.f())": Breaks}},
		{".go", "func f() A", "func f() B", map[string]Verdict{"n := x.f()": MayBreak}},
		{".py", "def f(a, b=1):", "def f(a, c=1):", map[string]Verdict{"f(1)": Fits, "f(1, 2)": Fits, "f(1,\n b=2)": Breaks, "f(**kw)": MayBreak, "f(a == 1)": Fits}},
		{".py", "def f(self, a, b=1):", "def f(self, a, *, b=1):", map[string]Verdict{"x.f(1, b=2)": Fits, "x.f(1, 2)": Breaks, "Base.f(self, 1)": Fits, "x.f('a, b')": Fits}},
		{".py", "def f(a, b=1):", "def f(a, c=0, b=1):", map[string]Verdict{"f(1, b=2)": Fits, "f(1, 2)": MayBreak}},
		{".ts", "function f(a: A, b?: B)", "function f(a: A, b: B)", map[string]Verdict{"f<X, Y>(a, {b, c})": Fits, "f(a < b)": Breaks, "<f a={1} />": MayBreak}},
		{".kt", "fun f(a: Int = 1, g: () -> Unit)", "fun f(a: Int, g: () -> Unit)", map[string]Verdict{"f(2) { x }": Fits, "f { x }": Breaks}},
		{".rs", "pub fn f(a: &str)", "pub fn f(a: String)", map[string]Verdict{`f("a");`: Breaks}},
	} {
		change := Change{Old: read(c.file, c.was), New: read(c.file, c.is)}
		for text, want := range c.calls {
			before, after, _ := strings.Cut(text, "f")
			if got := change.ForCall(Call{Lang: language.OfPath(c.file), Before: before, After: after}); got != want {
				t.Errorf("%s to %s: %s: got %d, want %d", c.was, c.is, text, got, want)
			}
		}
	}
}

func TestDeclared(t *testing.T) {
	for _, c := range []struct{ file, line, want string }{
		{".go", "func (s *S[T]) Do(a int) {", "Do function S"},
		{".go", "type R[T any] interface {", "R interface"},
		{".go", "\tRead(p []byte) error", "Read function"},
		{".go", "\tSize int", "Size variable"},
		{".go", "\tio.Closer", ""},
		{".py", "async def run(a):", "run function"},
		{".py", "LIMIT: int = 3", "LIMIT variable"},
		{".py", "else:", ""},
		{".ts", "export const enum E {", "E enum"},
		{".ts", "\treadonly size?: number", "size variable"},
		{".ts", "import type A from './a'", ""},
		{".java", "\tpublic <U> List<U> all(int a) {", "all function"},
		{".kt", "suspend fun <T> List<T>.each(a: Int) {", "each function"},
		{".rs", "pub(crate) const fn new() -> Self {", "new function"},
		{".rs", "impl<T> Display for S<T> {", "S"},
	} {
		name, kind, owner := Declared(language.OfPath(c.file), c.line, c.line[0] == '\t')
		if got := strings.TrimSpace(name + " " + kind + " " + owner); got != c.want {
			t.Errorf("%s: got %q, want %q", c.line, got, c.want)
		}
	}
}

func TestPasses(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{".py", "from .a import (\n b as c,\n d,\n)\nfrom .e.f import *\n# from g import h", "[{c b false} {d d false} {* f true}]"},
		{".ts", "export {a as b, type C} from './x'\nexport * from './lib/y.js';\nexport const z = 1", "[{b a false} {C C false} {* y true}]"},
		{".rs", "use a::b;\npub use c::{d as e, f::*};\npub(crate) use g::h;\npub mod i;", "[{e d false} {* f true} {i i true}]"},
	} {
		if got := fmt.Sprint(Passes(language.OfPath(c.file), c.text)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestAnyTextIsReadAndFitsItself(t *testing.T) {
	words := strings.Fields(`( ) [ ] { } < > , ; : = => -> ... * ** / ? | & . @ # ' " - a b 1 self func fun function async impl for lambda where pub interface use export from import as`)
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(append(words, " ", "\n")), 0, 14), func(all []string) string { return strings.Join(all, " ") })
	rapid.Check(t, func(t *rapid.T) {
		before, after, other := text.Draw(t, "before"), text.Draw(t, "after"), text.Draw(t, "other")
		for _, file := range []string{".go", ".py", ".ts", ".java", ".kt", ".rs", ".c"} {
			for _, name := range []string{" f ", " T ", " f("} {
				h := read(file, before+name+after)
				if f := (Change{Old: h, New: read(file, before+name+after)}).ForUsers(); f.Verdict != Fits {
					t.Fatalf("%s: %v", file, f)
				}
				c := Change{Old: h, New: read(file, name+other)}
				c.ForOverriders()
				c.ForCall(Call{Lang: h.lang, Before: before, After: "(" + other + ")"})
			}
			Declared(language.OfPath(file), before+after, true)
			Passes(language.OfPath(file), before+after)
		}
	})
}
