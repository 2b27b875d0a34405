package artifact

import (
	"os"
	"strings"
	"testing"
)

func TestOutputIsKnownByItsStart(t *testing.T) {
	database := sqliteMagic + strings.Repeat("\x00", 52)
	for start, want := range map[string]bool{
		string(must(os.ReadFile(packed(t, 1)))): true,
		HTMLStart + "\r\n":                      true,
		database + SQLiteID:                     true,
		`{"digest":"sha256:` + strings.Repeat("0", 64) + `","nodes":[`: true,

		"A page starts with " + HTMLStart: false,
		"run the " + signature:            false,
		`{"digest":"1f","nodes":[]}`:      false,
		database + "\x00\x00\x00\x00":     false,
		"":                                false,
	} {
		if got := IsOutput([]byte(start)); got != want {
			t.Errorf("%.80q: got %t", start, got)
		}
	}
}
