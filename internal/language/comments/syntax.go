package comments

// A syntax is how a language writes what is not code.
type syntax struct {
	pairs    []delimiters // of two with one start, the longer first
	nests    bool         // a block comment may hold another
	patterns bool         // a slash may start a regular expression
	disables bool         // "#if 0" hides lines
	heredoc  string       // what starts one
	// directives are what a comment holds if a compiler or a framework obeys it.
	directives []string
}

// Delimiters enclose a comment or a string.
type delimiters struct {
	open, close string
	kind        Kind
	escapes     bool   // a backslash hides the next character
	oneLine     bool   // the end of the line ends it too
	code        string // what opens code inside it, up to the matching bracket
}

func (d delimiters) with(code string) delimiters { d.code = code; return d }

func (d delimiters) long() delimiters { d.oneLine = false; return d }

func quotes(mark string) delimiters {
	return delimiters{open: mark, close: mark, kind: String, escapes: true, oneLine: len(mark) == 1}
}

func raw(start, end string) delimiters { return delimiters{open: start, close: end, kind: String} }

func lineComment(mark string) delimiters {
	return delimiters{open: mark, close: "\n", kind: Comment, oneLine: true}
}

var (
	slashes, hash              = lineComment("//"), lineComment("#")
	block                      = delimiters{open: "/*", close: "*/", kind: Comment}
	double, single             = quotes(`"`), quotes("'")
	tripleDouble, tripleSingle = quotes(`"""`), quotes("'''")

	script = &syntax{
		pairs: []delimiters{slashes, block, double, single, quotes("`").long().with("${")}, patterns: true,
		directives: []string{"/// <reference", "@jsx", "@jest-environment", "@vitest-environment", "webpack", "@vite-ignore"},
	}
	native   = &syntax{pairs: []delimiters{slashes, block, raw(`R"(`, `)"`), double, single}, disables: true}
	syntaxes = map[string]*syntax{
		"go": {
			pairs:      []delimiters{slashes, block, double, single, raw("`", "`")},
			directives: []string{"//go:", "//export ", "// +build ", "#cgo ", "#include ", "// Output:", "// Unordered output:"},
		},
		"typescript": script, "tsx": script, "javascript": script,
		"c": native, "cpp": native, "objc": native,
		"python": {pairs: []delimiters{hash, tripleDouble, tripleSingle, double, single}, directives: []string{"coding:", "coding="}},
		"java":   {pairs: []delimiters{slashes, block, tripleDouble, double, single}},
		"kotlin": {pairs: []delimiters{slashes, block, raw(`"""`, `"""`).with("${"), double.with("${"), single}, nests: true},
		"csharp": {pairs: []delimiters{slashes, block, raw(`"""`, `"""`), raw(`@"`, `"`), double, single}, disables: true},
		"swift":  {pairs: []delimiters{slashes, block, tripleDouble.with(`\(`), double.with(`\(`)}, nests: true, disables: true},
		"dart": {
			pairs: []delimiters{slashes, block, tripleDouble.with("${"), tripleSingle.with("${"), double.with("${"), single.with("${")},
			nests: true, directives: []string{"@dart"},
		},
		"php": {
			pairs: []delimiters{slashes, block, lineComment("# "), double.with("{$"), single}, heredoc: "<<<",
			directives: []string{"@test", "@dataProvider", "@depends", "@Route", `@ORM\`, `@Assert\`},
		},
		"ruby": {
			pairs:    []delimiters{hash, {open: "=begin", close: "\n=end", kind: Comment}, double.with("#{"), single},
			patterns: true, heredoc: "<<", directives: []string{"frozen_string_literal:", "coding:"},
		},
		"rust": {
			pairs: []delimiters{slashes, block, raw(`r#"`, `"#`), {open: `'"`, close: "'", kind: String, oneLine: true}, double.long()},
			nests: true,
		},
		"sql": {pairs: []delimiters{lineComment("--"), block, single}},
	}
	// plain serves a language that has no entry.
	plain = &syntax{pairs: []delimiters{slashes, block, double}}
)

// Knows reports whether the syntax of a language is known, and not guessed.
func Knows(language string) bool { return syntaxes[language] != nil }
