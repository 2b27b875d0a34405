package python

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/internal/language/lexical"
)

func (d *distribution) readSetupConfig(text string) {
	values := map[string][]string{} // the lines of each "section key"
	var section, key string
	for line := range strings.Lines(text) {
		value, _, _ := strings.Cut(strings.TrimSpace(line), " #")
		switch end := strings.IndexAny(value, "=:"); {
		case value == "", value[0] == '#', value[0] == ';':
			continue
		case line[0] == '[':
			section = strings.Trim(value, "[]")
			continue
		case line[0] != ' ' && line[0] != '\t' && end > 0:
			key, value = section+" "+strings.TrimSpace(value[:end]), strings.TrimSpace(value[end+1:])
		}
		if section == "options.extras_require" {
			key = section
		}
		values[key] = append(values[key], value)
	}
	d.name = cmp.Or(d.name, cmp.Or(values["metadata name"]...))
	switch directive, target, _ := strings.Cut(cmp.Or(values["metadata version"]...), ":"); directive {
	case "attr":
		d.versionInAttribute(strings.TrimSpace(target))
	case "file":
		d.versionSources = append(d.versionSources, versionSource{file: strings.TrimSpace(target)})
	default:
		d.version = cmp.Or(d.version, directive)
	}
	d.require(slices.Concat(values["options install_requires"], values["options tests_require"], values["options.extras_require"]))
	d.discovers = d.discovers || slices.Contains(values["options packages"], "find_namespace:")
	for _, line := range slices.Concat(values["options packages"], values["options py_modules"], values["options.packages.find include"]) {
		if !strings.HasSuffix(line, ":") { // "find:"
			d.modules = append(d.modules, strings.Fields(strings.ReplaceAll(line, ",", " "))...)
		}
	}
}

func (d *distribution) readSetupScript(s script) {
	setup := s.call("setup")
	d.name = cmp.Or(d.name, s.text(setup["name"]))
	d.version = cmp.Or(d.version, s.text(setup["version"]))
	if version := setup["version"]; len(version) == 3 && version[1] == "." {
		d.versionInAttribute(strings.Join(version, ""))
	} else if len(version) == 1 && d.version == "" { // it may be imported
		d.versionSources = append(d.versionSources, versionSource{file: "setup.py", variable: version[0]})
	}
	d.require(slices.Concat(s.texts(setup["install_requires"]), s.texts(setup["tests_require"]), s.texts(setup["extras_require"])))
	packages := setup["packages"]
	d.discovers = d.discovers || slices.Contains(packages, "find_namespace_packages")
	if call := slices.Index(packages, "("); call > 0 { // of find_packages
		packages = keywords(packages[call+1:])["include"]
	}
	d.modules = slices.Concat(d.modules, s.texts(packages), s.texts(setup["py_modules"]))
}

// A script is Python that is read for its literals. An expression is a list of its tokens.
type script struct {
	tokens    []string
	variables map[string][]string // as they are first assigned
}

var scriptToken = lazyregexp.New(`#.*|(?s:""".*?"""|'''.*?''')|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\w+|[=!<>]=|\n|\S`)

func readScript(text []byte) script {
	s := script{variables: map[string][]string{}}
	s.tokens = slices.DeleteFunc(scriptToken().FindAllString(string(text), -1), func(token string) bool { return token[0] == '#' })
	for rest := s.tokens; len(rest) > 0; {
		var statement []string
		statement, rest = cutExpression(rest, "\n")
		// It may have several targets, or an annotation.
		var names []string
		for i := slices.Index(statement, "="); i == 1 || i == 3 && statement[1] == ":"; i = slices.Index(statement, "=") {
			names, statement = append(names, statement[0]), statement[i+1:]
		}
		for _, name := range names {
			if s.variables[name] == nil {
				s.variables[name] = statement
			}
		}
	}
	return s
}

// cutExpression cuts at the first separator outside brackets, or at a bracket that closes nothing.
func cutExpression(tokens []string, separator string) (expression, rest []string) {
	depth := 0
	for i, token := range tokens {
		switch token {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
		switch {
		case depth < 0:
			return expression, nil
		case depth == 0 && token == separator:
			return expression, tokens[i+1:]
		case token != "\n":
			expression = append(expression, token)
		}
	}
	return expression, nil
}

// call returns the keyword arguments of the last call of a function.
func (s script) call(function string) map[string][]string {
	for i := len(s.tokens) - 2; i >= 0; i-- {
		if s.tokens[i] == function && s.tokens[i+1] == "(" {
			return keywords(s.tokens[i+2:])
		}
	}
	return nil
}

// keywords reads the arguments that follow a call's opening bracket.
func keywords(tokens []string) map[string][]string {
	arguments := map[string][]string{}
	for len(tokens) > 0 {
		var argument []string
		if argument, tokens = cutExpression(tokens, ","); len(argument) > 2 && argument[1] == "=" {
			arguments[argument[0]] = argument[2:]
		}
	}
	return arguments
}

// text returns the value of a string, or of a variable that holds one.
func (s script) text(expression []string) string {
	if len(expression) == 1 && len(s.variables[expression[0]]) <= 1 {
		return cmp.Or(s.texts(expression)...)
	}
	return ""
}

// texts returns the strings that stand as whole items in an expression's lists, and in those of its variables.
// A key of a dictionary is none, nor is the argument of a call.
func (s script) texts(expression []string) (texts []string) {
	var tokens []string
	taken := map[string]bool{}
	for _, token := range expression {
		if value := s.variables[token]; value != nil && !taken[token] {
			tokens, taken[token] = append(tokens, value...), true
		} else {
			tokens = append(tokens, token)
		}
	}
	tokens = slices.Concat([]string{","}, tokens, []string{","})
	for i, token := range tokens {
		if isString := len(token) > 1 && strings.ContainsAny(token[:1], `"'`); isString &&
			lexical.Among(tokens[i-1], "[ ( , :") && (lexical.Among(tokens[i+1], "] , }") || tokens[i+1] == ")" && tokens[i-1] == ",") {
			texts = append(texts, strings.Trim(token, token[:1]))
		}
	}
	return texts
}
