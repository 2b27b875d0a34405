package typescript

import (
	"path"
	"regexp"
	"strings"

	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/lexical"
)

// An alias rewrites the specifiers that it matches.
type alias struct {
	find    *regexp.Regexp
	to      string // a template for find, from [rootMark]; "" if it leads out of the repository, or is not known
	inTests bool   // it holds only while tests run, so it may name a double
}

// An aliasList is what one configuration declares. The first that matches counts.
type aliasList []alias

// bundlers are the first words of the names of configurations, as in webpack.base.conf.js.
const bundlers = "astro craco next nuxt rsbuild rspack svelte vite vitest vue webpack"

func bundlerOf(file string) string {
	name := path.Base(file)
	tool, _, _ := strings.Cut(name, ".")
	isConfiguration := strings.Contains(name, ".conf") || tool == "webpack"
	if !isConfiguration || !lexical.Among(tool, bundlers) || !lexical.Among(path.Ext(name), ".js .mjs .cjs .ts .mts .cts") {
		return ""
	}
	return tool
}

// readAliases reads the bundlers' configurations, and adds what frameworks declare unasked.
func (m *Modules) readAliases() {
	m.aliases, m.implied = map[string][]aliasList{}, map[string]aliasList{}
	for dir, pkg := range m.packages {
		m.implyByDependencies(dir, pkg)
	}
	for _, f := range m.tree.Files {
		tool, project := bundlerOf(f.Path), path.Dir(f.Path)
		if tool == "" || !f.HasText() {
			continue
		}
		if m.packages[project] == nil && lexical.Among(path.Base(project), "build config configs scripts webpack") {
			project = path.Dir(project)
		}
		readScript(f, project, func(s *configScript) {
			m.aliases[project] = append(m.aliases[project], s.aliases(tool))
			m.implyByConfig(tool, s)
		})
	}
}

// aliases finds each `alias: …`, `….alias = …`, `….alias.name = …` and `….alias.set(name, …)`.
func (s *configScript) aliases(tool string) (list aliasList) {
	tests := s.setting("test")
	eachNode(s.root, func(n *cst.Node) {
		add := func(find *regexp.Regexp, to string) {
			if find != nil {
				list = append(list, alias{find, to, tool == "vitest" || tests != nil && tests.Start <= n.Start && n.End <= tests.End})
			}
		}
		key, value := s.entry(n)
		switch left := n.Get("left"); {
		case key == "alias":
			s.aliasTable(tool, value, add)
		case n.Is("assignment_expression") && s.isAliasTable(left):
			s.aliasTable(tool, n.Get("right"), add)
		case n.Is("assignment_expression") && s.isAliasTable(left.Get("object")):
			name := s.Str(left.Get("property")) + s.constant(left.Get("index"))
			add(prefixAlias(name, s.target(tool, n.Get("right"))))
		case n.Is("call_expression") && s.isAliasSetter(n.Get("function")):
			add(prefixAlias(s.constant(n.Get("arguments").At(0)), s.target(tool, n.Get("arguments").At(1))))
		}
	})
	return list
}

func (s *configScript) isAliasTable(n *cst.Node) bool { return s.Str(n.Get("property")) == "alias" }

// isAliasSetter recognises each set of config.resolve.alias.set(…).set(…).
func (s *configScript) isAliasSetter(callee *cst.Node) bool {
	object := callee.Get("object")
	return s.Str(callee.Get("property")) == "set" && (s.isAliasTable(object) || s.isAliasSetter(object.Get("function")))
}

// aliasTable reads an object of names, or a list of {find, replacement}.
func (s *configScript) aliasTable(tool string, n *cst.Node, add func(*regexp.Regexp, string)) {
	table := s.literal(n)
	for _, kid := range table.All() {
		switch {
		case table.Is("object"):
			name, value := s.entry(kid)
			add(prefixAlias(name, s.target(tool, value)))
		case table.Is("array"):
			find, to := s.literal(s.field(kid, "find")), s.target(tool, s.field(kid, "replacement"))
			if find.Is("regex") {
				add(s.regex(find), strings.ReplaceAll(to, "$1", "${1}"))
			} else {
				add(prefixAlias(s.constant(find), to))
			}
		}
	}
}

// constant returns the value of one expression, with an allowance of steps of its own.
func (s *configScript) constant(n *cst.Node) string {
	s.Spend(s.steps)
	s.steps = 0
	return s.text(n, nil)
}

// target returns the path that an alias stands for, from [rootMark], or "".
func (s *configScript) target(tool string, n *cst.Node) string {
	switch value := s.constant(n); {
	case strings.HasPrefix(value, rootMark):
		return value
	case value != "" && tool == "svelte" && !path.IsAbs(value),
		path.IsAbs(value) && lexical.Among(tool, "astro vite vitest") && s.setting("root") == nil:
		return path.Join(rootMark, s.project) + "/" + strings.TrimPrefix(value, "/")
	}
	return ""
}

// prefixAlias matches a name and all below it. With a final "$", webpack matches the name
// alone, and with a final "/*" SvelteKit only what is below.
func prefixAlias(name, to string) (*regexp.Regexp, string) {
	rest := "(/.*)?$"
	if exact, ok := strings.CutSuffix(name, "$"); ok && exact != "" {
		name, rest = exact, "$"
	} else if folder, ok := strings.CutSuffix(strings.TrimSuffix(name, "*"), "/"); ok {
		name, rest, to = folder, "(/.*)$", strings.TrimSuffix(to, "*")
	}
	find, err := regexp.Compile("^" + regexp.QuoteMeta(name) + rest)
	if name == "" || err != nil {
		return nil, ""
	}
	if to != "" {
		to = strings.ReplaceAll(to, "$", "$$") + "${1}"
	}
	return find, to
}

// regex compiles a literal. It returns nil for one that Go cannot, as with a look-ahead.
func (w *walker) regex(n *cst.Node) *regexp.Regexp {
	source := w.Str(n.Get("pattern"))
	if strings.Contains(w.Str(n.Get("flags")), "i") {
		source = "(?i)" + source
	}
	compiled, err := regexp.Compile(source)
	if err != nil || !n.Is("regex") {
		return nil
	}
	return compiled
}

// apply returns the path in the repository that a specifier is rewritten to, or "".
func (list aliasList) apply(specifier string, inTest bool) (target string, matched bool) {
	for _, a := range list {
		if (inTest || !a.inTests) && a.find.MatchString(specifier) {
			inside, ok := strings.CutPrefix(path.Clean(a.find.ReplaceAllString(specifier, a.to))+"/", rootMark+"/")
			if !ok {
				return "", true
			}
			return path.Clean(inside), true
		}
	}
	return "", false
}

// aliased returns the path, as yet without its extension, that the bundler of a file makes of a
// specifier. That is "" also where a project's configurations disagree.
func (m *Modules) aliased(from, specifier string) string {
	if len(m.aliases)+len(m.implied) == 0 {
		return ""
	}
	inTest := language.OfPath(from).IsTestFile(from)
	for dir := path.Dir(from); ; dir = path.Dir(dir) {
		agreed, declared := "", false
		for _, list := range m.aliases[dir] {
			target, matched := list.apply(specifier, inTest)
			if matched && declared && target != agreed {
				return ""
			}
			if matched {
				agreed, declared = target, true
			}
		}
		if !declared {
			agreed, declared = m.implied[dir].apply(specifier, inTest)
		}
		if declared || dir == "." || m.packages[dir] != nil {
			return agreed
		}
	}
}
