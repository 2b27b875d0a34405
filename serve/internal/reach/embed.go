package reach

import (
	"bytes"
	"path"
	"strconv"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/joined"
	"example.com/codegraph/serve/internal/query"
)

// Embeddings finds the variables that hold a file by //go:embed. It serves one call.
type Embeddings struct {
	*query.View
	read     map[*joined.Member]bool
	sources  map[string][]graph.FileKey // the files of each folder whose language can embed
	patterns map[string][]embedding     // of the folders that were asked about
}

type embedding struct {
	pattern  string
	variable *graph.Symbol
}

// Of returns the variables that embed a path, which need not be in the graph.
func (e *Embeddings) Of(file string) (variables []*graph.Symbol) {
	if e.sources == nil {
		e.read, e.sources, e.patterns = map[*joined.Member]bool{}, map[string][]graph.FileKey{}, map[string][]embedding{}
	}
	if home := e.MemberAround(file); !e.read[home] {
		e.read[home] = true
		for _, f := range e.FilesOf(home) {
			if dir := path.Dir(f.Path); f.Lang().Loading.Embed != "" {
				e.sources[dir] = append(e.sources[dir], f.Key)
			}
		}
	}
	for dir, last := path.Dir(file), ""; dir != last; dir, last = path.Dir(dir), dir {
		for _, embed := range e.in(dir) {
			if embeds(embed.pattern, strings.TrimPrefix(file, dir+"/")) {
				variables = append(variables, embed.variable)
			}
		}
	}
	return variables
}

// embeds reports whether a pattern matches a file, or a folder that holds it.
func embeds(pattern, file string) bool {
	pattern, all := strings.CutPrefix(pattern, "all:")
	for ; file != path.Dir(file); file = path.Dir(file) {
		if ok, _ := path.Match(pattern, file); ok {
			return true
		}
		if !all && strings.IndexAny(path.Base(file), "._") == 0 {
			break
		}
	}
	return false
}

func (e *Embeddings) in(dir string) []embedding {
	all, known := e.patterns[dir]
	if known {
		return all
	}
	for _, file := range e.sources[dir] {
		text, directive := e.IndexedText(file), e.File(file).Lang().Loading.Embed
		if !bytes.Contains(text.Bytes, []byte(directive)) {
			continue
		}
		line := int32(1)
		for _, s := range e.SymbolsIn(file) {
			for ; line < s.Line; line++ {
				if rest, ok := bytes.CutPrefix(bytes.TrimSpace(text.Line(line)), []byte(directive)); ok {
					for _, pattern := range patternsOf(string(rest)) {
						all = append(all, embedding{pattern, s})
					}
				}
			}
		}
	}
	e.patterns[dir] = all
	return all
}

func patternsOf(list string) (patterns []string) {
	for list = strings.TrimSpace(list); list != ""; list = strings.TrimSpace(list) {
		word, rest, _ := strings.Cut(list, " ")
		if quoted, err := strconv.QuotedPrefix(list); err == nil {
			word, _ = strconv.Unquote(quoted)
			rest = list[len(quoted):]
		}
		patterns, list = append(patterns, word), rest
	}
	return patterns
}
