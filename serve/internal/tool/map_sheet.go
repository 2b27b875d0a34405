package tool

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
	"example.com/codegraph/serve/internal/repomap"
)

// A sheet collects a map's blocks of text and, for JSON, the same as data.
type sheet struct {
	*Call
	reply  *render.Reply
	blocks []*block
	prefix string // of the paths, in the map of another repository
}

// A block is a heading and lines, the most important first.
type block struct {
	heading     string
	weight      int  // its claim on the budget
	leads       bool // it has all that it needs before the others have any
	lines       []string
	shown, size int
}

func (s *sheet) add(heading string, weight int, lines []string) {
	for i := range lines {
		lines[i] = render.Clean(lines[i])
	}
	s.blocks = append(s.blocks, &block{heading: render.Clean(heading), weight: weight, lines: lines})
}

// finish gives the next line to whichever block has had the least for its weight,
// until none fits.
func (s *sheet) finish(headline string) *render.Reply {
	if s.Page.JSON {
		return s.reply
	}
	s.reply.Sections, s.reply.Lines = nil, []string{headline}
	room := s.Page.Bytes() - len(render.Clean(headline)) - 1
	for _, note := range slices.Concat(s.DB.Notes(), s.reply.Notes, s.OverlayNotes()) {
		room -= len("note: \n") + len(render.Clean(note))
	}
	for open := slices.Clone(s.blocks); len(open) > 0; {
		due := open
		if leading := query.Where(open, func(b *block) bool { return b.leads }); leading != nil {
			due = leading
		}
		b := slices.MinFunc(due, func(a, b *block) int { return a.size*b.weight - b.size*a.weight })
		if cost := b.nextCost(); b.shown < len(b.lines) && cost <= room {
			b.shown, b.size, room = b.shown+1, b.size+cost, room-cost
		} else {
			open = slices.DeleteFunc(open, func(other *block) bool { return other == b })
		}
	}
	for _, b := range s.blocks {
		if b.shown > 0 && b.heading != "" {
			s.reply.Lines = append(s.reply.Lines, b.heading)
		}
		s.reply.Lines = append(s.reply.Lines, b.lines[:b.shown]...)
		if b.shown > 0 && b.shown < len(b.lines) {
			s.reply.Lines[len(s.reply.Lines)-1] += cutMark
		}
	}
	return s.reply
}

const cutMark = " (more…)"

func (b *block) nextCost() (cost int) {
	if b.shown == 0 {
		cost = len(b.heading) + 1 + len(cutMark)
	}
	if b.shown < len(b.lines) {
		cost += len(b.lines[b.shown]) + 1
	}
	return cost
}

// place returns the landmarks that still exist with today's line of each, and adds
// them as a section.
func (s *sheet) place(section string, all []repomap.Landmark) (placed []repomap.Landmark, places []string) {
	var rows []query.Row
	for _, l := range all {
		row := s.SymbolRow(l.Symbol)
		if at := s.Present([]query.Row{row}); len(at) > 0 {
			rows, placed, places = append(rows, row), append(placed, l), append(places, fmt.Sprintf("%s%s:%d", s.prefix, at[0].File.Path, at[0].Line))
		}
	}
	s.reply.Sections = append(s.reply.Sections, render.Section{Name: section, Style: render.Related, Rows: rows})
	return placed, places
}

func (s *sheet) addEntryPoints(entries []repomap.Landmark) {
	entries, lines := s.place("entry_points", entries)
	for i, e := range entries {
		lines[i] = strings.TrimRight("  "+lines[i]+" "+e.Qualified, " ")
		for _, callee := range e.Leads {
			lines[i] += fmt.Sprintf(" → %s (%s)", callee.Qualified, s.prefix+callee.Path)
		}
	}
	s.add("entry points:", 1, lines)
}

type partJSON struct {
	Folder     string   `json:"folder"`
	Subfolders bool     `json:"subfolders"`
	Files      int      `json:"files"`
	Uses       []string `json:"uses"`
}

