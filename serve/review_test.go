package serve_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/codegraph/internal/graph/graphtest"
	"example.com/codegraph/serve"
)

const rateDiff = `diff --git a/tax.go b/tax.go
--- a/tax.go
+++ b/tax.go
@@ -1,10 +1,10 @@
-package till
+package till // of the shop
 
 // tax is a fifth.
-func tax(n int) int {
+func tax(n, rate int) int {
 	return n / 5
 }
 
 func Gross(n int) int {
-	return n + tax(n)
+	return n + tax(n, 5)
 }
`

func withRate(text string) string {
	return strings.NewReplacer("package till", "package till // of the shop", "tax(n int)", "tax(n, rate int)", "tax(n)", "tax(n, 5)").Replace(text)
}

func TestEveryKindOfReviewAgrees(t *testing.T) {
	want := []string{
		"2 symbols changed", "4 tax [no test reaches it]  signature now func tax(n, rate int) int", "8 Gross [no test reaches it]  body",
		"not yet updated: 1, all precise\nprint/print.go\n  4 Receipt", "3 Receipt [1]  calls tax", "outside any known symbol: tax.go:1\n",
	}
	files := till()
	before := graphtest.Build(files)
	c := checkOut(t, before)
	c.says("review", args{}, "0 symbols changed")
	c.says("review", args{"diff": rateDiff}, want...)

	c.write("tax.go", withRate(string(before.Files[len(before.Files)-1].Text)))
	c.write("rate.diff", rateDiff)
	c.says("review", args{}, want...)
	c.says("review", args{"diff": "rate.diff"}, want...)

	c.must(os.Rename(c.graphAt, c.path("old.db.zst")))
	files["tax.go"] = withRate(files["tax.go"])
	c.serve(graphtest.Build(files))
	c.says("review", args{"diff": strings.NewReplacer("diff --git a/tax.go b/tax.go\n", "", " a/", " /old/till/", " b/", " /new/till/").Replace(rateDiff)}, want...)
	c.says("review", args{"base": "old.db.zst"}, want...)
}

func TestReviewOfRemovedAndMovedCode(t *testing.T) {
	const tax = "// tax is a fifth.\nfunc tax(n int) int {\n\treturn n / 5\n}\n"
	c := checkOut(t, graphtest.Build(till()))
	c.edit("tax.go", "a fifth", "20%")
	c.says("review", args{}, "4 tax  comment", "!affected")
	c.edit("tax.go", "20%", "a fifth")
	c.edit("tax.go", tax, "")
	c.says("review", args{}, "removed: tax.go::tax", "not yet updated: 2")
	c.edit("tax.go", "tax(n)\n}\n", "tax(n)\n}\n\n"+tax)
	c.says("review", args{}, "0 symbols changed")
	c.edit("tax.go", tax, "")
	c.write("`@all`.go", tax)
	c.says("review", args{"format": "markdown"}, "- new files: `` `@all`.go ``", "!not yet updated")
}

func TestABaseTellsWhoStillUsesWhatWasRemoved(t *testing.T) {
	files := till()
	c := checkOut(t, graphtest.Build(files))
	c.must(os.Rename(c.graphAt, c.path("old.db.zst")))
	files["tax.go"] = "package till"
	files["print/print.go"] = "\n" + strings.Replace(files["print/print.go"], " ¶ call tax.go::tax", "", 1)
	after := graphtest.Build(files)
	for _, f := range after.Files {
		c.write(f.Path, string(f.Text))
	}
	c.serve(after)
	c.says("review", args{"base": "old.db.zst"}, "removed: tax.go::tax, tax.go::Gross", "not yet updated: 1", "5 Receipt  return tax(100)")
}

func TestReviewReadsOnlyInputsUnderTheRoot(t *testing.T) {
	c := checkOut(t, graphtest.Build(till()))
	outside := filepath.Join(t.TempDir(), "x.diff")
	c.must(os.WriteFile(outside, []byte(rateDiff), 0o644))
	c.must(os.Symlink(outside, c.path("link.diff")))
	c.write(".env", rateDiff)
	up, _ := filepath.Rel(c.root, outside)
	for _, a := range []args{{"diff": outside}, {"diff": up}, {"diff": "link.diff"}, {"diff": ".env"}, {"diff": "-"}, {"base": up}, {"base": "link.diff"}} {
		if _, err := c.Call(t.Context(), "review", a); !errors.Is(err, serve.ErrUsage) {
			t.Errorf("%v gave %v", a, err)
		}
	}
	c.Server = serve.Open(serve.Options{Root: c.root, AnyPath: true, Stdin: strings.NewReader(rateDiff)})
	defer c.Close()
	c.says("review", args{"diff": outside}, "2 symbols changed")
	c.says("review", args{"diff": "-"}, "2 symbols changed")
}

func TestReviewShowsEachCallOldAndNew(t *testing.T) {
	files := till()
	files["print/print.go"] = `package till ¶ file till

func Receipt() int { ¶ def function Receipt +3
	n := tax(100) ¶ call tax.go::tax
	return tax(n) ¶ call tax.go::tax
}`
	c := checkOut(t, graphtest.Build(files))
	c.edit("tax.go", "n / 5", "n / 4")
	c.edit("print/print.go", "\n", "\n\n")
	c.write("tax_test.go", "package till\n\nfunc TestTax(t *testing.T) { tax(1) }\n")
	c.says("review", args{}, "4 Receipt [1]  calls tax at 5, 6\n", "written since indexing: 1, all inferred\ntax_test.go\n  3 [mention]")
	c.says("review", args{"json": true}, `"call_lines":[5,6]`, `"role":"mention"`)
}
