package tool

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/refactor"
	"example.com/codegraph/serve/internal/render"
)

var changeTool = &Tool{
	Name:    "change",
	Core:    true,
	Across:  true,
	Summary: "Lines to edit, and risks, before you rename, move, remove, extract, change a signature or replace a dependency. Edits nothing.",
	Details: "The rows are the code to edit. Risks open the text, and are `warnings` in JSON. " +
		"For `rename` and `move`, `--format patch` gives a diff for `git apply`, and the text only counts a long list of lines. See [querying.md](querying.md#patches).\n\n" +
		"- `rename`: declarations, interface and sibling methods, imports and uses. The section `clashes` has the places where the new name is taken, " +
		"`unresolved` the [possible places](#possible-places), and `text` the comments, strings and docs. All other lines that spell it are proven to mean something else, and are counted. " +
		"`derived` has the uses of names that a generator made from it. The text lists only the prose that means the symbol.\n" +
		"- `signature`: declarations, implementations, calls with all their arguments, uses as a value, and imports.\n" +
		"- `move`: imports and uses to change, for a symbol, a file or a folder of Go. `private` has the names that it could no longer reach, and `needed` those that it must import. A new import cycle is a warning.\n" +
		"- `remove`: what still uses it. `dead` has what only it uses.\n" +
		"- `replace`: each symbol of a dependency that is used, and where. The target is its package.\n" +
		"- `extract`: for `file:from-to`, the variables that flow in and out (`inputs`, `outputs` and `mutated` in JSON), and the jumps that leave the lines.\n\n" +
		"With `--with`, the lines of [other repositories](repositories.md#breaking-changes) follow the local ones. A patch holds none of them.",
	Handler: handle(change),
}

type changeArgs struct {
	Intent string `arg:"" help:"What to do." enum:"rename,signature,move,remove,replace,extract"`
	Target string `arg:"" help:"A name, id or file:line; a package to replace; file:from-to to extract."`
	To     string `help:"The new name or path."`
	Format string `enum:"text,patch" help:"patch is for git apply."`
}

// A plan is the reply to an intent while it is put together.
type plan struct {
	*Call
	render.Reply
	all      *Call // with the other repositories
	args     *changeArgs
	to       string
	warnings []string
	patch    refactor.Patch
	refusal  string // why no patch can carry out the plan
}

// An intent is a kind of change.
type intent struct {
	to   string // what its argument "to" must be; "" if it has none
	plan func(p *plan, target string) error
}

var intents = map[string]intent{
	"rename":    {"the new name", own((*plan).rename)},
	"signature": {"", own((*plan).signature)},
	"move":      {"the file to move it to", (*plan).moveAny},
	"remove":    {"", own((*plan).remove)},
	"replace":   {"", (*plan).replace},
	"extract":   {"", (*plan).extract},
}

func change(c *Call, args *changeArgs) (*render.Reply, error) {
	intent, p := intents[args.Intent], &plan{Call: c.alone(), all: c, Reply: render.Reply{InOrder: true}, args: args, to: args.To, warnings: []string{}}
	if intent.to != "" && args.To == "" {
		return nil, usagef("change %s: the argument \"to\" is required: %s", args.Intent, intent.to)
	}
	if args.Format == "patch" && (intent.to == "" || c.Page.JSON) {
		return nil, usagef("change %s: only rename and move have a patch, and not as JSON", args.Intent)
	}
	if err := checkPlace(c, args); err != nil {
		return nil, err
	}
	if err := intent.plan(p, args.Target); err != nil {
		return nil, err
	}
	if args.Format == "patch" {
		return &p.Reply, p.writePatch()
	}
	p.Lines = append(p.Lines, prefixed("warning: ", p.warnings)...)
	if intent.to != "" && !c.Page.JSON {
		p.offerPatch()
	}
	p.Fields = append(p.Fields, query.Field{Name: "warnings", Value: p.warnings})
	return &p.Reply, nil
}

