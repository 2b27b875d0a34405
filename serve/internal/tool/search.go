package tool

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/searchterms"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/rank"
	"example.com/codegraph/serve/internal/render"
)

var searchTool = &Tool{
	Name:    "search",
	Core:    true,
	Across:  true,
	Summary: "Find symbols by name, or by words in their docs and code; best first.",
	Details: "Exact names come first. Identifiers are split and words are stemmed, so `parse header` finds `parseHeaders`; a word that occurs nowhere is taken as the start of one. A file that has no symbols matches by its text. In a graph indexed with `--embed`, a description also matches by meaning. Text shows the best 15 unless `--limit` is given. With `--tag` and no words it lists all that have the tag; [analysis.md](analysis.md#flutter-tags) names the tags.",
	Handler: handle(search),
}

type searchArgs struct {
	Words string `arg:"any" help:"A name, or words."`
	Kind  string `help:"Only this kind." enum:"function,method,constructor,class,struct,interface,enum,type,field,property,variable,constant,module,test,table,view,section,file"`
	Lang  string `help:"A language."`
	Path  string `help:"A folder or glob."`
	Tag   string `help:"A Flutter role, as Bloc."`
}

func search(c *Call, args *searchArgs) (*render.Reply, error) {
	if args.Words == "" && args.Tag == "" {
		return nil, usagef(`search: the argument "words" is required, unless there is a tag`)
	}
	found, err := searchAll(c, args)
	if err != nil {
		return nil, err
	}
	if slices.Sort(found.languages); args.Lang != "" && !slices.Contains(found.languages, strings.ToLower(args.Lang)) {
		return nil, usagef("search: the graph has no language %q; it has %s", args.Lang, list(slices.Compact(found.languages)))
	}
	keys := make([]graph.Key, len(found.Best))
	for i, r := range found.Best {
		keys[i] = r.Symbol
	}
	if args.Words == "" {
		return render.List("tagged "+args.Tag, render.Related, c.SymbolRows(c.Symbols(keys))), nil
	}
	if !found.hasPath {
		found.Note = "no file of the graph is under or matches " + args.Path
	}
	rows := make([]query.Row, len(keys))
	terms := searchterms.Terms(args.Words)
	for i, s := range c.Symbols(keys) {
		rows[i] = c.SymbolRow(s)
		if s.Kind == graph.KindFile && i >= c.Page.Offset {
			rows[i].Line = bestLine(c, s.File, terms)
		}
	}
	return &render.Reply{Notes: noteIfAny(found.Note), Sections: []render.Section{{
		Title: "matches for " + args.Words, Style: render.Ranked, Rows: rows, Beyond: found.Total - len(rows),
	}}}, nil
}

// matches are what a search found.
type matches struct {
	rank.Found
	hasPath   bool     // some file fits the path
	languages []string // of the files, if one was asked for
}

// searchOne returns the first n matches in one graph, or with no words all that have the tag.
func searchOne(v *query.View, args *searchArgs, n int, byMeaning bool) (found matches, _ error) {
	var pattern string
	pattern, found.hasPath = searchPath(v, args.Path)
	keep := searchFilter(v, args, pattern)
	if args.Lang != "" {
		found.languages = languagesOf(v.Files())
	}
	if args.Tag != "" {
		tagged, err := taggedAs(v, args.Tag)
		if err != nil {
			return found, err
		}
		tagged = query.Where(tagged, keep)
		for i := 0; i < len(tagged) && args.Words == ""; i++ {
			found.Best = append(found.Best, rank.Ranked{Symbol: tagged[i]})
		}
		keep = func(key graph.Key) bool {
			_, found := slices.BinarySearch(tagged, key)
			return found
		}
	}
	switch {
	case args.Words == "":
	case byMeaning:
		found.Found = rank.Of(v).Search(args.Words, keep, n)
	default:
		found.Found = rank.Of(v).SearchWords(args.Words, keep, n)
	}
	return found, nil
}

func languagesOf(files []graph.File) (languages []string) {
	for i := range files {
		if l := files[i].Language; l != "" && !slices.Contains(languages, l) {
			languages = append(languages, l)
		}
	}
	return languages
}

func searchFilter(v *query.View, args *searchArgs, pattern string) func(graph.Key) bool {
	var ofKind []graph.Key
	if args.Kind != "" {
		keys, err := v.DB.KeysOfKind(graph.Kind(args.Kind))
		v.Check(err)
		ofKind = keys
	}
	var files []graph.File
	if args.Lang != "" || pattern != "" {
		files = v.Files()
	}
	wanted := map[graph.FileKey]bool{}
	for _, f := range files {
		wanted[f.Key] = (args.Lang == "" || strings.EqualFold(f.Language, args.Lang)) && underPath(f.Path, pattern)
	}
	return func(key graph.Key) bool {
		if _, found := slices.BinarySearch(ofKind, key); args.Kind != "" && !found {
			return false
		}
		return files == nil || wanted[v.FileAround(key).Key]
	}
}

// searchPath returns the reading of a path or a glob that some file matches, if there is one.
func searchPath(v *query.View, text string) (pattern string, found bool) {
	if text == "" {
		return "", true
	}
	for _, pattern := range v.Readings(text) {
		if slices.ContainsFunc(v.Files(), func(f graph.File) bool { return underPath(f.Path, pattern) }) {
			return pattern, true
		}
	}
	return text, false
}

// underPath takes a pattern literally first, since a folder may be named "[id]".
// A glob with no "/" matches at any depth.
func underPath(path, pattern string) bool {
	if pattern == "" || pattern == "." || strings.HasPrefix(path+"/", pattern+"/") {
		return true
	}
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	return doublestar.MatchUnvalidated(pattern, path) || doublestar.MatchUnvalidated(pattern+"/**", path)
}

// bestLine returns the first line of a file that holds the most of the terms. A
// longer word that starts with a term counts half.
func bestLine(c *Call, file graph.FileKey, terms []string) int32 {
	text := c.IndexedText(file)
	best, most := int32(1), 0
	halves := make([]int, len(terms))
	for n := int32(1); n <= text.Count() && most < 2*len(terms); n++ {
		clear(halves)
		for word := range searchterms.Words(text.Line(n)) {
			held := searchterms.Term(word)
			for i, term := range terms {
				if rest, ok := strings.CutPrefix(held, term); ok {
					halves[i] = max(halves[i], 2-min(len(rest), 1))
				}
			}
		}
		sum := 0
		for _, half := range halves {
			sum += half
		}
		if sum > most {
			best, most = n, sum
		}
	}
	return best
}

func noteIfAny(note string) []string {
	if note == "" {
		return nil
	}
	return []string{note}
}
