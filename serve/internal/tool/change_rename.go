package tool

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/text/lines"
	"example.com/codegraph/serve/internal/downstream"
	"example.com/codegraph/serve/internal/possibleuses"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/refactor"
	"example.com/codegraph/serve/internal/render"
)

// manyMatches is how many lines that only spell a name are listed unless more are asked for.
const manyMatches = 100

func (p *plan) rename(t query.Target) error {
	switch owner := p.Symbol(t[0].Parent); {
	case t[0].Kind == graph.KindFile:
		if !strings.Contains(p.to, "/") {
			p.to = path.Join(path.Dir(t[0].Path), strings.TrimSuffix(p.to, path.Ext(t[0].Path))+path.Ext(t[0].Path))
		}
		return p.move(t)
	case t[0].Kind == graph.KindConstructor && t[0].Name == owner.Name:
		t = query.Target{owner}
	case t[0].Kind == graph.KindConstructor:
		return usagef("change rename: the language fixes the name of a constructor; rename its class, %s", owner.ID())
	}
	p.to = strings.TrimPrefix(p.to, strings.TrimSuffix(t[0].Qualified, t[0].Name))
	if query.IsSetter(t[0].Name) {
		p.to = query.WithoutSetterSign(p.to) + "="
	}
	if !isName(p.to, p.FileOf(t[0]).Lang()) || p.to == t[0].Name {
		return usagef("change rename: \"to\" must be an identifier other than %s, not %q", t[0].Name, p.to)
	}
	r := refactor.Rename(p.View, t)
	p.patch = refactor.Patch{}
	r.AddTo(p.View, p.patch, p.to)
	p.open(fmt.Sprintf("rename %s to %s", t.ID(), p.to), t)
	p.warnOfDependencies(r.Group, "name")
	if cause := refactor.Contract(p.View, r.Group); cause != "" {
		p.refuse("%s; a dependency cannot be renamed, so keep %s and add %s beside it", cause, t[0].Name, p.to)
	}
	p.checkName(r)
	p.checkReach(r)
	if p.IsSpecial(t[0]) {
		p.warn("the language or a library calls %s by its name", t[0].Name)
	}
	if t[0].Qualified == "default" && p.FileOf(t[0]).Lang().IsKeyword("default") {
		p.warn("it has no name, and `default` must stay: declare it as %s, and export that as the default", p.to)
		p.refuse("it has no name to replace")
	}
	isRPC := func(s graph.Signal) bool {
		return s.Role == graph.Serves && s.Framework == "grpc" && s.Symbol == t[0].Key
	}
	if t[0].Kind == graph.KindMethod && slices.ContainsFunc(signalsOf(p.Call), isRPC) {
		p.warn("it serves an rpc, whose name is in a .proto file")
	}
	if p.IsHook(t[0]) || r.Aliased > 0 && p.IsHook(p.Symbol(p.FileOf(t[0]).Symbol)) { // the alias may be made from the file's name
		p.warn("a framework may use it by its name")
	}
	clashes := refactor.Clashes(p.View, r, p.to)
	if len(clashes) > 0 {
		p.warn("%s is taken: see the clashes", p.to)
		p.refuse("%s is taken at %s:%d; choose another name, or rename that first", p.to, clashes[0].File.Path, clashes[0].Line)
	} else {
		p.Lines[0] += ": no clash"
	}
	if rivals := refactor.Competitors(p.View, r, p.to); rivals != nil {
		p.warn("it becomes an overload of %s; a call that fits both may change its target or become ambiguous", ids(rivals))
	}
	p.section("clashes", "clashes", render.Uses, clashes)
	p.warnOfEdits(r)
	p.refuseDoubts(r)
	p.warnOfGenerators(r.Edits)
	p.section("", "lines to edit", render.Edits, r.Edits)
	p.filesToRename(t[0], r.Files)
	p.possible(r.Possible, p.renameDerived(r))
	p.shortenPossible(r)
	p.notePeers(r.Members)
	p.prose(r)
	for _, prefix := range r.Accessors {
		p.Notes = append(p.Notes, fmt.Sprintf("at [accessor] %s becomes %s", refactor.AccessorName(prefix, t[0].Name), refactor.AccessorName(prefix, p.to)))
	}
	p.elsewhere(render.Edits, func(u *downstream.Users) (_, _ []query.Row) { return renamedElsewhere(u, r.Members) })
	p.accountForTheRest(r)
	return nil
}

