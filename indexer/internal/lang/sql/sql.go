// Package sql reads the tables, views and routines of SQL, and where they are
// used. It goes by keywords and not by a grammar, so that one reader serves
// every dialect.
package sql

import (
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// Rules are how SQL's names resolve: a schema is a namespace.
var Rules = resolve.Rules{
	Modules:    resolve.ByNamespace,
	Steps:      func(shared *resolve.Language) resolve.Steps { return steps{shared} },
	Dependency: resolve.DottedNamespace,
}

type steps struct{ *resolve.Language }

// Key makes names match in any letter case.
func (steps) Key(name string) string { return strings.ToLower(name) }

var kinds = map[string]graph.Kind{
	"TABLE": graph.KindTable, "VIEW": graph.KindView,
	"FUNCTION": graph.KindFunction, "PROCEDURE": graph.KindFunction, "PROC": graph.KindFunction, "TRIGGER": graph.KindFunction,
}

// uses says what the name after each keyword is.
var uses = map[string]graph.Use{
	"FROM": graph.UseRead, "JOIN": graph.UseRead, "REFERENCES": graph.UseRead, "USING": graph.UseRead,
	"INTO": graph.UseWrite, "UPDATE": graph.UseWrite, "TABLE": graph.UseWrite, "TRUNCATE": graph.UseWrite,
	"CALL": graph.UseCall, "EXEC": graph.UseCall, "EXECUTE": graph.UseCall,
}

type walker struct {
	*syntax.Builder
	tokens []token // of one statement
}

// Parse reads an SQL file.
func Parse(_ string, text []byte) *syntax.File {
	w := &walker{Builder: syntax.NewBuilder(text)}
	all, at := tokenize(w.Text), int32(0)
	for i, t := range append(all, token{start: int32(len(text))}) {
		w.Gap(at, t.start)
		if lexical.Among(t.word, "IF ELSIF ELSEIF WHEN WHILE") && i > 0 && all[i-1].word != "END" {
			w.Branch(t.start)
		}
		at = t.end
	}
	for rest := all; len(rest) > 0; rest = rest[len(w.tokens):] {
		w.tokens = rest[:statementLength(rest)]
		w.statement()
	}
	return w.Finish()
}

// statementLength counts tokens up to a semicolon outside any body, or up to
// the next CREATE where semicolons are left out.
func statementLength(tokens []token) int {
	quoted, depth := false, 0
	for i, t := range tokens {
		following := tokens[min(i+1, len(tokens)-1)].word
		switch {
		case t.word == "$" && tokens[0].word != "DELIMITER":
			quoted = !quoted && (i == 0 || tokens[i-1].word != "END") // MySQL ends a body with END$$
		case quoted:
		case i > 0 && t.word == "CREATE" && depth == 0:
			return i
		case tokens[0].word == "CREATE" && (t.word == "BEGIN" || t.word == "CASE" && tokens[i-1].word != "END"):
			depth++
		case t.word == "END" && !slices.Contains([]string{"IF", "LOOP", "WHILE", "REPEAT"}, following):
			depth = max(depth-1, 0)
		case t.word == ";" && depth == 0:
			return i + 1
		}
	}
	return len(tokens)
}

func (w *walker) word(i int) string {
	if i < 0 || i >= len(w.tokens) {
		return ";"
	}
	return w.tokens[i].word
}

// nameAt returns the last part of the name at a token, past any IF EXISTS, or -1.
func (w *walker) nameAt(i int) int {
	for slices.Contains([]string{"IF", "NOT", "EXISTS", "ONLY", "LATERAL", "TABLE", "FUNCTION", "PROCEDURE"}, w.word(i)) {
		i++
	}
	for w.word(i+1) == "." {
		i += 2
	}
	if i >= len(w.tokens) || !w.tokens[i].name {
		return -1
	}
	return i
}

func (w *walker) statement() {
	declared, id := w.declaration()
	w.Open(syntax.BlockScope)
	defer w.Close()
	for i, t := range w.tokens { // the names that WITH gives
		if before := w.word(i - 1); w.word(i+1) == "AS" && w.word(i+2) == "(" && (before == "WITH" || before == "RECURSIVE" || before == ",") {
			w.Bind(w.Text[t.start:t.end], syntax.Binding{})
		}
	}
	onTable := w.word(0) == "CREATE" && (slices.ContainsFunc(w.tokens[:min(4, len(w.tokens))], func(t token) bool {
		return t.word == "INDEX" || t.word == "TRIGGER" || t.word == "POLICY"
	}))
	w.Inside(id, func() {
		for i := declared + 1; i < len(w.tokens); i++ {
			use, introduces := uses[w.word(i)]
			switch {
			case onTable && w.word(i) == "ON":
				onTable, i = false, w.use(i+1, graph.UseRead)
			case w.word(i) == "FROM" && w.word(i-1) == "DELETE":
				i = w.use(i+1, graph.UseWrite)
			case introduces && !onTable:
				i = w.use(i+1, use)
			case w.tokens[i].name && w.word(i+1) == "(":
				w.use(i, graph.UseCall)
			}
		}
	})
}

// declaration declares what a CREATE makes, and returns the token of its name.
func (w *walker) declaration() (name int, id syntax.DeclID) {
	const longestPrefix = 10 // CREATE OR REPLACE DEFINER = … PROCEDURE
	for i := 1; w.word(0) == "CREATE" && i < longestPrefix && w.word(i) != "INDEX" && w.word(i) != "("; i++ {
		name = w.nameAt(i + 1)
		if kinds[w.word(i)] == "" || name < 0 {
			continue
		}
		t, start, end := w.tokens[name], w.tokens[0].start, w.tokens[len(w.tokens)-1].end
		id = w.Declare(syntax.Decl{
			Kind: kinds[w.word(i)], Name: w.Text[t.start:t.end], Flags: graph.Exported, Pos: t.start, Start: start, End: end,
			Signature: strings.TrimSuffix(w.FirstLine(start, end), " ("), Doc: w.commentAbove(start),
		})
		w.Publish(id)
		return name, id
	}
	return -1, 0
}

func (w *walker) commentAbove(offset int32) string {
	var lines []string
	for rest := strings.TrimSuffix(strings.TrimRight(w.Text[:offset], " \t"), "\n"); rest != ""; {
		i := strings.LastIndexByte(rest, '\n')
		comment, ok := strings.CutPrefix(strings.TrimSpace(rest[i+1:]), "--")
		if !ok {
			break
		}
		lines, rest = append(lines, strings.TrimSpace(comment)), rest[:max(i, 0)]
	}
	slices.Reverse(lines)
	return strings.Join(lines, "\n")
}

// use adds the name at a token, and those after it in a list, and returns the last token that it read.
func (w *walker) use(at int, how graph.Use) int {
	i := w.nameAt(at)
	if i < 0 {
		return at - 1
	}
	site := w.Mark(w.Name(w.tokens[i].start, w.tokens[i].end), how, 0)
	if listed := w.word(at-1) == "FROM" || w.word(at-1) == "," || w.word(at-1) == "JOIN"; how == graph.UseCall || listed && w.word(i+1) == "(" {
		w.Call(site, w.pastArguments(i))
		return i
	}
	for alias := i + 1; alias <= i+3 && how == graph.UseRead && w.word(at-1) != "REFERENCES"; alias++ {
		if w.word(alias) == "," {
			return w.use(alias+1, how)
		}
		if _, keyword := uses[w.word(alias)]; keyword || alias >= len(w.tokens) || !w.tokens[alias].name || alias == i+2 && w.word(i+1) != "AS" {
			break
		}
	}
	return i
}

func (w *walker) pastArguments(name int) int32 {
	const nearby = 1 << 12
	depth := 0
	for i := name + 1; w.word(name+1) == "(" && i < min(len(w.tokens), name+nearby); i++ {
		switch w.word(i) {
		case "(":
			depth++
		case ")":
			depth--
			if depth == 0 {
				return w.tokens[i].end
			}
		}
	}
	return w.tokens[name].end
}
