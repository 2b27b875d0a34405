package build

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/codegraph/artifact"
	"example.com/codegraph/cmd/internal/cli"
	"example.com/codegraph/internal/graph/apidiff"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/graph/graphdiff"
)

// Diff is `cg diff`.
type Diff struct {
	Old  string `arg:"" help:"The earlier artifact."`
	New  string `arg:"" help:"The later artifact."`
	JSON bool   `help:"Print the differences as one JSON object."`
}

// Run compares the artifacts. That they differ is no failure.
func (c *Diff) Run(ctx context.Context, k *kong.Context) error {
	before, oldDigest, err := openGraph(ctx, c.Old)
	if err != nil {
		return err
	}
	defer before.Close()
	after, newDigest, err := openGraph(ctx, c.New)
	if err != nil {
		return err
	}
	defer after.Close()
	s, err := graphdiff.Summarize(before, after)
	if err != nil {
		return err
	}
	report, err := apidiff.Between(before, after)
	if err != nil {
		return err
	}
	api := report.Summary()
	if c.JSON {
		s.Notes = append(s.Notes, api.Notes...)
		return printJSON(k.Stdout, struct {
			Old      string        `json:"old"`
			New      string        `json:"new"`
			Breaking []apidiff.Row `json:"breaking"`
			MayBreak []apidiff.Row `json:"may_break"`
			*graphdiff.Summary
		}{oldDigest, newDigest, api.Breaking, api.MayBreak, s})
	}
	text := section("files", s.Files, fileLine) + section("symbols", s.Symbols, symbolLine) + section("dependencies", s.Dependencies, dependencyLine)
	if text == "" {
		text = "No file, symbol or dependency differs.\n"
	} else {
		text += apiSection(api)
	}
	for _, note := range s.Notes {
		text += note + "\n"
	}
	_, err = io.WriteString(k.Stdout, text)
	return err
}

func openGraph(ctx context.Context, path string) (_ *graphdb.DB, digest string, _ error) {
	if stat, err := os.Stat(path); err == nil && stat.IsDir() {
		path = filepath.Join(path, artifact.Name)
		if !exists(path) {
			path = filepath.Join(filepath.Dir(path), artifact.Dir, artifact.Name)
		}
	}
	database, info, err := artifact.Unpack(ctx, path)
	if err != nil {
		return nil, "", err
	}
	db, err := graphdb.Open(database)
	return db, info.Digest, err
}

func section[Row any](title string, d graphdiff.Delta[Row], line func(mark rune, row Row) string) string {
	var rows strings.Builder
	for i, group := range [][]Row{d.Added, d.Removed, d.Changed} {
		for _, row := range group {
			mark := rune("+-~"[i])
			fmt.Fprintf(&rows, "  %c %s\n", mark, line(mark, row))
		}
	}
	if rows.Len() == 0 {
		return ""
	}
	return fmt.Sprintf("%s: %d added, %d removed, %d changed\n%s", title, len(d.Added), len(d.Removed), len(d.Changed), &rows)
}

func apiSection(api *apidiff.Summary) string {
	var counts []string
	var rows strings.Builder
	add := func(mark rune, label string, all []apidiff.Row) {
		if len(all) > 0 {
			counts = append(counts, fmt.Sprint(len(all), " ", label))
		}
		for _, row := range all {
			fmt.Fprintf(&rows, "  %c %s\n", mark, cli.OneLine(fmt.Sprintf("%s  %s  %s:%d", row.Name, row.Reason, row.File, row.Line)))
		}
	}
	add('!', "breaking", api.Breaking)
	add('?', "may break", api.MayBreak)
	for _, note := range api.Notes {
		fmt.Fprintf(&rows, "  note: %s\n", note)
	}
	switch {
	case counts != nil:
		return "public API: " + strings.Join(counts, ", ") + "\n" + rows.String()
	case api.Notes != nil:
		return "public API: not wholly known\n" + rows.String()
	}
	return "public API: no incompatible change found\n"
}

func fileLine(_ rune, f graphdiff.FileRow) string {
	if f.OldFile != "" {
		return cli.OneLine(f.File + "  moved from " + f.OldFile)
	}
	return cli.OneLine(f.File)
}

func symbolLine(mark rune, s graphdiff.SymbolRow) string {
	switch {
	case s.Change == graphdiff.Signature:
		return fmt.Sprintf("%s  signature\n      was  %s\n      now  %s", cli.OneLine(s.ID), cli.OneLine(s.OldSignature), cli.OneLine(s.Signature))
	case mark == '~':
		return cli.OneLine(s.ID + "  " + string(s.Change))
	}
	return cli.OneLine(strings.TrimSpace(s.ID + "  " + s.Signature))
}

func dependencyLine(mark rune, d graphdiff.DependencyRow) string {
	line := cli.OneLine(d.From + " -> " + d.To)
	if mark == '~' {
		line += fmt.Sprintf("  %s, was %d", count(int(d.Uses), "use"), d.OldUses)
	}
	return line
}