// checkName gives no patch after which the code would not compile.
func (p *plan) checkName(r *refactor.Renaming) {
	s := r.Members[0]
	if l := p.FileOf(s).Lang(); l.IsKeyword(p.to) {
		p.warn("%s is a keyword", p.to)
		if !l.KeywordMethods || s.Kind != graph.KindMethod || l.Markup != 0 { // a template calls it bare
			p.refuse("%s is a keyword; choose another name", p.to)
		}
	}
	if !query.IsSetter(s.Name) && (query.IsSetter(p.to) || !s.Kind.Callable() && strings.ContainsAny(p.to, "?!")) {
		p.refuse("its uses could not be written with %s; leave out the last sign", p.to)
	}
	if r.Sharing != nil {
		p.warn("a use that it shares, as on a union, also names %s", ids(r.Sharing))
		p.refuse("it shares a use with %s; rename them together by hand", ids(r.Sharing))
	}
	if startsWithIs(p.to) && r.Accessors != nil && lines.Spells([]byte(s.Signature), "boolean") {
		p.refuse("Lombok leaves the \"is\" of a boolean %s out of its accessors; rename them by hand", p.to)
	}
	if r.Bridged && startsWithIs(p.to) != startsWithIs(s.Name) && !s.Kind.IsType() && (!s.Kind.Callable() || !p.FileOf(s).Lang().Properties) {
		p.warn("between Kotlin and Java, only a name that starts with \"is\" is its own getter's")
		p.refuse("a prefix \"is\" changes how the other language names it; rename its uses there by hand")
	}
}

func startsWithIs(name string) bool {
	rest, ok := strings.CutPrefix(name, "is")
	return ok && strings.IndexFunc(rest, unicode.IsUpper) == 0
}

// checkReach says where the new name changes who can see the symbol, and gives no patch that hides it from its users.
func (p *plan) checkReach(r *refactor.Renaming) {
	s := r.Members[0]
	reach := refactor.ReachOf(p.View, s, p.to)
	if strings.HasPrefix(p.to, "#") && (reach != refactor.InClass || p.Symbol(s.Parent).Kind != graph.KindClass) {
		p.refuse("only a member of a class can have a name that starts with #; leave that out")
	}
	switch hidden := refactor.Hidden(p.View, r, reach); {
	case hidden != nil && reach == refactor.InPackage:
		p.warn("%s is not exported, which breaks %s in other packages", p.to, render.Count(len(hidden), "line"))
		p.refuse("other packages could not use %s; begin it with a capital", p.to)
	case reach == refactor.ReachOf(p.View, s, s.Name):
	case hidden != nil:
		p.warn("%s is private to its %s, which breaks %s outside it", p.to, reach, render.Count(len(hidden), "line"))
		p.refuse("%s:%d could not use %s, which is private to its %s; choose a name without that prefix", hidden[0].File.Path, hidden[0].Line, p.to, reach)
	case reach == refactor.Anywhere:
		p.warn("%s is private by its name, and %s is not", s.Name, p.to)
	case reach == refactor.ByConvention:
		p.warn("%s is private by convention, and `import *` leaves such names out", p.to)
	case reach == refactor.InPackage && p.IsMember(s):
		p.warn("%s is private to its package, and hidden from encoders and templates", p.to)
	default:
		p.warn("%s is private to its %s", p.to, reach)
	}
}

// shortenPossible puts code first among the many possible places of a common name, and shows few of the
// strings and templates: most of those mean something else.
func (p *plan) shortenPossible(r *refactor.Renaming) {
	i := slices.IndexFunc(p.Sections, func(s render.Section) bool { return s.Style == render.Possible })
	if i < 0 || r.Unique || !p.isShortened(p.Sections[i].Rows) {
		return
	}
	s := &p.Sections[i]
	texts := query.Where(s.Rows, isInText)
	code := slices.DeleteFunc(s.Rows, isInText)
	s.Rows, s.Limit = slices.Concat(code, texts), min(len(code)+examples, s.Limit)
}

// prose adds the comments, strings and docs. The text has those that mean the symbol, and counts the rest.
func (p *plan) prose(r *refactor.Renaming) {
	const title = "comments, strings and docs"
	if p.Page.JSON {
		p.section("text", title, render.Edits, r.Prose)
		return
	}
	links := query.Where(r.Prose, func(row query.Row) bool { return slices.Contains(row.Fields, refactor.LinkMark) })
	listed := r.Meant
	if !p.isShortened(r.Edits) && !p.isShortened(links) {
		listed = inOrder(links, r.Meant)
	} else if links != nil && p.args.Format != "patch" {
		p.Notes = append(p.Notes, "the patch also edits "+render.Count(len(links), "line")+" of docs")
	}
	p.section("text", title+" that mean it", render.Edits, listed)
	if len(listed) > 0 {
		last := &p.Sections[len(p.Sections)-1]
		last.Limit, last.Brief = manyEdits, p.isShortened(r.Edits)
	}
	isListed := map[possibleuses.Spot]bool{}
	for _, row := range slices.Concat(links, r.Meant) {
		isListed[possibleuses.SpotOf(&row)] = true
	}
	mere := query.Where(r.Prose, func(row query.Row) bool { return !isListed[possibleuses.SpotOf(&row)] })
	if p.args.Format == "patch" && len(mere) <= manyEdits {
		p.section("text", "prose with the mere word", render.Edits, mere)
	} else if mere != nil {
		p.Notes = append(p.Notes, fmt.Sprintf("--json has %s of prose with the mere word", render.Count(len(mere), "line")))
	}
}

