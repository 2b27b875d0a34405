package language

// A Syntax is how a language writes what is not code.
type Syntax struct {
	Pairs          []Delimiters // of two with one start, the longer first
	Nests          bool         // a block comment may hold another
	Patterns       bool         // a slash may start a regular expression
	Disables       bool         // "#if 0" hides lines
	Heredoc        string       // what starts one
	FormatPrefixes string       // what stands before a string whose braces hold code
	Directives     []string     // what a comment holds if a compiler or a framework obeys it
}

// Delimiters enclose a comment or a string.
type Delimiters struct {
	Open, Close string
	Unless      string // what starts alike, and is code
	Comment     bool
	Escapes     bool   // a backslash hides the next character
	OneLine     bool   // the end of the line ends it too
	Code        string // what opens code inside it, up to the matching bracket
}

func (d Delimiters) with(code string) Delimiters { d.Code = code; return d }

func raw(start, end string) Delimiters { return Delimiters{Open: start, Close: end} }

var (
	slashes      = Delimiters{Open: "//", Close: "\n", Comment: true, OneLine: true}
	hash         = Delimiters{Open: "#", Close: "\n", Comment: true, OneLine: true}
	block        = Delimiters{Open: "/*", Close: "*/", Comment: true}
	double       = Delimiters{Open: `"`, Close: `"`, Escapes: true, OneLine: true}
	single       = Delimiters{Open: "'", Close: "'", Escapes: true, OneLine: true}
	tripleDouble = Delimiters{Open: `"""`, Close: `"""`, Escapes: true}
	tripleSingle = Delimiters{Open: "'''", Close: "'''", Escapes: true}
)