// own makes an intent's function for a target that the repository declares.
func own(run func(*plan, query.Target) error) func(*plan, string) error {
	return func(p *plan, target string) error {
		t, err := p.Resolve(target)
		if err != nil && lexical.Among(p.args.Intent, "rename signature") {
			t, err = p.OrFamily(t, err)
			t = t[:min(len(t), 1)] // these changes take in the implementations anyway
		}
		if err != nil {
			return err
		}
		if t[0].External() {
			return usagef("change: %s belongs to a dependency; `change replace` lists its uses", t.ID())
		}
		if t[0].Flags&graph.Titled != 0 {
			return usagef("change: %s has no name in the code; edit the command that it is written in", t.ID())
		}
		if heir := p.Heir(target, t); heir != nil {
			p.warn("%s only inherits %s: this changes %s, for all that use %s", heir.Name, t[0].Name, t.ID(), p.Symbol(t[0].Parent).Name)
		}
		return run(p, t)
	}
}

// open says what is planned, and whether code outside the repository may mind.
func (p *plan) open(headline string, t query.Target) {
	public, why := refactor.Public(p.View, t[0])
	for _, overload := range t[1:] {
		if !public {
			public, why = refactor.Public(p.View, overload)
		}
	}
	verdict := "not public: " + why
	if public {
		verdict = "public, so outside code may use it: " + why
	}
	p.Lines = append(p.Lines, headline, verdict)
	p.Fields = append(p.Fields, query.Field{Name: "target", Value: t.ID()}, query.Field{Name: "public", Value: public})
}

// section adds rows if there are any. With no name, they are lines to edit.
func (p *plan) section(name, title string, style render.Style, rows []query.Row) {
	rows = p.Present(rows)
	if len(rows) > 0 {
		p.Sections = append(p.Sections, render.Section{Name: name, Title: title, Style: style, Rows: rows})
	}
}

// newCode adds the code written since indexing that names a target.
func (p *plan) newCode(t query.Target) { p.section("", newCodeTitle, render.Edits, p.NewCode(t)) }

const newCodeTitle = "named by code written since indexing"

// possible adds the places that the plan may have to cover too.
func (p *plan) possible(lists ...[]query.Row) {
	addPossible(p.Call, &p.Reply, inOrder(lists...), manyMatches)
}

// notePeers names the methods that would have to change too if one possible call serves them and the members alike.
func (p *plan) notePeers(members []*graph.Symbol) {
	if peers := refactor.Peers(p.View, members); peers != nil {
		p.Notes = append(p.Notes, "a possible call may mean these as well, or instead: "+ids(peers))
	}
}

func (p *plan) warn(format string, args ...any) {
	p.warnings = append(p.warnings, fmt.Sprintf(format, args...))
}

// refuse says why there is no patch. The first reason stands.
func (p *plan) refuse(format string, args ...any) {
	p.refusal = cmp.Or(p.refusal, fmt.Sprintf(format, args...))
}

// warnOfDependencies says that a dependency keeps the old name or signature.
func (p *plan) warnOfDependencies(group refactor.Group, what string) {
	if group.Above != nil {
		p.warn("a dependency fixes the %s: it implements %s", what, ids(group.Above))
	}
	if group.Below != nil {
		names := make([]string, min(len(group.Below), examples))
		for i, s := range group.Below[:len(names)] {
			names[i] = fmt.Sprintf("%s (%s)", strings.TrimSuffix(query.AsWritten(s), "."+s.Name), s.Path[len(graph.ExternalPrefix):])
		}
		p.warn("a dependency's type implements the interface, and will not after the change: %s", some(names, len(group.Below)))
	}
}

// ids lists the first few symbols.
func ids(symbols []*graph.Symbol) string {
	var first []string
	for _, s := range symbols[:min(len(symbols), examples)] {
		first = append(first, s.ID())
	}
	return some(first, len(symbols))
}

// withUse returns the rows whose use is one of the given.
func withUse(rows []query.Row, uses ...graph.Use) []query.Row {
	return slices.DeleteFunc(slices.Clone(rows), func(r query.Row) bool { return !slices.Contains(uses, r.Use) })
}
