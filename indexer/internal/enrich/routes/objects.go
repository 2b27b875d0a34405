package routes

import (
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/values"
	"example.com/codegraph/internal/graph"
)

// An object is a router, a client or an emitter.
type object struct {
	framework  *framework
	own        []string // its prefixes, if it has any
	mounts     []mount
	guards     []guard
	route      bool          // it stands for one path, so its calls need give none
	methods    []string      // the only ones that it takes, if any
	open       bool          // its path is the start of those that it takes
	part       *values.Value // the call that made it, if it is meant to be mounted
	base       *values.Value // what a client was given as its URL, or as the name of its service
	controller *values.Value // the decorator of the class that it stands for
	slashless  bool          // the paths that it makes up end in no "/"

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
	return &object{framework: parent.framework, own: prefixes, base: parent.base, mounts: []mount{{parent: parent}}}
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

// allowed returns the methods that the object or the nearest one above it is confined to.
func (o *object) allowed() []string {
	const deepest = 32
	for range deepest {
		if o.methods != nil || len(o.mounts) != 1 {
			break
		}
		o = o.mounts[0].parent
	}
	return o.methods
}

func join(prefix, path string) string {
	if prefix == "" || path == "" {
		return prefix + path
	}
	return strings.TrimSuffix(prefix, "/") + "/" + strings.TrimPrefix(path, "/")
}

// router returns the one router that a file, a list, a class or an application stands for.
func (x *finder) router(place any, fw *framework) *object {
	if x.objects.Known[place] == nil {
		x.objects.Known[place] = &object{framework: fw}
	}
	return x.objects.Known[place]
}

// objectOf returns the object that a value gives, or nil.
func (x *finder) objectOf(e *values.Value) *object {
	if f := e.Module(); f != nil {
		return x.objects.Once(f, func() *object { return x.objectOf(f.Exported()) })
	}
	if e.IsCall() {
		if o := x.perform(e); o != nil {
			return o
		}
		return x.resultOf(e)
	}
	if v := e.Variable(); v.File != nil {
		return x.objects.Once(v, func() *object { return x.bound(v) })
	}
	return nil
}

// bound returns the object that a variable, a field or a parameter holds.
func (x *finder) bound(v values.Variable) *object {
	declared := x.declaredAs(v.Type())
	var sources []*object
	if !v.IsParameter() {
		sources = append(sources, x.objectOf(v.Value()))
	} else if plugin := x.plugins[v.FirstOf()]; plugin != nil {
		sources = x.registered(plugin)
	} else if declared == nil || declared.hasPrefixes() {
		sources = x.passed(v)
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

// declaredAs returns the framework that a type is of.
func (x *finder) declaredAs(name *values.Value) *framework {
	for _, fw := range x.ties[name.File.Key] {
		if s := name.Symbol(); name.Is(fw.types) && (s == nil || x.partOf(fw, s)) {
			return fw
		}
		if module := strings.Trim(name.Name(), `"'`); module == fw.name && module != name.Name() && fw.hasPrefixes() { // as after require("fastify")()
			return fw
		}
	}
	return nil
}

// passed returns the objects that a parameter is given.
func (x *finder) passed(parameter values.Variable) (sources []*object) {
	arguments, c := parameter.Passed()
	if c != nil { // as in r.Route("/a", func(r chi.Router) {…})
		if r, _ := x.recognise(c); r.shape != nil && r.does == groups {
			arguments = append(arguments, c)
		}
	}
	for _, arg := range arguments {
		sources = append(sources, x.objectOf(arg))
	}
	return sources
}

// resultOf returns the object that a call gives for which there is no rule.
func (x *finder) resultOf(c *values.Value) *object {
	s := c.Symbol()
	if s != nil && s.Kind == graph.KindClass && !s.External() {
		for _, base := range x.lineage(s) {
			for _, r := range x.rulesFor(base.Name, c.File.File) {
				if r.does == creates && x.partOf(r.framework, base) {
					return create(c, r)
				}
			}
		}
	}
	if o := x.returned(s); o != nil {
		return o
	}
	isFluent := func(fw *framework) bool { return fw.fluent }
	if !slices.ContainsFunc(x.ties[c.File.Key], isFluent) {
		return nil
	}
	if o := x.objectOf(c.Receiver()); o != nil && o.framework.fluent {
		return o
	}
	return nil
}

func create(c *values.Value, r rule) *object {
	o := &object{framework: r.framework, own: []string{c.Option(r.option).Text()}, base: c.Option(r.option)}
	if r.part {
		o.part = c
	}
	return o
}

// returned gives the object that a function of the repository returns.
func (x *finder) returned(s *graph.Symbol) *object {
	if s == nil || s.External() || !s.Kind.Callable() {
		return nil
	}
	return x.objects.Once(s, func() *object {
		for _, result := range x.Results(s) {
			if o := x.objectOf(result); o != nil {
				return o
			}
		}
		return nil
	})
}
