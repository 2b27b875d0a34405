package walk

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const ownStart = "<!-- cg -->"

func TestRead(t *testing.T) {
	// The keys are put together here, so that this file holds none.
	begin, end := beginMarker+"RSA PRIVATE KEY-----", endMarker+"RSA PRIVATE KEY-----"
	line, tail := strings.Repeat("Made/Up+9", 7)+"A", "Tail7w=="
	saved := strings.NewReplacer("BEGIN", begin, "END", end, "LINE", line, "TAIL", tail)
	masked := strings.NewReplacer("BEGIN", begin, "END", end, "LINE", strings.Repeat("x", len(line)), "TAIL", strings.Repeat("x", len(tail)))

	for name, c := range map[string]struct {
		content string
		want    Content // with the masked content as its Text, if no flag is set
	}{
		"key.txt":      {"\nBEGIN\nLINE\nEND\n", Content{Secret: true}},
		"account.json": {`{"private_key": "BEGIN\nLINE\nEND\n"}`, Content{Secret: true}},
		"raw.go":       {content: "const key = `BEGIN\nLINE\nLINE\nTAIL\nEND`\n"},
		"escaped.js":   {content: `const key = "BEGIN\nLINE\nTAIL\nEND\n";`},
		"joined.go":    {content: "var key = \"BEGIN\\n\" +\n\t\"LINE\\n\" +\n\t\"TAIL\\n\" +\n\t\"END\"\n"},
		"comment.go":   {content: "// BEGIN\n// LINE\n// TAIL\n// END\n"},
		"short.yaml":   {content: "key: |\n  BEGIN\n  TAIL\n  END\n"},
		"one-line.sh":  {content: "KEY='BEGIN LINE LINE TAIL END'\n"},
		"unclosed.py":  {content: "key = 'BEGIN\\nLINE'\ncheck(key)\n"},
		"mention.go":   {content: "return wrap(\"BEGIN\", encodePrivateKeyMaterialAsText(key), \"END\")\n"},
		"mention.md":   {content: "A key starts with BEGIN and ends with END.\n"},
		"large.go":     {strings.Repeat("a", 1001), Content{TooLarge: true}},
		"page.txt":     {"\ufeff" + ownStart + "\r\n", Content{Artifact: true}},
		"large.html":   {ownStart + strings.Repeat("a", 1001), Content{Artifact: true}},
		"own.bin":      {ownStart + strings.Repeat("\x00", 99), Content{Binary: true, Artifact: true}},
		"large.bin":    {strings.Repeat("\x00", 1001), Content{Binary: true}},
	} {
		root := t.TempDir()
		if err := os.WriteFile(filepath.Join(root, name), []byte(saved.Replace(c.content)), 0o644); err != nil {
			t.Fatal(err)
		}
		w := New(root, Options{})
		w.IsOutput = func(start []byte) bool { return strings.HasPrefix(string(start), ownStart) }
		got, err := w.Read(name, 1000)
		want, text := c.want, ""
		if !want.Secret && !want.TooLarge && !want.Binary && !want.Artifact {
			text = masked.Replace(c.content)
		}
		if err != nil || string(got.Text) != text || got.Secret != want.Secret || got.TooLarge != want.TooLarge || got.Binary != want.Binary || got.Artifact != want.Artifact {
			t.Errorf("%s: got %+v, %v, with the text\n%s", name, got, err, got.Text)
		}
	}
}

func TestTokensAreMaskedAndNamesAreNot(t *testing.T) {
	body := strings.Repeat("aB3", 12)
	const names = " npm_config_fetch_retry_maxtimeout_of_http2_requests ASIA_PACIFIC_SOUTHEAST_2 my_hf_"
	text := []byte(`a = "ghp_` + body + `"` + names + body)
	maskTokens(text)
	if want := `a = "ghp_` + strings.Repeat("x", len(body)) + `"` + names + body; string(text) != want {
		t.Errorf("got %s", text)
	}
}
