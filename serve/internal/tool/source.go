package tool

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

var sourceTool = &Tool{
	Name:    "source",
	Core:    true,
	Summary: "The numbered source of symbols, files or line ranges.",
	Details: "A symbol comes with its doc comment and all of its declarations, such as overloads. In JSON, `text` holds the lines `start_line` to `end_line`.",
	Handler: handle(source),
}

type sourceArgs struct {
	Targets []string `arg:"" help:"Names, ids, file:line, files or file:from-to."`
}

func source(c *Call, args *sourceArgs) (*render.Reply, error) {
	var rows []query.Row
	var notes []string
	for _, target := range args.Targets {
		found, err := sourceRows(c, target)
		if err != nil {
			return nil, err
		}
		for _, row := range found {
			if slices.ContainsFunc(rows, func(r query.Row) bool {
				return r.Symbol == row.Symbol && r.File.Key == row.File.Key && r.From == row.From && r.To == row.To
			}) {
				continue
			}
			rows = append(rows, row)
			if note := missingText(c, row.File); note != "" && !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	return render.List("", render.Source, rows, notes...), nil
}

func sourceRows(c *Call, target string) ([]query.Row, error) {
	if path, from, to, ok := parseRange(target); ok {
		file, err := c.ResolveFile(path)
		switch {
		case err != nil:
			return nil, err
		case from < 1 || to < from:
			return nil, usagef("source: in %q the first line must be from 1 up, and not after the last", target)
		case int(from) > file.Lines:
			return nil, query.NoSuchLine(file, from)
		}
		span := graph.Span{Line: from, StartLine: from, EndLine: min(to, int32(file.Lines))}
		return []query.Row{c.DeclarationRow(graph.Declaration{Symbol: file.Symbol, File: file.Key, Span: span})}, nil
	}
	t, err := c.Resolve(target)
	if err != nil {
		return nil, err
	}
	var rows []query.Row
	for _, s := range t {
		if s.External() {
			rows = append(rows, c.SymbolRow(s))
		}
		for _, d := range c.Declarations(s) {
			d.StartLine = c.IndexedText(d.File).CommentAbove(d.StartLine)
			rows = append(rows, c.DeclarationRow(d))
		}
	}
	query.Sort(rows)
	return joinAdjacent(rows), nil
}

// joinAdjacent makes one block of a symbol's declarations that follow each other.
func joinAdjacent(rows []query.Row) (joined []query.Row) {
	for _, row := range rows {
		if n := len(joined) - 1; n >= 0 && joined[n].Symbol == row.Symbol && joined[n].File.Key == row.File.Key && row.From <= joined[n].To+1 {
			joined[n].To = max(joined[n].To, row.To)
		} else {
			joined = append(joined, row)
		}
	}
	return joined
}

func parseRange(target string) (path string, from, to int32, ok bool) {
	i := strings.LastIndexByte(target, ':')
	if i <= 0 || target[i-1] == ':' {
		return "", 0, 0, false
	}
	first, last, _ := strings.Cut(target[i+1:], "-")
	a, errFirst := strconv.ParseUint(first, 10, 31)
	b, errLast := strconv.ParseUint(last, 10, 31)
	return target[:i], int32(a), int32(b), cmp.Or(errFirst, errLast) == nil
}

// missingText says why a file has no text to show, or returns "".
func missingText(c *Call, f *graph.File) string {
	switch {
	case strings.HasPrefix(f.Path, graph.ExternalPrefix) && f.Key == 0:
		return "the graph does not hold the source of dependencies"
	case c.Text(f).Count() > 0:
		return ""
	case f.Tier == graph.TierOmitted:
		return f.Path + " is not in the graph: " + f.Cause.Reason()
	case f.Lines > 0:
		return "the graph was built with --no-source"
	}
	return ""
}
