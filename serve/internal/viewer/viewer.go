// Package viewer is the map of a repository in the browser: one page, and the
// chunks of JSON that it reads, either from a server or from inside itself.
//
// The page's source is in the folder page, and `npm run build` there writes
// assets/viewer.js. The page never asks another host for anything.
package viewer

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	"example.com/codegraph/artifact"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/serve/internal/export"
	"example.com/codegraph/serve/internal/query"
)

var (
	//go:embed assets/viewer.html
	markup string
	//go:embed assets/viewer.css
	style string
	//go:embed assets/viewer.js
	script string
	//go:embed assets/LICENSES.txt
	licenses string
)

var errNoChunk = errors.New("no such chunk")

// Standalone writes the page with all of its data inside. Unless they are nil,
// only limits it to those symbols and their files, and base is a graph to compare with.
func Standalone(w io.Writer, v *query.View, only export.Excerpt, base *graphdb.DB) error {
	s := newSite(v, only, base)
	names := []string{"overview", "symbols"}
	for _, f := range s.files {
		names = append(names, fmt.Sprintf("file/%d", f.Key))
	}
	out, packed := bufio.NewWriter(w), new(bytes.Buffer)
	packer := gzip.NewWriter(packed)
	// The script comes first, so that it can draw while the rest is still being read.
	fmt.Fprint(out, page("'none'", true))
	for _, name := range names {
		chunk, err := s.chunk(name)
		if err != nil {
			return err
		}
		packed.Reset()
		packer.Reset(packed)
		if err := cmp.Or(json.NewEncoder(packer).Encode(chunk), packer.Close()); err != nil {
			return err
		}
		// In base64, no text of the repository can end the element.
		fmt.Fprintf(out, "<script type=\"application/gzip\" id=\"%s\">%s</script>\n", name, base64.StdEncoding.EncodeToString(packed.Bytes()))
	}
	return out.Flush()
}

// Handler serves the page and its chunks. Each reads the graph of v through a view of its own. If base is not nil,
// the page compares v with it.
func Handler(v *query.View, base *graphdb.DB) http.Handler {
	s, mux := newSite(v, nil, base), http.NewServeMux()
	chunkOf := func(ctx context.Context, name string) (chunk any, err error) {
		own := *s
		own.View = query.NewView(v.DB, v.Digest, v.Root) // so that a slow chunk holds up no other
		err = own.Until(ctx, func() (err error) {
			chunk, err = own.chunk(name)
			return err
		})
		return chunk, err
	}
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", "frame-ancestors 'none'") // which a page cannot say of itself
		_, _ = io.WriteString(w, page("'self'", false))
	})
	mux.HandleFunc("GET /data/{name...}", func(w http.ResponseWriter, r *http.Request) {
		chunk, err := chunkOf(r.Context(), r.PathValue("name"))
		switch {
		case errors.Is(err, errNoChunk):
			http.NotFound(w, r)
		case err != nil:
			http.Error(w, err.Error(), http.StatusInternalServerError)
		default:
			w.Header().Set("Content-Type", "application/json")
			w.Header().Set("Cache-Control", "no-store")
			w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
			_ = json.NewEncoder(w).Encode(chunk) // fails only if the browser has gone
		}
	})
	return mux
}

// page returns the document, under a policy that admits only its own script and style.
// Cytoscape adds a style element of its own unless it finds one with that id.
func page(connect string, embedded bool) string {
	start := "<!doctype html>"
	if embedded {
		start = artifact.HTMLStart
	}
	return start + fmt.Sprintf(`
<html lang="en" data-embedded="%t">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src %s; style-src %s; connect-src %s; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>cg</title>
<!--
%s-->
<style id="__________cytoscape_stylesheet">%s</style>
%s<script>%s</script>
`, embedded, hashOf(script), hashOf(style), connect, licenses, style, markup, script)
}

// hashOf hashes text as a browser does, which is after it has made line ends alike.
func hashOf(text string) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(text, "\r\n", "\n")))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// A site is the part of a graph that a page shows. page/src/data.ts has the same types as its chunks.
type site struct {
	*query.View
	only  export.Excerpt
	base  *graphdb.DB
	files []*graph.File
	shown map[graph.FileKey]bool
}

func newSite(v *query.View, only export.Excerpt, base *graphdb.DB) *site {
	s := &site{View: v, only: only, base: base, shown: map[graph.FileKey]bool{}}
	for key := range only {
		if file := v.Symbol(key).File; file != 0 {
			s.shown[file] = true
		}
	}
	files := v.Files()
	for i := range files {
		if f := &files[i]; s.shown[f.Key] || only == nil && f.IsCode() {
			s.shown[f.Key], s.files = true, append(s.files, f)
		}
	}
	return s
}

func (s *site) has(symbol *graph.Symbol) bool {
	return s.only.Has(symbol.Key) || symbol.Kind == graph.KindFile
}

func (s *site) chunk(name string) (chunk any, err error) {
	number, isFile := strings.CutPrefix(name, "file/")
	key, _ := strconv.ParseInt(number, 10, 32)
	switch {
	case name == "overview":
		chunk = s.overview()
	case name == "symbols":
		chunk = s.symbols()
	case isFile && s.shown[graph.FileKey(key)]:
		chunk = s.source(graph.FileKey(key))
	default:
		return nil, errNoChunk
	}
	return chunk, s.Finish()
}

// at returns the item of a key that counts from 1, or nothing if the graph lacks that analysis.
func at[T any, K ~int32](items []T, key K) (item T) {
	if key >= 1 && int(key) <= len(items) {
		item = items[key-1]
	}
	return item
}
