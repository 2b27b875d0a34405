package scipread

import (
	"slices"
	"strings"
	"testing"

	"example.com/codegraph/internal/testenv/fuzztest"
)

func FuzzSymbol(f *testing.F) {
	fuzztest.Add(f, 500, "scip-go gomod my  app v1.2 `a``pp`/I#Run(+1).(x)", "rust-analyzer cargo c 1 m/impl#[`&T<U>`][Tr]é().", "local 1", "x . . . a:b!")
	f.Fuzz(func(t *testing.T, data []byte) {
		symbol := strings.ToValidUTF8(string(data), "") // protobuf has refused any other
		name, canonical := Parse(symbol), new(quirks).canonical(symbol)
		if again := new(quirks).canonical(canonical); again != canonical {
			t.Errorf("canonical %q becomes %q", canonical, again)
		}
		if same := Parse(canonical); name.Parts != nil && (same.Package != name.Package || !slices.Equal(same.Parts, name.Parts)) {
			t.Errorf("%+v, but without its version %+v", name, same)
		}
	})
}
