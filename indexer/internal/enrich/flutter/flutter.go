// Package flutter tags Dart symbols by the part that they play in a Flutter app.
//
// Bases and annotations are known by name, since the SDK and packages are often
// absent when a repository is indexed.
package flutter

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/values"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// A rule gives a tag to what matches any of its lists of patterns.
type rule struct {
	tag         string
	under       string // the tag that a class must have already; then only its own name counts
	bases       string // of a class, at any distance
	names       string // of a class or one of its bases
	annotations string
	builds      string // what a symbol constructs, of a dependency
	registers   string // the methods that put a type into get_it, whose callers have the tag
	held        bool   // only a variable that holds what is built has the tag, and no function
}

var rules = []rule{
	{tag: "Widget", bases: "*Widget InheritedModel InheritedNotifier InheritedTheme FormField TextFormField BlocListener BlocBuilder GetView"},
	{tag: "Screen", under: "Widget", names: "*Screen *Page"},
	{tag: "Bloc", bases: "Bloc HydratedBloc ReplayBloc MockBloc"},
	{tag: "Cubit", bases: "Cubit HydratedCubit ReplayCubit MockCubit"},
	{
		tag: "Provider", bases: "ChangeNotifier ValueNotifier StateNotifier Notifier *AsyncNotifier StreamNotifier AutoDispose*Notifier Family*Notifier",
		annotations: "riverpod Riverpod", builds: "Provider StateProvider FutureProvider StreamProvider *NotifierProvider", held: true,
	},
	{tag: "Repository", names: "*Repository *RepositoryImpl *Repo *RepoImpl"},
	{tag: "UseCase", names: "*Use[Cc]ase *Use[Cc]aseImpl *Interactor"},
	{
		tag: "Route", bases: "Route *PageRoute PageRouteBuilder ModalRoute PopupRoute GoRoute *RouteData PageRouteInfo",
		annotations: "RoutePage TypedGoRoute AutoRouterConfig", builds: "GoRoute *ShellRoute AutoRoute GetPage *PageRoute PageRouteBuilder",
	},
	{
		tag: "GetItRegistration", annotations: "[iI]njectable [sS]ingleton [lL]azySingleton",
		registers: "registerSingleton* registerLazySingleton* registerFactory* registerCachedFactory*",
	},
	{tag: "Freezed", annotations: "[fF]reezed unfreezed"},
}

func matches(patterns, name string) bool {
	for pattern := range strings.FieldsSeq(patterns) {
		if ok, _ := path.Match(pattern, name); ok {
			return true
		}
	}
	return false
}

func (r rule) isRegistration(name string) bool { return matches(r.registers, name) }

type tagger struct {
	*values.Reader
	tags          []graph.Tag
	registrations []graph.Registration
}

// Find returns the tags by name and symbol, and what is registered with get_it.
func Find(g *graph.Graph, parsed syntax.Files) ([]graph.Tag, []graph.Registration) {
	if !slices.ContainsFunc(g.Files, func(f graph.File) bool { return f.Lang().Widgets }) {
		return nil, nil
	}
	t := &tagger{Reader: values.NewReader(g, parsed)}
	t.tagClasses()
	getIt := slices.ContainsFunc(g.Symbols, func(s graph.Symbol) bool { return s.Path == graph.ExternalPrefix+"get_it" || s.Name == "GetIt" })
	for i := range g.Files {
		if f := &g.Files[i]; f.Lang().Widgets {
			t.tagUses(f)
			for _, r := range rules {
				if getIt && r.registers != "" && t.Spells(f, r.isRegistration) {
					t.readRegistrations(t.Read(f.Key), r)
				}
			}
		}
	}
	slices.SortFunc(t.tags, func(a, b graph.Tag) int { return cmp.Or(cmp.Compare(a.Name, b.Name), int(a.Symbol-b.Symbol)) })
	slices.SortFunc(t.registrations, func(a, b graph.Registration) int {
		return cmp.Or(int(a.From-b.From), int(a.To-b.To), int(a.Line-b.Line))
	})
	return slices.Compact(t.tags), slices.Compact(t.registrations)
}

func (t *tagger) add(name string, s *graph.Symbol) {
	t.tags = append(t.tags, graph.Tag{Name: name, Symbol: s.Key})
}

func (t *tagger) tagClasses() {
	bases := map[graph.Key][]string{}
	for _, r := range t.Relations {
		if r.Kind == graph.Extends || r.Kind == graph.Implements {
			bases[r.From] = append(bases[r.From], t.Symbol(r.To).Name)
		}
	}
	for i := range t.Symbols {
		s := &t.Symbols[i]
		if s.External() || s.Kind != graph.KindClass && s.Kind != graph.KindInterface || !t.File(s.File).Lang().Widgets {
			continue
		}
		had := []string{""}
		for _, r := range rules {
			inherits := r.under == "" && slices.ContainsFunc(bases[s.Key], func(base string) bool { return matches(r.bases, base) || matches(r.names, base) })
			if inherits || matches(r.names, s.Name) && slices.Contains(had, r.under) {
				t.add(r.tag, s)
				had = append(had, r.tag)
			}
		}
	}
}

// tagUses tags symbols by their annotations and by what they construct.
func (t *tagger) tagUses(f *graph.File) {
	for _, o := range t.OccurrencesIn(f.Key) {
		used, within := t.Symbol(o.Symbol), t.Symbol(o.Within)
		if !used.External() || within.Kind == graph.KindFile {
			continue
		}
		name, _, _ := strings.Cut(used.Qualified, ".") // as in Provider.family
		above := o.Line < within.Line || o.Line == within.Line && o.Col < within.Col
		for _, r := range rules {
			builds := !above && o.Use == graph.UseCall && (!r.held || !within.Kind.Callable())
			if above && matches(r.annotations, name) || builds && matches(r.builds, name) {
				t.add(r.tag, within)
			}
		}
	}
}

// readRegistrations takes the types that a call registers from its type
// argument, and from the class that its first argument constructs.
func (t *tagger) readRegistrations(f *values.File, r rule) {
	for _, name := range f.Names {
		if !r.isRegistration(name.Name()) || name.Arguments() == nil {
			continue
		}
		from := name.Within()
		t.add(r.tag, from)
		line, _ := name.Position()
		typeArguments := f.NamesIn(name.End, name.Arguments().Start)
		for _, names := range [][]*values.Value{typeArguments, name.Arguments().FirstNames()} {
			if s := t.firstType(names); s != nil {
				t.registrations = append(t.registrations, graph.Registration{From: from.Key, To: s.Key, Line: line})
			}
		}
	}
}

func (t *tagger) firstType(names []*values.Value) *graph.Symbol {
	for _, name := range names {
		switch s := name.Symbol(); {
		case s == nil:
		case s.Kind == graph.KindConstructor && s.Parent != 0:
			return t.Symbol(s.Parent)
		case s.Kind.IsType(), s.External() && matches("[A-Z]*", s.Qualified):
			return s
		default:
			return nil
		}
	}
	return nil
}
