package indexer_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"example.com/codegraph/indexer"
	"example.com/codegraph/indexer/internal/lang/pdf"
	"example.com/codegraph/internal/testenv/fuzztest"
	"example.com/codegraph/serve"
)

// makePDF returns a PDF with a page for each content stream.
func makePDF(pages ...string) string {
	objects := []string{"<< /Type /Catalog /Pages 2 0 R >>", "",
		"<< /Type /Font /Subtype /Type1 /BaseFont /Courier /FirstChar 32 /LastChar 126 /Widths [" + strings.Repeat("600 ", 95) + "] >>"}
	kids := ""
	for _, page := range pages {
		kids += fmt.Sprintf("%d 0 R ", len(objects)+1)
		content := "BT /F 12 Tf 72 700 Td " + page + " ET"
		objects = append(objects,
			fmt.Sprintf("<< /Type /Page /Parent 2 0 R /Resources << /Font << /F 3 0 R >> >> /Contents %d 0 R >>", len(objects)+2),
			fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(content), content))
	}
	objects[1] = fmt.Sprintf("<< /Type /Pages /Kids [%s] /Count %d >>", kids, len(pages))
	body, table := "%PDF-1.4\n", "0000000000 65535 f \n"
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", len(body))
		body += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Sprintf("%sxref\n0 %d\n%strailer\n<< /Size %[2]d /Root 1 0 R >>\nstartxref\n%[4]d\n%%%%EOF\n", body, len(objects)+1, table, len(body))
}

// FuzzPDF requires an error, or clean text with a section for each page.
func FuzzPDF(f *testing.F) {
	whole := makePDF("(Welcome) Tj", "[(a)-400(b)] TJ 0 -14 Td <63> Tj")
	fuzztest.Add(f, 100, whole)
	const inItself = "%PDF-1.5\n1 0 obj\n<< /Type /XRef /Size 1 /W [1 1 1] /Root 0 0 R /Length 3 >>\nstream\n\x02\x00\x00\nendstream\nendobj\nstartxref\n9\n%%EOF\n"
	for _, hostile := range []string{
		strings.Replace(whole, "/Kids [4 0 R", "/Kids [2 0 R", 1), regexp.MustCompile(`/Length \d+ `).ReplaceAllString(whole, "/Parent 2 0 R "),
		inItself, strings.Replace(inItself, "/Size 1", "/Size 99999999999", 1), strings.Replace(inItself, "[1 1 1]", "[1 99999999999 1]", 1),
	} {
		f.Add([]byte(hostile))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		fuzztest.Frugal(t, 2<<30)
		text, err := pdf.Extract(data, 1<<20)
		if err != nil && strings.Contains(err.Error(), "takes too long") {
			t.Error("only the clock ended it")
		}
		if pages := len(pdf.Parse("", text).Decls) - 1; !utf8.Valid(text) || pages != strings.Count(string(text), "\f") {
			t.Errorf("%d pages in %q", pages, text)
		}
	})
}

func TestTheTextOfAPage(t *testing.T) {
	for content, want := range map[string]string{
		"(one two) Tj":                                       "one two",
		"[(ker)30(ned)-600(apart)] TJ":                       "kerned apart",
		"-7 Tw (ag ain) Tj":                                  "again",
		"(a) Tj 7.2 0 Td (b) Tj 20 0 Td (c) Tj":              "ab c",
		`14 TL (a) Tj T* (b) Tj (c) ' 0 0 (d) "`:             "a\nb\nc\nd",
		"(a) Tj q 1 0 0 1 0 -50 cm (b) Tj Q Q (c) Tj":        "a\nb\nc",
		"(a) Tj 2 0 0 2 72 100 Tm 50 Tz (b) Tj 3 Tc (cd) Tj": "a\nbc d",
	} {
		if got, err := pdf.Extract([]byte(makePDF(content)), 1<<20); err != nil || string(got) != "\fpage 1\n"+want+"\n" {
			t.Errorf("%s gave %q, %v; want %q", content, got, err, want)
		}
	}
}

func TestDocumentsAreSearchableAndADamagedOneIsNamed(t *testing.T) {
	t.Setenv("CG_CACHE_DIR", t.TempDir())
	root, manual := t.TempDir(), makePDF("(Welcome) Tj", "[(Bleed)-400(the)-400(radia)20(tor)] TJ 0 -14 Td (yearly) Tj")
	for name, text := range map[string]string{
		"manual.pdf": manual, "torn.pdf": manual[:len(manual)/2], "huge.pdf": makePDF(strings.Repeat("q Q ", 1<<20)),
		"README.md": "# bleed\nCall `bleed()` twice.\n", "heat.py": "def bleed(): ...\n\n\nbleed()\n",
	} {
		if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	report, err := indexer.Run(t.Context(), indexer.Options{Dir: root, Runtime: "none"})
	if err != nil || report.SourceFiles != 1 {
		t.Fatalf("got %+v, %v; want one source file", report, err)
	}
	if w := report.Warnings; len(w) != 2 || fmt.Sprintf("%s%s %s%s", w[0].Cause, w[0].Paths, w[1].Cause, w[1].Paths) != "damaged-document[torn.pdf] too-complex[huge.pdf]" {
		t.Errorf("warned of %+v", w)
	}
	server := serve.Open(serve.Options{Root: root})
	defer server.Close()
	for _, c := range []struct{ tool, name, value, want string }{
		{"search", "words", "radiator", "manual.pdf\n  3 page 2"},
		{"source", "targets", "manual.pdf::page 2", "Bleed the radiator\n"},
		{"status", "", "", "damaged or encrypted"},
		{"status", "", "", "torn.pdf"},
		{"callers", "target", "bleed", "callers of heat.py::bleed: 1,"},
		{"references", "target", "bleed", "README.md\n  2 bleed [mention]"},
	} {
		args := map[string]any{c.name: c.value}
		delete(args, "")
		if got, err := server.Call(t.Context(), c.tool, args); err != nil || !strings.Contains(got, c.want) || strings.Contains(got, "changed") {
			t.Errorf("%s %s gave %q, %v; want %q", c.tool, c.value, got, err, c.want)
		}
	}
}
