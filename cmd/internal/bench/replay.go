package bench

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/codegraph/serve"
)

type replayed struct {
	Recall float64   `json:"recall"` // the mean of the tasks'
	Tokens int       `json:"tokens"` // their sum
	Rows   []outcome `json:"rows"`
}

type outcome struct {
	Name     string   `json:"name"`
	Expected int      `json:"expected"`
	Missed   []string `json:"missed"`
	Recall   float64  `json:"recall"`
	Tokens   int      `json:"tokens"`
}

type row struct {
	ID, Kind, File string
	Line           int
}

func replay(ctx context.Context, server *serve.Server, tasks []task) (*replayed, error) {
	all := new(replayed)
	for i, t := range tasks {
		o, err := t.run(ctx, server)
		if err != nil {
			return nil, fmt.Errorf("task %d: %w", i+1, err)
		}
		all.Rows, all.Recall, all.Tokens = append(all.Rows, o), all.Recall+o.Recall, all.Tokens+o.Tokens
	}
	all.Recall /= float64(len(tasks))
	return all, nil
}

// run scores the text reply, since that is what an agent reads and pays for.
func (t task) run(ctx context.Context, server *serve.Server) (outcome, error) {
	tool := cmp.Or(strings.ToLower(t.Tool), "context")
	o := outcome{Name: cmp.Or(t.Name, t.Query, tool), Expected: len(t.Expect), Missed: []string{}}
	args := t.arguments(tool)
	var rows []row
	reply, err := server.Call(ctx, tool, args)
	if errors.Is(err, serve.ErrNotFound) || errors.Is(err, serve.ErrAmbiguous) {
		reply, err = err.Error(), nil // a miss, which has its price too
	} else if err == nil {
		rows, err = rowsOf(ctx, server, tool, args)
	}
	if err != nil {
		return o, err
	}
	for _, target := range t.Expect {
		meant, err := rowsOf(ctx, server, "source", map[string]any{"targets": target})
		if err != nil {
			return o, fmt.Errorf("expect: %w", err)
		}
		if !slices.ContainsFunc(meant, func(want row) bool { return shows(reply, rows, want) }) {
			o.Missed = append(o.Missed, target)
		}
	}
	o.Recall, o.Tokens = 1-float64(len(o.Missed))/float64(o.Expected), tokens(len(reply))
	return o, nil
}

func (t task) arguments(tool string) map[string]any {
	args := map[string]any{}
	maps.Copy(args, t.Args)
	tools, _ := serve.Tools()
	if i := slices.IndexFunc(tools, func(known serve.Tool) bool { return known.Name == tool }); i >= 0 && t.Query != "" {
		name := "query" // for a tool that takes none to refuse
		for _, p := range slices.Backward(tools[i].Params) {
			if p.Positional && args[p.Name] == nil {
				name = p.Name
			}
		}
		args[name] = t.Query
	}
	return args
}

// rowsOf returns the rows of a call's answer and of its further sections.
func rowsOf(ctx context.Context, server *serve.Server, tool string, args map[string]any) ([]row, error) {
	args = maps.Clone(args)
	args["json"], args["brief"], args["limit"] = true, true, unbounded
	text, err := server.Call(ctx, tool, args)
	if err != nil {
		return nil, err
	}
	var reply struct {
		Rows     []row
		Sections map[string]struct{ Rows []row }
	}
	err = json.Unmarshal([]byte(text), &reply)
	for _, section := range reply.Sections {
		reply.Rows = append(reply.Rows, section.Rows...)
	}
	return reply.Rows, err
}

// shows reports whether a row of the answer is the wanted symbol or lies in the
// wanted file, and the text gives that row's line under its file.
func shows(reply string, rows []row, want row) bool {
	return slices.ContainsFunc(rows, func(r row) bool {
		if r.ID != want.ID && (want.Kind != "file" || r.File != want.File) {
			return false
		}
		if r.Line == 0 {
			return strings.Contains(reply, r.ID)
		}
		return givesLine(reply, r)
	})
}

// givesLine knows the three ways in which text gives a place: "path:12" or
// "path:10-14", "path 9 12", and "12 …" on the lines below a path.
func givesLine(reply string, r row) bool {
	heading := regexp.MustCompile(`(?m)(?:^|[ (])` + regexp.QuoteMeta(r.File) + `(?::(\d+)(?:-(\d+))?|( .*)?$((?:\n +\d.*)*))`)
	_, name, _ := strings.Cut(r.ID, "::")
	number := regexp.MustCompile(`(?m)(?:^|^ +|\A.* )` + strconv.Itoa(r.Line) + `\b`)
	for _, at := range heading.FindAllStringSubmatchIndex(reply, -1) {
		part := func(n int) string { return reply[max(at[2*n], 0):max(at[2*n+1], 0)] }
		from, _ := strconv.Atoi(part(1))
		to, _ := strconv.Atoi(cmp.Or(part(2), part(1)))
		// A part of a long symbol is headed by its name, and may leave out its first line.
		headed := from > 0 && slices.ContainsFunc([]string{" ", "\n"}, func(end string) bool { return strings.HasPrefix(reply[at[1]:], " "+name+end) })
		if from <= r.Line && r.Line <= to || headed || number.MatchString(part(3)+part(4)) {
			return true
		}
	}
	return false
}
