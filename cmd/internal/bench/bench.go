// Package bench is the command "bench". It measures what an artifact's answers
// hold and what they cost, as docs/measurements.md describes.
package bench

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/alecthomas/kong"

	"example.com/codegraph/artifact"
	"example.com/codegraph/cmd/internal/read"
	"example.com/codegraph/serve"
)

// Command is the command "bench".
type Command struct {
	Tasks string `arg:"" optional:"" help:"A YAML or JSON list of tasks to replay, each with a query and the symbols to expect."`
	read.Local
	Around uint16 `default:"10" placeholder:"N" help:"The lines that grep prints before and after each hit (default: 10)."`
	JSON   bool   `help:"Print one JSON object."`
}

type report struct {
	Tasks   *replayed   `json:"tasks,omitempty"`
	Callers *comparison `json:"callers"`
}

// Run replays the tasks, and compares "callers" with grep.
func (c *Command) Run(ctx context.Context, k *kong.Context) (err error) {
	var tasks []task
	if c.Tasks != "" {
		if tasks, err = load(c.Tasks); err != nil {
			return err
		}
	}
	if c.Artifact == "" {
		if c.Artifact, err = artifact.Find(cmp.Or(c.Root, ".")); err != nil {
			return err
		}
	}
	server := serve.Open(serve.Options{Artifact: c.Artifact, Root: c.Root, NoList: true})
	defer server.Close()
	var r report
	if tasks != nil {
		if r.Tasks, err = replay(ctx, server, tasks); err != nil {
			return fmt.Errorf("%s: %w", c.Tasks, err)
		}
	}
	if r.Callers, err = compare(ctx, server, c.Artifact, int32(c.Around)); err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(k.Stdout).Encode(r)
	}
	return r.write(k.Stdout)
}

func (r report) write(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if t := r.Tasks; t != nil {
		fmt.Fprintln(w, "task\tfound\ttokens\tmissed")
		for _, o := range t.Rows {
			fmt.Fprintf(w, "%s\t%d/%d\t%d\t%s\n", cell(o.Name), o.Expected-len(o.Missed), o.Expected, o.Tokens, cmp.Or(cell(strings.Join(o.Missed, ", ")), "-"))
		}
		fmt.Fprintf(w, "mean recall %.2f, mean tokens %d\n\n", t.Recall, t.Tokens/len(t.Rows))
	}
	c := r.Callers
	if c.Skipped != "" {
		fmt.Fprintf(w, "callers was not compared with grep: %s\n", c.Skipped)
		return w.Flush()
	}
	fmt.Fprintln(w, "tokens for the callers of\tcalls\tgrep\tcg\tcg --brief")
	for _, row := range append(c.Rows, c.Total) {
		fmt.Fprintf(w, "%s\t%d\t%d\t%d\t%d\n", cell(cmp.Or(row.ID, "total")), row.Calls, row.Grep, row.Full, row.Brief)
	}
	fmt.Fprintf(w, "grep -rnw -C%d takes %.1f times the tokens of cg with source lines, and %.1f times those of --brief\n", c.Around, c.Ratio, c.BriefRatio)
	return w.Flush()
}

// cell keeps a user's text on one line of a table, and off the terminal's controls.
func cell(text string) string {
	const width = 90
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > width {
		runes = append(runes[:width], '…')
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, string(runes))
}

// tokens counts as budgets do, four bytes to a token.
func tokens(bytes int) int { return (bytes + 3) / 4 }
