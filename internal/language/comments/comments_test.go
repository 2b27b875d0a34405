package comments_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/comments"
)

// In each text, the words CODE, NOTE, TEXT and OBEY say what they lie in.
var texts = [][2]string{
	{"go", "CODE /* NOTE\nNOTE */ CODE `TEXT\n// TEXT\\` CODE '\"' CODE // NOTE\n//go:embed OBEY\nCODE"},
	{"typescript", "CODE `TEXT ${ {a: CODE(`TEXT`)} + CODE } TEXT` CODE; x = /[/*`]TEXT/; CODE / CODE / CODE\n<p>it's</p>\nCODE"},
	{"python", "CODE '''TEXT\n# TEXT''' f'TEXT {CODE:#x} {{TEXT}}' '{TEXT}' # NOTE\nif'{TEXT}': CODE"},
	{"c", "CODE\n#if 0\nNOTE\n#ifdef X\n#else\nNOTE\n#endif\nNOTE\n#else\nCODE\n#endif\n#if 0 || CODE\nCODE\n#endif"},
	{"csharp", "@\"TEXT\\\" CODE $\"TEXT {CODE}\"\n#if false\nNOTE\n#endif\nCODE"},
	{"rust", "/* /* NOTE */ NOTE */ CODE '\"' CODE<'a> r#\"TEXT \" TEXT\"# CODE"},
	{"ruby", "x =begin CODE end\n=begin\nNOTE\n=end\nCODE(<<~SQL, CODE)\n  TEXT it's\n  #{CODE}\nSQL\nCODE \"TEXT #{CODE}\" << CODE"},
	{"php", "CODE #NOTE\n#[CODE] CODE 'TEXT' # NOTE"},
	{"swift", "\"TEXT \\(CODE(1) + CODE) TEXT\" CODE"},
	{"java", "\"\"\"\nTEXT \" TEXT\"\"\" CODE '\"' CODE"},
}

func TestEachWordIsOfItsKind(t *testing.T) {
	kinds := map[string]comments.Kind{"CODE": comments.Code, "NOTE": comments.Comment, "TEXT": comments.String, "OBEY": comments.Directive}
	for _, c := range texts {
		spans := comments.Scan(language.Named(c[0]), []byte(c[1]))
		for at := range len(c[1]) - 3 {
			if want, ok := kinds[c[1][at:at+4]]; ok && spans.At(at).Kind != want {
				t.Errorf("%s: got kind %d at the end of %q", c[0], spans.At(at).Kind, c[1][:at+4])
			}
		}
	}
}

func TestSpansAreInOrderInAnyText(t *testing.T) {
	pieces := strings.Fields(`" ' """ / * # \ ( ) { } ${ #{ f $ @ <<~AB AB = #if #endif 0 r#"`)
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(append(pieces, "`", " ", "\n"))).Draw(t, "text"), "")
		end := 0
		for _, s := range comments.Scan(rapid.SampledFrom(language.All()).Draw(t, "language"), []byte(text)) {
			if s.Start < end || s.End <= s.Start || s.End > len(text) {
				t.Fatalf("got %v after %d", s, end)
			}
			end = s.End
		}
	})
}
