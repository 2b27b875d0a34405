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
	Across:  true,
	Summary: "The numbered source of symbols, files or line ranges.",
	Details: "A symbol comes with its doc comment and all of its declarations, such as overloads. Of a dependency's symbol there is only the signature, with a line for each overload. In JSON, `text` holds the lines `start_line` to `end_line`.",
	Handler: handle(source),
}

type sourceArgs struct {
	Targets []string `arg:"" help:"Targets, or file:from-to."`
}

func source(c *Call, args *sourceArgs) (*render.Reply, error) {
	var rows []query.Row
	var notes []string
	for _, target := range args.Targets {
		found, err := sourceRows(c, target)
		if _, added := c.Unindexed(err); added != nil {
			found, err, notes = added, nil, append(notes, reindexNote(target))
		}
		if err != nil {
			return nil, err
		}
		found = c.Present(found)
		if len(found) == 0 {
			notes = append(notes, target+" is no longer in the working tree")
		}
		for _, row := range found {
			if slices.ContainsFunc(rows, func(r query.Row) bool {
				return r.Symbol == row.Symbol && r.File.Path == row.File.Path && r.From == row.From && r.To == row.To
			}) {
				continue
			}
			rows = append(rows, row)
			if note := missingText(c, row.File); note != "" && !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	reply := render.List("", render.Source, rows, notes...)
	reply.Sections[0].Abridge.Doc = longestDoc
	return reply, nil
}

// longestDoc is so many lines that leaving out fewer would not be worth a second call.
const longestDoc = 12

func sourceRows(c *Call, target string) ([]query.Row, error) {
	if path, from, to, ok := parseRange(target); ok {
		file, err := c.ResolveFile(path)
		if err != nil {
			return nil, err
		}
		switch file = c.Today(file); {
		case from < 1 || to < from:
			return nil, usagef("source: in %q the first line must be from 1 up, and not after the last", target)
		case int(from) > file.Lines:
			return nil, query.NoSuchLine(file, from)
		}
		row := query.Row{File: file, Line: from, Col: 1, From: from, To: min(to, int32(file.Lines)), Symbol: file.Symbol}
		if change := c.Changes().Of(file); change != nil {
			row.Today = change.Is != nil && !c.Stale(change)
		}
		if file.Tier != graph.TierPrecise {
			row.Confidence = graph.Inferred
		}
		return []query.Row{row}, nil
	}
	t, err := c.Resolve(target)
	if err != nil {
		return nil, err
	}
	if t[0].Kind == graph.KindPackage {
		t = query.Prefer(c.Real(t[0]), func(s *graph.Symbol) bool { return s.Kind == graph.KindFile })
	}
	return declarationRows(c, t), nil
}

// declarationRows returns the blocks that declare a target, with their doc comments.
func declarationRows(c *Call, t query.Target) (rows []query.Row) {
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
	return joinAdjacent(rows)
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
	case f.Cause == graph.LockFile, f.Cause == graph.Untracked:
		return f.Path + " is " + f.Cause.Reason()
	case f.Lines > 0 && f.Repository != "":
		return "the graph of @" + f.Repository + " was built with --no-source"
	case f.Lines > 0:
		return "the graph was built with --no-source"
	}
	return ""
}
