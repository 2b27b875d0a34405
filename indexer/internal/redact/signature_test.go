package redact

import (
	"testing"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
)

func TestSignature(t *testing.T) {
	const function, constant = graph.KindFunction, graph.KindConstant
	for _, c := range []struct {
		language   string
		kind       graph.Kind
		text, want string
	}{
		{"go", function, `func (d *DB) f(a [4]byte, b ...int) (<-chan int, error)`, `func (d *DB) f(a […]byte, b ...int) (<-chan int, error)`},
		{"go", constant, `f time.Duration = 5 * time.Second`, `f time.Duration`},
		{"go", graph.KindField, "f string `json:\"key\"`", `f string …`},
		{"python", function, `def f(a, /, b: int = 3, c=("x,)", 1), *d) -> Literal['y']`, `def f(a, /, b: int = …, c=…, *d) -> Literal[…]`},
		{"python", function, `def f(a, # don't b='x', c)`, `def f(a, …`},
		{"python", function, `def f(a="""x",y""", b=1)`, `def f(a=…`},
		{"typescript", function, `const f = (a = /x,y/, b) =>`, `const f = (a = …`},
		{"typescript", function, `const f = (cb: () => void): string => "x"`, `const f = (cb: () => void): string`},
		{"typescript", graph.KindType, `type f = "a" | 1.5 | B`, `type f = … | … | B`},
		{"rust", function, `fn f<'a>(a: &'a str) -> Tag<'x'>`, `fn f<'a>(a: &'a str) -> Tag<…>`},
		{"ruby", function, `def f(a: "x", b: :y)`, `def f(a: …, b: …`},
		{"cpp", function, `void f(S a = R"(",x)")`, `void f(S a = …`},
		{"c", function, `#define f(a) a + x`, `#define f(a)`},
		{"c", constant, `#define f (x)`, `#define f`},
		{"java", constant, `f("x", 0xFF)`, `f(…, …)`},
		{"kotlin", function, `fun f(a: Int) = x`, `fun f(a: Int)`},
	} {
		if got := signature(&graph.Symbol{Name: "f", Kind: c.kind, Signature: c.text}, language.Named(c.language)); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}
