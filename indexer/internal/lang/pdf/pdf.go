// Package pdf turns a PDF into text, in which each page is a section.
package pdf

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"time"

	reader "github.com/ledongthuc/pdf"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// pageMark starts the line before each page. No other line starts with it,
// since control characters are dropped from a page's text.
const pageMark = "\f"

// Extract returns a PDF's text, up to about limit bytes.
func Extract(data []byte, limit int64) ([]byte, error) {
	type result struct {
		text []byte
		err  error
	}
	done := make(chan result, 1)
	go func() {
		defer func() { // the reader panics on damage
			if failure := recover(); failure != nil {
				done <- result{err: fmt.Errorf("%v", failure)}
			}
		}()
		text, err := extract(data, limit)
		done <- result{text, err}
	}()
	select {
	case r := <-done:
		return r.text, r.err
	case <-time.After(patience):
		return nil, fmt.Errorf("%w: reading it takes too long", repo.ErrTooCostly)
	}
}

func extract(data []byte, limit int64) ([]byte, error) {
	if hugeTable().Match(data) {
		return nil, fmt.Errorf("%w: it claims a huge table", repo.ErrTooCostly)
	}
	file := &meter{Reader: bytes.NewReader(data), until: time.Now().Add(patience + time.Second)}
	document, err := reader.NewReader(file, file.Size())
	if err != nil {
		return nil, err
	}
	if err := checkStreams(document); err != nil {
		return nil, err
	}
	if document.NumPage() == 0 {
		return nil, errors.New("it has no pages")
	}
	var text bytes.Buffer
	fonts := map[string]*font{}
	for n := 1; n <= min(document.NumPage(), maxPages) && int64(text.Len()) < limit; n++ {
		file.reads = 0
		page := document.Page(n)
		if err := checkContent(page); err != nil {
			return nil, err
		}
		fmt.Fprintf(&text, "%spage %d\n", pageMark, n)
		writePage(&text, page, fonts)
	}
	return text.Bytes(), nil
}

// Parse reads what [Extract] returned.
func Parse(_ string, text []byte) *syntax.File {
	b := syntax.NewBuilder(text)
	at := int32(0)
	for page := range strings.SplitAfterSeq(b.Text, pageMark) {
		if title, _, ok := strings.Cut(page, "\n"); ok {
			end := at + int32(len(strings.TrimSuffix(page, pageMark)))
			b.Declare(syntax.Decl{Kind: graph.KindSection, Name: title, Signature: title, Pos: at, Start: at, End: end})
		}
		at += int32(len(page))
	}
	return b.Finish()
}
