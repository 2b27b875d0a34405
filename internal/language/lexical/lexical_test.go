package lexical

import "testing"

func TestAmongTakesOnlyWholeWords(t *testing.T) {
	for word, want := range map[string]bool{
		"first": true, "in": true, "last": true, "fir": false, "st": false, "": false, " ": false, "index in": false,
	} {
		if got := Among(word, "first index in last"); got != want {
			t.Errorf("Among(%q) = %t", word, got)
		}
	}
}