// refuseDoubts gives no patch that would leave the declaration as it is, or may rename something else.
func (p *plan) refuseDoubts(r *refactor.Renaming) {
	if r.Files == nil && !slices.ContainsFunc(r.Edits, func(e query.Row) bool { return e.File.Key == r.Members[0].File }) {
		p.refuse("its declaration does not spell %s; if its file gives it that name, move the file", r.Members[0].Name)
	}
	for _, e := range r.Edits {
		if change := p.Changes().Of(e.File); e.InDoubt() && !r.Unique || change != nil && p.Stale(change) {
			p.refuse("%s:%d changed since indexing, and may name another symbol; run `cg index`", e.File.Path, e.Line)
		}
	}
}

// warnOfEdits says where replacing the word is not enough, or may be wrong.
func (p *plan) warnOfEdits(r *refactor.Renaming) {
	if old := r.Members[0].Name; r.Shorthands > 0 {
		pair := old + ": " + p.to
		if p.IsMember(r.Members[0]) {
			pair = p.to + ": " + old
		}
		p.warn("at [shorthand] one word is a key and a value: the patch writes `%s`", pair)
	}
	if slices.ContainsFunc(r.Edits, func(e query.Row) bool { return e.InDoubt() }) {
		p.warn("lines marked [edited] or [mention] changed since indexing, and may name another symbol")
	}
}

// filesToRename moves a component's files, or the file of a type that is found by its file's name.
func (p *plan) filesToRename(s *graph.Symbol, files []*graph.File) {
	own := p.FileOf(s)
	if name := path.Base(p.Today(own).Path); s.Kind.IsType() && s.Qualified == s.Name && name == s.Name+path.Ext(name) && own.Lang().FileOfType {
		files = []*graph.File{own}
	}
	for i, file := range files {
		from := p.Today(file).Path
		dir, name := path.Split(from)
		to := dir + p.to + strings.TrimPrefix(name, s.Name)
		p.patch.Of(p.Today(file)).To = to
		p.warn("its file must bear its name: the patch renames %s to %s", from, to)
		if i == 0 {
			p.Fields = append(p.Fields, query.Field{Name: "rename_file", Value: map[string]string{"from": from, "to": to}})
		}
	}
}

// isName reports whether a language takes a text for a name.
func isName(text string, d *language.Language) bool {
	if d.ClassPrefix == "#" {
		text = strings.TrimPrefix(text, "#")
	}
	if last := len(text) - 1; last > 0 && strings.Contains(d.NameEndings, text[last:]) {
		text = text[:last]
	}
	return text != "" && !unicode.IsDigit(rune(text[0])) &&
		!strings.ContainsFunc(text, func(r rune) bool { return r != '$' && !lines.InName(r) })
}

// accountForTheRest says why a text search finds more lines than are listed, or fewer.
func (p *plan) accountForTheRest(r *refactor.Renaming) {
	p.Fields = append(p.Fields, query.Field{Name: "namesake_lines", Value: r.Namesakes},
		query.Field{Name: "local_lines", Value: r.Locals}, query.Field{Name: "aliased_uses", Value: r.Aliased})
	var rest []string
	if r.Namesakes > 0 {
		rest = append(rest, render.Count(r.Namesakes, "line")+" of other symbols with this name")
	}
	if r.Locals > 0 {
		rest = append(rest, render.Count(r.Locals, "line")+" where it is a local or another word")
	}
	if r.Aliased > 0 {
		rest = append(rest, render.Count(r.Aliased, "use")+" under an alias or no name")
	}
	switch {
	case len(p.IndexedText(r.Members[0].File).Bytes) == 0:
		p.Notes = append(p.Notes, "the graph was built with --no-source, so comments and docs were not searched")
	case rest != nil:
		p.Notes = append(p.Notes, "leave as they are: "+list(rest))
	case !slices.ContainsFunc(r.Possible, func(row query.Row) bool { return row.Form == graph.FormUnread }):
		where := ""
		if !p.all.DB.IsAlone() {
			where = " in this repository"
		}
		p.Notes = append(p.Notes, "no other line spells "+r.Members[0].Name+where)
	}
}
