package graph

// A Spelling is a place that spells a symbol's name, or a name derived from it,
// and is not known to mean something else. With the occurrences and declarations,
// the spellings are all the places that can mean a symbol.
type Spelling struct {
	Name      string // of the symbol; see package spelling for files
	File      FileKey
	Line, Col int32
	Within    Key
	Form      Form
	Derived   bool // the text has a name that is made from Name, such as a getter's
	Symbol    Key  // for a [FormEcho], the symbol that it means
}

// A Form says how a name is spelled. The numbers are stored.
type Form uint8

// The forms of a spelling.
const (
	FormName       Form = iota // a bare name in code
	FormMember                 // x.name, where the type of x is not known
	FormKey                    // the key of a literal, or a named argument
	FormFixture                // a parameter that a test runner fills by its name
	FormString                 // a string that could name it
	FormQuery                  // a table's place in a query, in a string
	FormTemplate               // in a template
	FormUnparsed               // in source that was not parsed: a script, a notebook's magic
	FormSetting                // a value in configuration, or a word of a shell command
	FormSettingKey             // a key in configuration or data
	FormPath                   // the path of a file
	FormUnread                 // not a place, but a whole file whose text is not known
	FormEcho                   // it repeats a use, as a closing tag does
	FormShorthand              // one word that is both a key and a value, as in {name}
	FormShape                  // another symbol, which may stand in for it by its shape; only a reader finds these
	FormEdited                 // another symbol, until a type or an import elsewhere was edited; likewise
	FormRequest                // a request whose route is not known, or is another repository's; likewise
)

func (f Form) String() string {
	return nameOf([]string{
		"name", "member", "key", "fixture", "string", "query", "template", "unparsed", "setting", "setting key", "path", "not read",
		"echo", "shorthand", "shape", "edited", "request",
	}, f)
}
