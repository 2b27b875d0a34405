package routes

import (
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/phrase"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// An object is a router, a client or an emitter.
type object struct {
	framework *framework
	own       []string // its prefixes, if it has any
	mounts    []mount
	route     bool // it stands for one path, so its calls need give none

	full  []string // on first use, once all mounts are known
	begun bool
}

// A mount puts an object under another.
type mount struct {
	parent   *object
	prefix   string
	replaces bool
}

func under(parent *object, prefixes ...string) *object {
	return &object{framework: parent.framework, own: prefixes, mounts: []mount{{parent: parent}}}
}

// prefixes returns every path that leads to the object.
func (o *object) prefixes() []string {
	const most = 32 // mounts within mounts multiply
	if o.begun {
		return o.full // nil within a cycle
	}
	o.begun = true
	own := o.own
	if own == nil {
		own = []string{""}
	}
	var all []string
	for _, m := range o.mounts {
		for _, above := range m.parent.prefixes() {
			for _, prefix := range own {
				if m.replaces {
					prefix = ""
				}
				all = append(all, join(join(above, m.prefix), prefix))
			}
		}
	}
	if all == nil {
		all = slices.Clone(own)
	}
	slices.Sort(all)
	all = slices.Compact(all)
	o.full = all[:min(len(all), most)]
	return o.full
}

func join(prefix, path string) string {
	if prefix == "" || path == "" {
		return prefix + path
	}
	return strings.TrimSuffix(prefix, "/") + "/" + strings.TrimPrefix(path, "/")
}

// once gives one object for one place. A place that depends on itself has none.
func (x *finder) once(place phrase.Expr, find func() *object) *object {
	const deepest = 500
	o, known := x.objects[place]
	if !known && !place.Empty() && x.depth < deepest {
		x.objects[place] = nil
		x.depth++
		o = find()
		x.depth--
		x.objects[place] = o
	}
	return o
}

// objectOf returns the object that an expression gives, or nil.
func (x *finder) objectOf(e phrase.Expr) *object {
	if e = e.Bare(); e.Empty() || e.IsFunction() {
		return nil
	}
	if f := e.Required(); f != nil {
		return x.once(f.All(), func() *object { return x.objectOf(f.Exported()) })
	}
	if c, ok := e.Call(); ok {
		if o := x.perform(c); o != nil {
			return o
		}
		return x.once(c.Args, func() *object { return x.returned(c.Symbol()) })
	}
	binding := e.Binding()
	return x.once(binding, func() *object { return x.bound(binding) })
}

// bound returns the object that a variable, a field or a parameter holds.
func (x *finder) bound(name phrase.Expr) *object {
	declared := x.declaredAs(name)
	var sources []*object
	if list, index := name.Parameter(); list.Empty() {
		sources = append(sources, x.objectOf(name.Value()))
	} else if declared == nil && name.File.Language != "go" || declared != nil && declared.hasPrefixes() {
		sources = x.passed(list, index, name.Name())
	}
	sources = slices.DeleteFunc(sources, func(o *object) bool { return o == nil })
	switch {
	case len(sources) == 1:
		return sources[0]
	case len(sources) > 1:
		o := &object{framework: sources[0].framework}
		for _, source := range sources {
			o.mounts = append(o.mounts, mount{parent: source})
		}
		return o
	case declared != nil:
		return &object{framework: declared}
	}
	return nil
}

func (fw *framework) hasPrefixes() bool {
	return slices.ContainsFunc(fw.calls, func(s shape) bool { return s.does == serves || s.does == creates })
}

// declaredAs returns the framework of the type that follows a name.
func (x *finder) declaredAs(name phrase.Expr) *framework {
	last := name.Next()
	for last.Is(":", "*", "!", "?") {
		last = last.Next()
	}
	for last.Next().Is(".") {
		last = last.Next().Next()
	}
	for _, fw := range x.ties[name.File.Key] {
		if s := last.Symbol(); lexical.Among(last.Name(), fw.types) && (s == nil || x.partOf(fw, s)) {
			return fw
		}
	}
	return nil
}

// passed returns what the calls of a function pass for one of its parameters.
func (x *finder) passed(list phrase.Expr, index int, name string) (sources []*object) {
	function := list.Function()
	if function == nil { // as in r.Route("/a", func(r chi.Router) {…})
		if c, ok := list.Around().Call(); ok {
			if r, _ := x.recognise(c); r.shape != nil && r.does == groups {
				return []*object{x.perform(c)}
			}
		}
		return nil
	}
	if function.Kind != graph.KindFunction && list.File.Language == "python" {
		index-- // self
	}
	keys := []graph.Key{function.Key}
	if function.Kind == graph.KindConstructor {
		keys = append(keys, function.Parent)
	}
	for _, key := range keys {
		for use := range x.Uses(key, graph.UseCall) {
			if c, ok := use.Called(); ok {
				sources = append(sources, x.objectOf(either(c.Option(name), c.Arg(index))))
			}
		}
	}
	return sources
}

func either(a, b phrase.Expr) phrase.Expr {
	if a.Empty() {
		return b
	}
	return a
}

// returned gives the object that a function of the repository returns.
func (x *finder) returned(s *graph.Symbol) *object {
	if s == nil || s.External() || !s.Kind.Callable() {
		return nil
	}
	for _, result := range x.Results(s) {
		if o := x.objectOf(result); o != nil {
			return o
		}
	}
	return nil
}