func (s *sheet) addParts(parts []*repomap.Part) {
	// The fewer the parts, the more of its contents each can name.
	holds := s.Page.Bytes() / 60 / max(len(parts), 1)
	lines, data, short := []string{}, []partJSON{}, shortNames(parts)
	for _, p := range parts {
		folder := path.Join(s.prefix, p.Folder)
		line := fmt.Sprintf("  %s/ (%d)", folder, p.Files)
		if p.Deep {
			line = fmt.Sprintf("  %s/** (%d)", folder, p.Files)
		}
		if p.Deep || len(parts) <= 8 && p.Files > 1 {
			line += " " + firstOf(p.Holds, max(holds, 4, p.Files/10), " ")
		}
		if len(p.Symbols) > 0 {
			line += ": " + list(namesOf(p.Symbols))
		}
		uses := make([]string, len(p.Uses))
		for i, folder := range p.Uses {
			uses[i] = cmp.Or(short[folder], folder)
		}
		if len(uses) > 0 {
			line += " → " + firstOf(uses, 4, ", ")
		}
		lines, data = append(lines, line), append(data, partJSON{folder, p.Deep, p.Files, append([]string{}, p.Uses...)})
	}
	s.reply.Fields = append(s.reply.Fields, query.Field{Name: "packages", Value: data})
	s.add("packages (files): main symbols → what it depends on", 12, lines)
}

// shortNames gives a folder its last name, if no other on the map has that.
func shortNames(parts []*repomap.Part) map[string]string {
	short, count := map[string]string{}, map[string]int{}
	for _, p := range parts {
		for _, folder := range append([]string{p.Folder}, p.Uses...) {
			if short[folder] == "" {
				short[folder] = path.Base(folder)
				count[short[folder]]++
			}
		}
	}
	maps.DeleteFunc(short, func(_, name string) bool { return count[name] > 1 })
	return short
}

// addAPI gives lines of their own to the first types with methods, and lists the rest.
func (s *sheet) addAPI(apiFiles []*graph.File, api []repomap.Landmark) {
	api, places := s.place("api", api)
	var lines, rest, importNames []string
	for i, l := range api {
		if len(l.Leads) > 2 && len(lines) < s.Page.Bytes()/1000 {
			lines = append(lines, fmt.Sprintf("  %s %s: %s", places[i], l.Name, firstOf(namesOf(l.Leads), 12, ", ")))
		} else {
			rest = append(rest, l.Name)
		}
	}
	for _, f := range apiFiles {
		if f.Lang().FolderIsPackage {
			importNames = append(importNames, f.Package)
		} else {
			importNames = append(importNames, f.Path)
		}
	}
	s.add("public API of "+firstOf(slices.Compact(importNames), 3, ", ")+", most used first:", 5, append(lines, wrap("  ", rest)...))
}

func (s *sheet) addSymbols(section, heading string, weight int, all []repomap.Landmark) {
	all, lines := s.place(section, all)
	for i, l := range all {
		lines[i] = strings.TrimRight("  "+lines[i]+" "+l.Qualified, " ")
		if l.Files > 0 {
			lines[i] += fmt.Sprintf(" ×%d", l.Files)
		}
		if gist := gistOf(l.Symbol); gist != "" && !s.Page.Brief {
			lines[i] += "  " + gist
		}
	}
	s.add(heading, weight, lines)
}

// gistOf returns the first sentence of a symbol's doc, or else a function's signature
// from the name on.
func gistOf(s *graph.Symbol) string {
	const width = 80
	paragraph, _, _ := strings.Cut(strings.TrimSpace(s.Doc), "\n\n")
	if slices.ContainsFunc([]string{"eslint-", "@ts-", "nolint"}, func(p string) bool { return strings.HasPrefix(paragraph, p) }) {
		paragraph = "" // it speaks to a linter
	}
	gist, _, _ := strings.Cut(strings.Join(strings.Fields(paragraph), " ")+" ", ". ")
	gist = strings.TrimPrefix(gist, s.Name+" ")
	if strings.TrimSpace(gist) == "" && s.Kind.Callable() {
		_, gist, _ = strings.Cut(s.Signature, s.Name)
	}
	gist = strings.TrimSpace(gist)
	if utf8.RuneCountInString(gist) > width {
		gist = string([]rune(gist)[:width])
		gist = gist[:max(strings.LastIndexByte(gist, ' '), 0)] + "…"
	}
	return gist
}

func namesOf(symbols []*graph.Symbol) (names []string) {
	for _, s := range symbols {
		if !slices.Contains(names, s.Name) {
			names = append(names, s.Name)
		}
	}
	return names
}

// firstOf joins the first n words, and counts the rest.
func firstOf(words []string, n int, separator string) string {
	if len(words) <= n+1 {
		return strings.Join(words, separator)
	}
	return fmt.Sprintf("%s +%d", strings.Join(words[:n], separator), len(words)-n)
}

// wrap lists words on lines short enough for a budget to cut between.
func wrap(opening string, words []string) (lines []string) {
	for i, word := range words {
		switch last := len(lines) - 1; {
		case i == 0:
			lines = append(lines, opening+word)
		case len(lines[last])+len(word) < 130:
			lines[last] += ", " + word
		default:
			lines = append(lines, "  "+word)
		}
	}
	return lines
}
