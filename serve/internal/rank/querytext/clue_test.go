package querytext

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestFramesComeInnermostFirst(t *testing.T) {
	for text, want := range map[string][]Place{
		"Traceback (most recent call last):\n  File \"C:\\My Apps\\run.py\", line 3, in <module>\n    go()\n  File \"/v/shop/db.py\", line 12, in save": {
			{"/v/shop/db.py", 12, "save"}, {"C:/My Apps/run.py", 3, ""},
		},
		"tests/test_db.py:4: in test_save\n    save()\nshop/db.py:12: in save": {{"shop/db.py", 12, "save"}, {"tests/test_db.py", 4, "test_save"}},
		"goroutine 1 [running]:\nshop.(*DB).Save(0xc0, {0x1, 0x2})\n\t/go/pkg/mod/shop@v1.2.0/db.go:12 +0x1d\nmain.Map[...].func1(...)\n\t/b/main.go:3": {
			{"/go/pkg/mod/shop@v1.2.0/db.go", 12, "Save"}, {"/b/main.go", 3, "Map"},
		},
		"Error: x\n    at async DB.save [as put] (file:///app/db.js:12:9)\n    at C:\\app\\main.mjs:3:1": {
			{"file:///app/db.js", 12, "save"}, {"C:/app/main.mjs", 3, ""},
		},
		"save@https://example.test/js/db.js?v=2:12:9":                              {{"https://example.test/js/db.js", 12, "save"}},
		"\tat app//com.shop.DB.save(DB.java:12)\n\tat com.shop.DB.<init>(DB.kt:3)": {{"com/shop/DB.java", 12, "save"}, {"com/shop/DB.kt", 3, ""}},
		"See https://example.test/blob/main/db.go#L12-L20 and `store/db.go`.":      {{"https://example.test/blob/main/db.go", 12, ""}, {"store/db.go", 0, ""}},
		"version 1.2.3 and/or db.save at 12:30":                                    nil,
	} {
		if got := Read(text).Places; !slices.Equal(got, want) {
			t.Errorf("%s\ngot %v, want %v", text, got, want)
		}
	}
}

func texts(all []Weighted) string {
	var parts []string
	for _, w := range all {
		parts = append(parts, w.Text)
	}
	return strings.Join(parts, "|")
}

func TestNamesLiteralsAndTerms(t *testing.T) {
	c := Read("Why does `save` ignore max_age?\nI call open() and DB::parseRow, e.g. with --dry-run.\nValueError: no such row: 7")
	for _, check := range [][2]string{
		{texts(c.Names), "save|max_age|open|DB.parseRow|ValueError"},
		{texts(c.Literals), "max_age|parseRow|dry-run|ValueError|no such row"},
		{texts(c.Terms[:5]), "sav|ignor|max|age|row"},
		{texts(Read("parameters timed out").Terms), "param|timout|timeout|parameter|tim|out"},
		{texts(Read("do").Terms), "do"},
	} {
		if check[0] != check[1] {
			t.Errorf("got %s, want %s", check[0], check[1])
		}
	}
}

func TestLineEndsAndRepeatedLinesChangeNothing(t *testing.T) {
	pieces := []string{"at ", "a.b", "x/y.go", ":3", "(", ")", " (", `File "`, `", line `, ", in ", " in ", "@", "`", `"`, "--", "é", "Error: ", "a_b", " ", "\n", ".", "#L", "\\"}
	rapid.Check(t, func(t *rapid.T) {
		body := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "body"), "")
		text := "title\n" + body + "\nlast"
		saved := "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") + "\r\nlast\r\n"
		if got, want := Read(saved), Read(text); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
