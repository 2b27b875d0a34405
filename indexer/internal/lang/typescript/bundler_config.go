package typescript

import (
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/language/lexical"
)

// rootMark stands for the repository's folder in a path that a configuration makes absolute.
const rootMark = "/\x00"

// A configScript is a bundler's configuration, parsed and never run. It works out
// only those strings that are the same in every run.
type configScript struct {
	walker
	file, project string
	root          *cst.Node
	named         map[string]*cst.Node // what each name is declared as; nil if that varies
	steps         int
}

// arguments are the values of a helper function's parameters.
type arguments map[string]string

// readScript calls read with a configuration, unless it is too complex to parse.
func readScript(f *repo.File, project string, read func(*configScript)) {
	syntax.Attempt(func() *syntax.File {
		root, base := plainGrammar.Start(f.Text)
		s := &configScript{walker: walker{Walker: base}, file: f.Path, project: project, root: root, named: map[string]*cst.Node{}}
		eachNode(root, s.noteName)
		read(s)
		return nil
	})
}

func eachNode(n *cst.Node, visit func(*cst.Node)) {
	visit(n)
	for _, kid := range n.All() {
		eachNode(kid, visit)
	}
}

func (s *configScript) noteName(n *cst.Node) {
	name, value := s.Str(n.Get("name")), n
	switch n.Kind {
	case "variable_declarator":
		value = n.Get("value")
	case "assignment_expression", "augmented_assignment_expression":
		name, value = s.Str(n.Get("left")), nil
	case "function_declaration":
	default:
		return
	}
	if _, again := s.named[name]; again {
		value = nil
	}
	s.named[name] = value
}

// literal looks through a name for what it is declared as.
func (s *configScript) literal(n *cst.Node) *cst.Node {
	if n = unwrap(n); n.Is("identifier", "shorthand_property_identifier") {
		return unwrap(s.named[s.Str(n)])
	}
	return n
}

// entry returns the key and the value of an object's property.
func (s *configScript) entry(n *cst.Node) (string, *cst.Node) {
	if n.Is("shorthand_property_identifier") {
		return s.Str(n), n
	}
	return strings.Trim(s.Str(n.Get("key")), `"'`), n.Get("value")
}

// field returns the value of an object's property, or nil.
func (s *configScript) field(object *cst.Node, name string) (found *cst.Node) {
	for _, kid := range s.literal(object).All() {
		if key, value := s.entry(kid); key == name {
			found = value
		}
	}
	return found
}

// setting returns the value of the last property of that name, at any depth.
func (s *configScript) setting(name string) (found *cst.Node) {
	eachNode(s.root, func(n *cst.Node) {
		if key, value := s.entry(n); key == name && n.Is("pair", "shorthand_property_identifier") {
			found = value
		}
	})
	return found
}

// text returns the value of an expression, or "" if it is not known.
func (s *configScript) text(n *cst.Node, given arguments) string {
	const mostSteps, longest = 2000, 4096 // names can refer to each other without end
	if s.steps++; s.steps > mostSteps || n == nil {
		return ""
	}
	if value := s.evaluate(unwrap(n), given); len(value) <= longest {
		return value
	}
	return ""
}

func (s *configScript) evaluate(n *cst.Node, given arguments) string {
	if value, ok := given[s.Str(n)]; ok {
		return value
	}
	switch s.Str(n) {
	case "__dirname", "import.meta.dirname":
		return path.Join(rootMark, path.Dir(s.file))
	case "__filename", "import.meta.filename", "import.meta.url":
		return path.Join(rootMark, s.file)
	case "process.cwd()":
		return path.Join(rootMark, s.project)
	}
	switch {
	case n.Is("identifier", "shorthand_property_identifier"):
		return s.text(s.named[s.Str(n)], nil)
	case n.Is("string", "template_string"):
		return s.interpolated(n, given)
	case n.Is("binary_expression") && n.Has("+"):
		return strings.Join(s.texts(given, n.Get("left"), n.Get("right")), "")
	case n.Is("member_expression") && s.Str(n.Get("property")) == "pathname":
		return s.text(n.Get("object"), given)
	case n.Is("new_expression") && s.Str(n.Get("constructor")) == "URL":
		return resolveURL(s.texts(given, n.Get("arguments").All()...))
	case n.Is("call_expression"):
		return s.result(n.Get("function"), s.texts(given, n.Get("arguments").All()...))
	}
	return ""
}

// texts returns the value of each expression, or nil if any is not known.
func (s *configScript) texts(given arguments, nodes ...*cst.Node) (values []string) {
	for _, n := range nodes {
		values = append(values, s.text(n, given))
	}
	if slices.Contains(values, "") {
		return nil
	}
	return values
}

func (s *configScript) interpolated(n *cst.Node, given arguments) string {
	var value strings.Builder
	for _, part := range n.All() {
		piece := s.Str(part)
		if !part.Is("string_fragment") {
			piece = s.text(part.At(0), given)
		}
		if piece == "" {
			return ""
		}
		value.WriteString(piece)
	}
	return value.String()
}

func resolveURL(values []string) string {
	if len(values) != 2 || path.IsAbs(values[0]) {
		return ""
	}
	target := path.Join(path.Dir(values[1]), values[0])
	if strings.HasSuffix(values[0], "/") || lexical.Among(path.Base(values[0]), ". ..") {
		target += "/"
	}
	return target
}

// result works out a call of one of Node's functions for paths, or of a helper that only returns a value.
func (s *configScript) result(callee *cst.Node, values []string) string {
	if len(values) == 0 {
		return ""
	}
	name := s.Str(callee)
	if helper, declared := s.named[name]; declared {
		return s.helperResult(unwrap(helper), values)
	}
	if lexical.Among(s.Str(callee.Get("object")), "path path.posix url require('path') require(\"path\")") {
		name = s.Str(callee.Get("property"))
	}
	switch name {
	case "fileURLToPath":
		return values[0]
	case "dirname":
		return path.Dir(path.Clean(values[0]))
	case "join":
		return path.Join(values...)
	case "resolve":
		target := path.Join(rootMark, s.project)
		for _, value := range values {
			if path.IsAbs(value) {
				target = ""
			}
			target = path.Join(target, value)
		}
		return target
	}
	return ""
}

func (s *configScript) helperResult(helper *cst.Node, values []string) string {
	names, body := []*cst.Node{helper.Get("parameter")}, helper.Get("body")
	if names[0] == nil {
		names = nil
		for _, parameter := range helper.Get("parameters").All() {
			names = append(names, parameter.Get("pattern"))
		}
	}
	if body.Is("statement_block") && body.At(0).Is("return_statement") {
		body = body.At(0).At(0)
	}
	if len(names) != len(values) {
		return ""
	}
	given := arguments{}
	for i, name := range names {
		given[s.Str(name)] = values[i]
	}
	return s.text(body, given)
}
