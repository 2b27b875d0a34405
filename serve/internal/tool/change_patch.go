package tool

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/codegraph/internal/checkout/gitdir"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
	"example.com/codegraph/internal/text"
	"example.com/codegraph/internal/text/patch"
	"example.com/codegraph/internal/text/shell"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/refactor"
	"example.com/codegraph/serve/internal/render"
)

// manyEdits is the most lines that the text of a plan shows when a patch can edit them.
const manyEdits = 12

// isShortened reports whether a list is long, and the call asks for no page of it.
func (p *plan) isShortened(rows []query.Row) bool {
	return len(rows) > manyEdits && p.Page == (render.Page{})
}

// offerPatch gives the command that carries out the plan. In a long text it takes the place of the lines to edit.
func (p *plan) offerPatch() {
	if p.refusal != "" {
		p.Lines = append(p.Lines, "no patch: "+p.refusal)
		return
	}
	isEdits := func(s render.Section) bool {
		return s.Name == "" && s.Style == render.Edits && s.Title != elsewhereTitle
	}
	var rows []query.Row
	for _, s := range query.Where(p.Sections, isEdits) {
		rows = append(rows, s.Rows...)
	}
	if p.isShortened(rows) {
		p.Sections = slices.DeleteFunc(p.Sections, isEdits)
		p.Lines = append(p.Lines, fmt.Sprintf("lines to edit: %d in %s; --limit %[1]d lists them", len(rows), tallyOfEdits(rows)))
	}
	p.Lines = append(p.Lines, "apply: "+p.command())
}

// tallyOfEdits counts the files of some rows, and the rows of each kind.
func tallyOfEdits(rows []query.Row) string {
	files := map[string]bool{}
	for _, r := range rows {
		files[r.File.Path] = true
	}
	parts := []string{render.Count(len(files), "file")}
	if n := len(query.Where(rows, func(r query.Row) bool { return r.File.Flags&graph.TestFile != 0 })); n > 0 {
		parts = append(parts, fmt.Sprint(n, " in tests"))
	}
	if n := len(query.Where(rows, func(r query.Row) bool { return r.Confidence == graph.Inferred })); n > 0 {
		return list(append(parts, fmt.Sprint(n, " inferred")))
	}
	return list(append(parts, "all precise"))
}

// command returns the line for a shell that applies the patch.
func (p *plan) command() string {
	words := slices.Concat([]string{"cg", "query", "change", p.args.Intent, p.args.Target, "--to", p.args.To}, p.Access.Flags)
	return shell.Line(words...) + " --format patch | " + p.gitApply()
}

// gitApply returns git's part of the command. Run below the root, git passes over the files outside its folder in silence.
func (p *plan) gitApply() string {
	here := p.Readings(".")
	if !p.Access.AnyPath || len(here) < 2 || strings.Trim(here[1], "./") == "" {
		return "git apply"
	}
	if filepath.IsLocal(here[1]) {
		return "git -C " + strings.Repeat("../", strings.Count(here[1], "/")) + ".. apply"
	}
	return shell.Line("git", "-C", p.Root, "apply")
}

// writePatch makes the reply a diff.
func (p *plan) writePatch() error {
	switch {
	case p.refusal != "":
		return usagef("change %s: no patch: %s", p.args.Intent, p.refusal)
	case p.Changes() == nil:
		return usagef("change %s: a patch needs the files that the graph describes; run it in their checkout, or name that with --root", p.args.Intent)
	}
	// git reads the paths of a diff from its top, wherever it runs.
	prefix := ""
	if top, ok := gitdir.Top(p.Root); ok {
		below, _ := filepath.Rel(top, p.Root)
		prefix = filepath.ToSlash(below)
	}
	var diff strings.Builder
	for _, name := range slices.Sorted(maps.Keys(p.patch)) {
		part, err := p.diffOf(p.patch[name], prefix)
		if err != nil {
			return usagef("change %s: no patch for %s: %v", p.args.Intent, render.Clean(name), err)
		}
		diff.WriteString(part)
	}
	report := ""
	for _, line := range p.leftOver() {
		report += render.Clean(line) + "\n"
	}
	if p.Access.Stderr == nil { // git passes over the text before a diff
		p.Verbatim = report + diff.String()
		return nil
	}
	p.Verbatim = diff.String()
	_, err := io.WriteString(p.Access.Stderr, report)
	return err
}

