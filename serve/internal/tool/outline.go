package tool

import (
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

var outlineTool = &Tool{
	Name:    "outline",
	Across:  true,
	Summary: "The symbols of a file, or the members of a type, with their lines and signatures.",
	Details: "The members of a type include methods that are declared in other files.",
	Handler: handle(outline),
}

type outlineArgs struct {
	Target string `arg:"" help:"A file, or a symbol that has members."`
}

// mostSignatures is the size in bytes past which an outline gives only names and lines.
const mostSignatures = 2000

func outline(c *Call, args *outlineArgs) (*render.Reply, error) {
	t, err := c.Resolve(args.Target)
	if err != nil {
		return nil, err
	}
	var rows []query.Row
	for _, s := range t {
		if s.Kind == graph.KindFile {
			rows = fileOutline(c, s.File)
			continue
		}
		rows = append(rows, c.SymbolRows(append(c.Members(s.Key), s))...)
	}
	query.Sort(rows)
	var notes []string
	if file := c.FileOf(t[0]); file.Tier != graph.TierSyntax { // a parser finds every declaration
		notes = tierNote(file)
	}
	reply := render.List("outline of "+t.ID(), render.Outline, rows, notes...)
	reply.Sections[0].Abridge.Source = mostSignatures
	return reply, nil
}

func fileOutline(c *Call, file graph.FileKey) (rows []query.Row) {
	for _, s := range c.SymbolsIn(file) {
		if s.Kind != graph.KindFile {
			rows = append(rows, c.SymbolRow(s))
		}
	}
	further, err := c.DB.DeclarationsIn(file)
	c.Check(err)
	for _, d := range further {
		if c.Symbol(d.Symbol).File != file {
			rows = append(rows, c.DeclarationRow(d))
		}
	}
	return rows
}
