package viewer

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/serve/internal/export"
	"example.com/codegraph/serve/internal/possibleuses"
	"example.com/codegraph/serve/internal/query"
)

// Standalone writes the page with all of its data inside. Unless they are nil,
// only limits it to those symbols and their files, and base is a graph to compare with.
func Standalone(w io.Writer, v *query.View, only export.Excerpt, base *graphdb.DB) error {
	out := bufio.NewWriter(w)
	// The script comes first, so that it can draw while the rest is still being read.
	fmt.Fprint(out, page("'none'", true))
	if err := newSite(v, only, base).store(out, ""); err != nil {
		return err
	}
	for _, m := range v.DB.Members[1:] {
		s, err := enter(v, m)
		if err == nil {
			err = s.store(out, graph.RepositoryPrefix(m.Name))
		}
		if v.Check(nil); err != nil {
			return fmt.Errorf("%s: %w", m.Name, err)
		}
	}
	return out.Flush()
}

// store writes all chunks of one repository, with a prefix before their names.
func (s *site) store(out io.Writer, prefix string) error {
	s.used = map[possibleuses.Spot][]graph.Key{}
	packed, packer := new(bytes.Buffer), gzip.NewWriter(nil)
	var failure error
	write := func(name string, chunk any) {
		packed.Reset()
		packer.Reset(packed)
		// In base64, no text of the repository can end the element.
		errPack := cmp.Or(json.NewEncoder(packer).Encode(chunk), packer.Close())
		_, err := fmt.Fprintf(out, "<script type=\"application/gzip\" id=\"%s\">%s</script>\n", html.EscapeString(prefix+name), base64.StdEncoding.EncodeToString(packed.Bytes()))
		failure = cmp.Or(failure, s.Finish(), errPack, err)
	}
	overview := s.overview()
	write("overview", overview)
	if prefix == "" && !s.DB.IsAlone() {
		all := s.repositories()
		write("repositories", all)
		for number := range all.Ties {
			uses, err := s.tie(number)
			write(fmt.Sprint("tie/", number), uses)
			failure = cmp.Or(failure, err)
		}
	}
	write("symbols", s.symbols())
	write("findings", s.findings())
	write("units", s.units())
	for _, key := range filesBefore(overview.Changes) {
		old, err := s.before(key)
		write(fmt.Sprint("before/", key), old)
		failure = cmp.Or(failure, err)
	}
	shared, chunks := newPool(), 0
	writeShared := func(least int) {
		for ; len(shared.lists) >= least; chunks++ {
			n := min(len(shared.lists), listsPerChunk)
			write(fmt.Sprint("shared/", chunks), shared.lists[:n])
			shared.lists = shared.lists[n:]
		}
	}
	for _, f := range s.files {
		if failure != nil {
			return failure
		}
		write(fmt.Sprint("file/", f.Key), s.source(f.Key))
		write(fmt.Sprint("records/", f.Key), s.records(f.Key, shared))
		writeShared(listsPerChunk)
	}
	writeShared(1)
	return failure
}
