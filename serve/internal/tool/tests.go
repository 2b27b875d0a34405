package tool

import (
	"fmt"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/reach"
	"example.com/codegraph/serve/internal/render"
	"example.com/codegraph/serve/internal/suite"
)

var testsTool = &Tool{
	Name:    "tests",
	Summary: "The tests that reach a symbol or file, nearest first, and the command that runs them.",
	Details: "A test reaches code through calls, helpers, dispatch, fixtures and set-up hooks. " +
		"The commands (`commands` in JSON) are for a POSIX shell at the repository's root. They name a few tests one by one, and run many by file or package; " +
		"then `nearest_commands` runs only the nearest.",
	Handler: handle(tests),
}

type testsArgs struct {
	Target string `arg:"" help:"A name, Type.member, id, file:line or file."`
	Depth  int    `help:"Steps to follow (default: all)." min:"1"`
}

func tests(c *Call, args *testsArgs) (*render.Reply, error) {
	t, err := c.Resolve(args.Target)
	if err != nil {
		return nil, err
	}
	found := reach.Tests(c.View, t, args.Depth)
	rows := distanceRows(c, found)
	excluded := 0
	for i := range rows {
		if rows[i].File.Cause == graph.BuildExcluded {
			excluded++
		}
	}
	reply := render.List("tests of "+t.ID()+" [distance]", render.Reasons, rows, gapNotes(c, t)...)
	reply.Sections[0].Limit = manyTests
	reply.Notes = append(reply.Notes, dependencyNote(c, t)...)
	code, _ := c.NewText(t)
	if code = slices.DeleteFunc(code, func(r query.Row) bool { return r.File.Key != 0 && r.File.Flags&graph.TestFile == 0 }); len(code) > 0 {
		reply.Sections = append(reply.Sections, render.Section{Title: newCodeTitle, Style: render.Uses, Rows: code})
	}
	commands := suite.Commands(c.View, reach.Symbols(found))
	reply.Fields = []query.Field{{Name: "commands", Value: append([]string{}, commands...)}}
	if near := nearestTests(found); len(near) < len(found) && len(found) > manyTests {
		first := suite.Commands(c.View, reach.Symbols(near))
		reply.Fields = append(reply.Fields, query.Field{Name: "nearest_commands", Value: first})
		if !slices.Equal(first, commands) {
			reply.Lines = prefixed("run the nearest: ", first)
		}
	}
	reply.Lines = append(reply.Lines, prefixed("run: ", commands)...)
	if excluded > 0 {
		reply.Notes = append(reply.Notes, fmt.Sprintf("the build leaves out %s, which no command here runs", render.Count(excluded, "test")))
	} else if len(commands) == 0 && len(found) > 0 {
		reply.Notes = append(reply.Notes, "their runner is not known, so there is no command")
	}
	return reply, nil
}

// manyTests is how many tests are listed unless more are asked for. The command runs them all.
const manyTests = 30

// nearestTests returns those that are as near as the first.
func nearestTests(all []reach.Reached) []reach.Reached {
	for i, t := range all {
		if t.Distance > all[0].Distance {
			return all[:i]
		}
	}
	return all
}

func prefixed(prefix string, lines []string) (all []string) {
	for _, line := range lines {
		all = append(all, prefix+line)
	}
	return all
}
