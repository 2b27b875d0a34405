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
		{"kotlin", "fun <CommandT> f(vararg names: Array<out String>)", "(string,)"},
		{"kotlin", "fun <CommandT> f(vararg all: Array<out CommandT>)", "(,)"},
		{"kotlin", "var Meter.f: (Int) -> Unit", "meter.()"},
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

func TestArgumentsRuleOutOverloads(t *testing.T) {
	for pair, fits := range map[[2]string]bool{
		{"string", "charsequence"}: true, {"int", "long"}: true, {"int", "number"}: true, {"dog", "animal"}: true, {"", "reader"}: true,
		{"class", "type"}: true, {"[]", "object"}: true, {"object", ""}: true,
		{"string", "reader"}: false, {"reader", "string"}: false, {"type", "class"}: false, {"object", "element"}: false,
		{"[]", "element"}: false, {"int", "string"}: false, {"dog", "int"}: false,
	} {
		same, _ := header.Overload{Types: pair[1:]}.Fit(header.Overload{Types: pair[:1], Given: true})
		if (same >= 0) != fits {
			t.Errorf("an argument %q for a parameter %q gives %d", pair[0], pair[1], same)
		}
	}
}