func (p *plan) diffOf(f *refactor.FilePatch, prefix string) (string, error) {
	if _, err := os.Lstat(filepath.Join(p.Root, f.To)); err == nil && (f.To != f.File.Path || f.Like != nil) {
		return "", fmt.Errorf("%s exists already, and the graph does not have it; if it is new, run `cg index`", f.To)
	}
	if f.Like != nil {
		return patch.Create(path.Join(prefix, f.To), strings.ReplaceAll(f.Text, "\n", text.LineEnd(p.Changes().Saved(f.Like.Path)))), nil
	}
	var data []byte
	if f.Edits != nil {
		data = p.Changes().Saved(f.File.Path)
	}
	part, err := patch.Write(path.Join(prefix, f.File.Path), path.Join(prefix, f.To), data, f.Edits)
	if err != nil || p.Access.AnyPath || f.Edits == nil {
		return part, err
	}
	// A client's reply is Unicode, and holds nothing that the graph would mask.
	if clean, _ := text.Decode(data); !utf8.ValidString(part) || !bytes.Equal(clean, p.Text(f.File).Bytes) {
		return "", fmt.Errorf("it is not in UTF-8, or has text that is kept out of replies; run in a shell: %s", p.command())
	}
	return part, nil
}

// leftOver says what a patch does, and all that it leaves to its user.
func (p *plan) leftOver() []string {
	report := []string{fmt.Sprintf("patch: %s, in %s", p.Lines[0], render.Count(len(p.patch), "file"))}
	if p.args.Intent == "rename" && p.Access.Stderr != nil { // its reader does not see the diff
		report = append(report, p.editedLines()...)
	}
	if git := p.gitApply(); git != "git apply" {
		p.warn("here git passes over the files outside this folder: use `%s`", git)
	}
	report = append(report, prefixed("warning: ", p.warnings)...)
	for _, s := range query.Where(p.Sections, func(s render.Section) bool {
		return lexical.Among(s.Name, "clashes unresolved text paths") || s.Title == elsewhereTitle
	}) {
		rows := query.Where(s.Rows, func(r query.Row) bool { return !slices.Contains(r.Fields, refactor.LinkMark) })
		if len(rows) == 0 {
			if s.Style == render.Possible && p.all.DB.Faults == nil {
				report = append(report, "possible: none")
			}
			continue
		}
		report = append(report, fmt.Sprintf("not edited, %s: %d", s.Title, len(rows)))
		for _, r := range rows[:min(len(rows), cmp.Or(p.Page.Limit, manyEdits))] {
			report = append(report, fmt.Sprintf("  %s:%d %.120s", r.File.Path, r.Line, bytes.TrimSpace(p.all.Text(r.File).Line(r.Line))))
		}
		if rest := len(rows) - cmp.Or(p.Page.Limit, manyEdits); rest > 0 {
			report = append(report, fmt.Sprintf("  … %d more: raise --limit", rest))
		}
	}
	return append(report, prefixed("note: ", slices.Concat(interimNote(p.View), p.all.DB.Notes(), p.Notes, acrossNotes(p.all.View, &p.Reply)))...)
}

// editedLines gives the numbers of the lines that a patch edits, by file.
func (p *plan) editedLines() (report []string) {
	const mostFiles = 30
	total := 0
	for _, name := range slices.Sorted(maps.Keys(p.patch)) {
		var numbers []int32
		for _, e := range p.patch[name].Edits {
			numbers = append(numbers, e.Line)
		}
		slices.Sort(numbers)
		numbers = slices.Compact(numbers)
		total += len(numbers)
		line := "  " + name + " " + strings.Trim(fmt.Sprint(numbers[:min(len(numbers), manyEdits)]), "[]")
		if len(numbers) > manyEdits {
			line += " …"
		}
		report = append(report, line)
	}
	if len(report) > mostFiles {
		return []string{"edits " + render.Count(total, "line")}
	}
	return slices.Insert(report, 0, "edits "+render.Count(total, "line")+":")
}
