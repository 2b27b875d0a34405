package searchterms

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestWords(t *testing.T) {
	for text, want := range map[string]string{
		"parseHTTPHeaders_v2":   "parse HTTP Headers v2",
		"userIDs, URLsFor(x)":   "user IDs URLs For x",
		"sha256Sum MAX_RETRIES": "sha256 Sum MAX RETRIES",
		"HTTPAsync kebab-case":  "HTTP Async kebab case",
		"größeÄndern 月次report":  "größe Ändern 月 次 report",
		"\xff\xfe broken😀bytes": "broken bytes",
	} {
		var got []string
		for word := range Words([]byte(text)) {
			got = append(got, string(word))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestInflectionsShareATerm(t *testing.T) {
	for _, family := range []string{
		"save Saves saved SAVING", "query queries queried querying", "run runs running", "add adds added adding",
		"class classes", "status statuses", "string strings", "cookie cookies", "embed embeds embedded", "call called",
	} {
		if terms := Terms(family); len(terms) != 1 {
			t.Errorf("%q gave %q", family, terms)
		}
	}
	if terms := Terms("handle handler string str a 7 404 1700000000"); strings.Join(terms, " ") != "handl handler string str 404" {
		t.Errorf("got %q", terms)
	}
}

func TestEveryCaseStyleGivesTheSameTerms(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.StringMatching("[a-z]{3,9}"), 1, 5).Draw(t, "words")
		camel := ""
		for _, word := range words {
			camel += strings.ToUpper(word[:1]) + word[1:]
		}
		want := strings.Join(Terms(strings.Join(words, " ")), " ")
		for _, name := range []string{camel, strings.ToUpper(strings.Join(words, "_"))} {
			if got := strings.Join(Terms(name), " "); got != want {
				t.Fatalf("%q gave %q, want %q", name, got, want)
			}
		}
	})
}
