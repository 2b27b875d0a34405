package bench

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/codegraph/artifact"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/text/lines"
	"example.com/codegraph/serve"
)

const (
	compared = 15
	// unbounded is a budget or a limit that puts all pages into one reply. A
	// smaller budget would drop the source lines, and flatter the result.
	unbounded = 1 << 26
)

// A comparison sets the cost of "who calls X" against that of grep.
type comparison struct {
	Skipped    string  `json:"skipped,omitempty"` // why there is none
	Around     int32   `json:"around"`
	Ratio      float64 `json:"ratio"`
	BriefRatio float64 `json:"brief_ratio"`
	Total      cost    `json:"total"`
	Rows       []cost  `json:"rows"`
}

type cost struct {
	ID    string `json:"id,omitempty"`
	Calls int    `json:"calls"`
	Grep  int    `json:"grep_tokens"`
	Full  int    `json:"tokens"`
	Brief int    `json:"brief_tokens"`
}

func compare(ctx context.Context, server *serve.Server, path string, around int32) (*comparison, error) {
	database, _, err := artifact.Unpack(ctx, path)
	if err != nil {
		return nil, err
	}
	db, err := graphdb.Open(database)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	c := &comparison{Around: around, Rows: []cost{}}
	if source, err := db.Meta(graph.MetaSource); err != nil || source == "none" {
		c.Skipped = "the artifact was built with --no-source"
		return c, err
	}
	files, err := db.Files()
	if err != nil {
		return nil, err
	}
	symbols, calls, err := mostCalled(db, files)
	if err != nil || len(symbols) == 0 {
		c.Skipped = "no function of the repository is called"
		return c, err
	}
	for _, s := range symbols {
		grepped, err := grepAll(db, files, s, around)
		full, errFull := server.Call(ctx, "callers", map[string]any{"target": s.ID(), "budget": unbounded})
		brief, errBrief := server.Call(ctx, "callers", map[string]any{"target": s.ID(), "budget": unbounded, "brief": true})
		if err := cmp.Or(err, errFull, errBrief); err != nil {
			return nil, err
		}
		row := cost{s.ID(), calls[s.Key], tokens(grepped), tokens(len(full)), tokens(len(brief))}
		c.Rows = append(c.Rows, row)
		c.Total = cost{"", c.Total.Calls + row.Calls, c.Total.Grep + row.Grep, c.Total.Full + row.Full, c.Total.Brief + row.Brief}
	}
	c.Ratio, c.BriefRatio = float64(c.Total.Grep)/float64(c.Total.Full), float64(c.Total.Grep)/float64(c.Total.Brief)
	return c, nil
}

// mostCalled returns the repository's functions and methods that the most calls name.
func mostCalled(db *graphdb.DB, files []graph.File) (symbols []*graph.Symbol, calls map[graph.Key]int, err error) {
	calls = map[graph.Key]int{}
	for _, f := range files {
		occurrences, err := db.OccurrencesIn(f.Key, 1, math.MaxInt32)
		if err != nil {
			return nil, nil, err
		}
		for _, o := range occurrences {
			if o.Use == graph.UseCall {
				calls[o.Symbol]++
			}
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(calls), func(a, b graph.Key) int { return cmp.Or(calls[b]-calls[a], int(a-b)) }) {
		s, err := db.Symbol(key)
		if err != nil {
			return nil, nil, err
		}
		if !s.External() && (s.Kind == graph.KindFunction || s.Kind == graph.KindMethod) {
			symbols = append(symbols, s)
			if len(symbols) == compared {
				break
			}
		}
	}
	return symbols, calls, nil
}

// grepAll returns how many bytes grep prints for a symbol's name, over the files
// of its language only, as a careful user would run it.
func grepAll(db *graphdb.DB, files []graph.File, s *graph.Symbol, around int32) (size int, err error) {
	own, err := db.File(s.File)
	if err != nil {
		return 0, err
	}
	for _, f := range files {
		if f.Language != own.Language {
			continue
		}
		text, err := db.Text(f.Key)
		if err != nil {
			return 0, err
		}
		size += grep(f.Path, text, s.Name, around)
	}
	return max(size-len(separator), 0), nil
}

const separator = "--\n"

// grep returns the size of what "grep -HnwF -C around" prints for one file, with
// a separator before every group. A line near several hits counts once.
func grep(path string, data []byte, word string, around int32) (size int) {
	if !bytes.Contains(data, []byte(word)) {
		return 0
	}
	text, printed := lines.Of(data), int32(-1)
	for hit := int32(1); hit <= text.Count(); hit++ {
		if !hasWord(string(text.Line(hit)), word) {
			continue
		}
		from := max(hit-around, printed+1, 1)
		if from > printed+1 {
			size += len(separator)
		}
		printed = min(hit+around, text.Count())
		for n := from; n <= printed; n++ {
			size += len(path) + len(strconv.Itoa(int(n))) + len(text.Line(n)) + len("::\n")
		}
	}
	return size
}

func hasWord(line, word string) bool {
	inWord := func(r rune, _ int) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	for at := 0; at < len(line); at++ {
		i := strings.Index(line[at:], word)
		if i < 0 {
			break
		}
		at += i
		if !inWord(utf8.DecodeLastRuneInString(line[:at])) && !inWord(utf8.DecodeRuneInString(line[at+len(word):])) {
			return true
		}
	}
	return false
}
