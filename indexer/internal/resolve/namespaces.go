package resolve

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/repo"
)

// ByNamespace is the [Rules.Modules] of a language whose imports name
// namespaces, and never files.
func ByNamespace(*repo.Tree) Modules { return InBuilds(func(_, _ string) []string { return nil }) }

// InBuilds is [ByNamespace] with a function that gives each file its [Place.Builds].
func InBuilds(builds func(path, declared string) []string) Modules { return namespaceModules(builds) }

type namespaceModules func(path, declared string) (builds []string)

func (m namespaceModules) Place(path, declared string) Place {
	return Place{Package: declared, Builds: m(path, declared)}
}

// nearestBuild keeps the namesakes of the first of a file's build modules that has any.
func nearestBuild(from *File, candidates []*Symbol) []*Symbol {
	for _, build := range from.Place.Builds {
		in := func(s *Symbol) bool {
			return s.File != nil && len(s.File.Place.Builds) > 0 && s.File.Place.Builds[0] == build
		}
		if slices.ContainsFunc(candidates, in) {
			return Preferring(candidates, in)
		}
	}
	return candidates
}

func (namespaceModules) Find(_, module string) Location { return Location{Namespace: module} }

// namespace returns the scope of a namespace, making it and those around it if need be.
func (l *Language) namespace(name string) *scope {
	if l.namespaces[name] == nil {
		l.namespaces[name] = &scope{names: map[string][]*Symbol{}}
		if name != "" {
			l.namespace(outerNamespace(name))
		}
	}
	return l.namespaces[name]
}

// hasNamespace reports whether an import of a namespace means the repository's.
func (l *Language) hasNamespace(name string) bool {
	in := l.namespaces[name]
	return in != nil && (!l.Rules.FlatNamespaces || len(in.names) > 0)
}

func outerNamespace(name string) string { return name[:max(strings.LastIndexByte(name, '.'), 0)] }

// DottedNamespace is the [Rules.Dependency] of a language whose imports name namespaces.
func DottedNamespace(_, namespace string) string { return strings.ReplaceAll(namespace, "/", ".") }

func (f *File) joinNamespaces() {
	for _, w := range f.Wildcards {
		if w.Everywhere {
			f.lang.everywhere[f.build()] = append(f.everywhere(), Expression{f, w.From})
		}
	}
	for _, namespace := range f.Namespaces {
		in := f.lang.namespace(namespace.Name)
		for _, d := range namespace.Decls {
			in.add(f.Symbol(d))
		}
	}
}

// everywhere returns the wildcard imports that all files of f's build module have.
func (f *File) everywhere() []Expression { return f.lang.everywhere[f.build()] }

func (f *File) build() string { return cmp.Or(f.Place.Builds...) }

// inNamespace looks a name up among a namespace's declarations and the
// namespaces inside it.
func (p *Program) inNamespace(namespace string, q Query) Meaning {
	steps := q.From.Steps()
	if in := q.From.lang.namespaces[namespace]; in != nil {
		if candidates := steps.Visible(in.names[steps.Key(q.Name)], q.From); len(candidates) > 0 {
			return p.choose(candidates, q)
		}
	}
	inner := strings.TrimPrefix(namespace+"."+q.Name, ".")
	if q.From.lang.namespaces[inner] == nil || q.IsCall() {
		return Meaning{}
	}
	return (&module{name: inner, from: q.From, namespace: true}).meaning()
}

// aroundNamespace looks a name up in the namespaces around one, where the
// language does, and at last in the global one.
func (p *Program) aroundNamespace(namespace string, q Query) Meaning {
	for namespace != "" {
		namespace = outerNamespace(namespace)
		if namespace == "" || q.From.Rules.NestedNamespaces {
			if m := p.inNamespace(namespace, q); m.Found() {
				return m
			}
		}
	}
	return Meaning{}
}
