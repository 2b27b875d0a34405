package read

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/codegraph/cmd/internal/cli"
	"example.com/codegraph/serve"
)

// Query is the command "query". Its subcommands come from the registry of tools,
// and are built only when it runs.
type Query struct {
	Args []string `arg:"" optional:"" help:"A tool and its arguments."`
}

// Run asks the question and prints the reply.
func (c *Query) Run(ctx context.Context, k *kong.Context) error {
	q, err := parseQuestion(c.Args, kong.Name(k.Model.Name+" query"), kong.Writers(k.Stdout, k.Stderr))
	if err != nil {
		return err
	}
	server := serve.Open(serve.Options{Artifact: q.Artifact, Root: q.Root, AnyPath: true, Stdin: os.Stdin})
	defer server.Close()
	debug.SetGCPercent(400) // most queries then end before a collection would start
	reply, err := server.Call(ctx, q.tool, q.args)
	if q.args["json"] == nil && q.args["format"] == nil {
		reply = cli.Paint(k.Stdout, reply)
	}
	written := make(chan error, 1)
	go func() { // a reader that has stopped reading must not keep a signal from ending the process
		_, err := io.WriteString(k.Stdout, reply)
		written <- err
	}()
	select {
	case writeErr := <-written:
		return cmp.Or(err, writeErr)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// A question is the command line of a query.
type question struct {
	Location
	tool string
	args map[string]any
}

func parseQuestion(words []string, options ...kong.Option) (q question, _ error) {
	tools, common := serve.Tools()
	if i := slices.IndexFunc(tools, func(t serve.Tool) bool { return len(words) > 0 && t.Name == words[0] }); i >= 0 {
		tools = tools[i : i+1] // the others' grammar is not worth building
	}
	shared := newFlags(common)
	options = append(options, kong.Description("Ask the graph a question."), kong.Embed(shared.Addr().Interface()))
	own := map[string]flags{}
	for _, t := range tools {
		own[t.Name] = newFlags(t.Params)
		help := t.Summary
		if len(tools) == 1 {
			help += "\n\n" + withoutLinks(t.Details)
		}
		options = append(options, kong.DynamicCommand(t.Name, help, "", own[t.Name].Addr().Interface()))
	}
	parsed, err := cli.Parse(&q.Location, words, options...)
	if err != nil {
		return q, err
	}
	q.tool, q.args = parsed.Selected().Name, map[string]any{}
	shared.collect(q.args)
	own[q.tool].collect(q.args)
	return q, nil
}

// withoutLinks replaces each Markdown link to a page of the manual with the page's path.
func withoutLinks(text string) string {
	before, rest, found := strings.Cut(text, "](")
	start := strings.LastIndexByte(before, '[')
	if !found || start < 0 {
		return text
	}
	page, after, _ := strings.Cut(rest, ")")
	return before[:start] + "docs/" + page + withoutLinks(after)
}

// flags is a struct for kong to fill, with a field for each parameter.
type flags struct {
	reflect.Value
	params []serve.Param
}

func newFlags(params []serve.Param) flags {
	fields := make([]reflect.StructField, len(params))
	for i, p := range params {
		help, kind, tag := p.Help, reflect.TypeOf(p.Zero), `sep:"none"`
		if len(p.Enum) > 0 {
			help += " One of: " + strings.Join(p.Enum, ", ") + "."
		}
		switch {
		case p.Words:
			kind = reflect.TypeFor[[]string]()
		case kind.Kind() == reflect.Int:
			kind, tag = reflect.PointerTo(kind), `placeholder:"N"` // tells a zero from no flag
		case kind.Kind() == reflect.String:
			tag = fmt.Sprintf("placeholder:%q", strings.ToUpper(p.Name))
		}
		if p.Positional {
			tag += ` arg:""`
		}
		if !p.Required {
			tag += ` optional:""`
		}
		fields[i] = reflect.StructField{
			Name: strings.ToUpper(p.Name), Type: kind,
			Tag: reflect.StructTag(fmt.Sprintf("name:%q help:%q %s", p.Name, strings.ReplaceAll(help, "$", "$$"), tag)),
		}
	}
	return flags{reflect.New(reflect.StructOf(fields)).Elem(), params}
}

// collect adds the arguments that were given.
func (f flags) collect(args map[string]any) {
	for i, p := range f.params {
		switch field := f.Field(i); {
		case field.IsZero():
		case p.Words:
			args[p.Name] = strings.Join(field.Interface().([]string), " ")
		default:
			args[p.Name] = reflect.Indirect(field).Interface()
		}
	}
}
