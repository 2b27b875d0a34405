package lang

import (
	"strings"
	"testing"

	"example.com/codegraph/internal/language"
)

func TestEachEntryOfTheTableHasItsCode(t *testing.T) {
	for _, entry := range language.All() {
		l := ForPath("a" + strings.Fields(entry.Extensions)[0])
		if l == nil || l.Parse == nil || (l.Rules == nil) != entry.Document {
			t.Errorf("%s needs a parser and, unless it is a document, rules", entry.Name)
		}
	}
	if len(languages) != len(language.All()) {
		t.Errorf("%d languages have code, and %d an entry", len(languages), len(language.All()))
	}
}
