package text

import (
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

func TestEverySavedFormGivesTheCleanText(t *testing.T) {
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
	words := rapid.SampledFrom([]string{"func f()", "café ", " €5", " “so” ", "\n", "\t", "größe"})
	rapid.Check(t, func(t *rapid.T) {
		want := "x = 1\n" + strings.Join(rapid.SliceOf(words).Draw(t, "words"), "")
		saved := strings.ReplaceAll(want, "\n", rapid.SampledFrom([]string{"\n", "\r\n", "\r", "\r\r\n"}).Draw(t, "end"))
		data, err := rapid.SampledFrom(encodings).Draw(t, "encoding").NewEncoder().Bytes([]byte(saved))
		if err != nil {
			t.Fatal(err)
		}
		if got, ok := Decode(data); !ok || string(got) != want {
			t.Fatalf("Decode(%q) = %q, %v; want %q", data, got, ok, want)
		}
	})
}

func TestDecode(t *testing.T) {
	const binary = "(binary)"
	for name, c := range map[string]struct{ in, want string }{
		"empty":                {"", ""},
		"surrogate pair":       {"\xff\xfea\x00\x3d\xd8\x00\xde", "a😀"},
		"one stray byte":       {"日本語 caf\xe9", "日本語 caf\uFFFD"},
		"a column for each":    {"d\xe9j\xe0\xa0!", "d\uFFFDj\uFFFD\uFFFD!"},
		"half a sequence":      {"\xe9\xa0!", "\uFFFD\uFFFD!"},
		"stray after a mark":   {"\uFEFFcaf\xe9\n", "caf\uFFFD\n"},
		"UTF-16 with no mark":  {"x\x00=\x001\x00\n\x00", binary},
		"raw NUL in a quote":   {"const separator = '\x00';\n", "const separator = '\x00';\n"},
		"CR within a line":     {"a\rb\r\n", "a\rb\n"},
		"PNG":                  {"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", binary},
		"longer than the head": {"'\x00'" + strings.Repeat("日", headLen), "'\x00'" + strings.Repeat("日", headLen)},
		"long UTF-16":          {"\xff\xfe" + strings.Repeat("a\x00", 2*headLen) + "b", strings.Repeat("a", 2*headLen) + "\uFFFD"},
		"zeros":                {"\x00\x00\x00\x00", binary},
		"table of integers":    {"\x01\x00\x02\x00\x03\x00", binary},
	} {
		got, ok := Decode([]byte(c.in))
		if !ok {
			got = []byte(binary)
		}
		if string(got) != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestTextIsAlwaysValidUTF8(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		if got, _ := Decode(rapid.SliceOf(rapid.Byte()).Draw(t, "data")); !utf8.Valid(got) {
			t.Fatalf("got %q", got)
		}
	})
}
