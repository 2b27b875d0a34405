package lines

import "testing"

func TestHeader(t *testing.T) {
	for text, want := range map[string]string{
		"func f(a interface{}) int { return 1 }":   "func f(a interface{}) int",
		"func f(\n\ta int, // why\n) {\n}":         "func f(a int)",
		"def f(a: str = ')') -> int: return 1":     "def f(a: str = ')') -> int",
		"const f = ({a}: P): {b: number} => a + 1": "const f = ({a}: P): {b: number}",
		"Save(x int) error\nLoad()":                "Save(x int) error",
	} {
		if got := Of([]byte(text)).Header(1); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
