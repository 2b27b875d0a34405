package header_test

import (
	"testing"

	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/header"
)

// The signatures are those of sources, and those that each compiler gives for a jar.
func TestOverloadsReadAlikeInJavaAndKotlin(t *testing.T) {
	for _, c := range []struct{ lang, signature, want string }{
		{"java", "public void f()", "()"},
		{"java", "void f(int, Meter.Mode, String[], List<String>)", "(int,mode,[],list,)"},
		{"java", "public <T> T f(final Integer n, @Nullable java.util.Map<T, T> all, T one, char c[])", "(int,map,,[],)"},
		{"java", "static void f(String...)", "(string,)"},
		{"kotlin", "fun f(Int, Meter.Mode!, (Mutable)List<String!>!, Array<(out) String!>!): Unit", "(int,mode,list,[],)"},
		{"kotlin", "fun <T : Any> List<T>.f(text: String? = …, vararg all: Any, block: T.(Int) -> Unit): T", "list.(string,object,->,)"},
		{"kotlin", "public fun Meter?.f(bytes: ByteArray, block: (() -> Unit)? = null)", "meter.([],->,)"},
		{"kotlin", "constructor(n: Int)", "(int,)"},
	} {
		o, ok := header.OverloadOf(language.Named(c.lang), c.signature, "f")
		if !ok || o.String() != c.want {
			t.Errorf("%s gives %s, want %s", c.signature, o, c.want)
		}
		if again, _ := header.ParseOverload(c.want); again.String() != c.want {
			t.Errorf("%s is parsed as %s", c.want, again)
		}
	}
}
