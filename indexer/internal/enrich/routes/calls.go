package routes

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/values"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// perform records what a call does, once, and returns the object that it gives.
func (x *finder) perform(c *values.Value) *object {
	return x.objects.Once(c, func() *object {
		r, receiver := x.recognise(c)
		if r.shape == nil {
			return nil
		}
		if r.perform != nil {
			return r.perform(x, c, r, receiver)
		}
		switch r.does {
		case creates:
			return create(c, r)
		case groups:
			o := under(receiver, c.Arg(r.path).Text())
			o.route, o.base = r.single, cmp.Or(o.base, c.Arg(r.path))
			if r.wraps {
				o.guards = x.guardsIn(c)
			}
			return o
		case mounts:
			x.mount(c, r, receiver)
		case serves:
			x.serve(c, r, receiver)
		case configures:
			x.settings[setting{application{r.framework, c.File.Unit}, c.Name()}] = c
		case includes, strips: // the route that they stand in reads them
			return nil
		case requests:
			x.requests = append(x.requests, request{c, r, receiver})
			return nil
		case emits, listens:
			x.readEvent(c, r)
		}
		if r.wraps {
			x.wrap(c, receiver)
		}
		return receiver
	})
}

// recognise returns the rule for a call, if it has one, and the object that it acts on.
func (x *finder) recognise(c *values.Value) (rule, *object) {
	rules, s := x.rulesFor(c.Name(), c.File.File), c.Symbol()
	if s != nil && !s.External() {
		rules = slices.DeleteFunc(rules, func(r rule) bool { return !x.partOf(r.framework, s) })
	}
	for _, r := range rules {
		if r.free && x.isFree(c, r) {
			return r, &object{framework: r.framework}
		}
	}
	if !slices.ContainsFunc(rules, func(r rule) bool { return !r.free }) {
		return rule{}, nil
	}
	receiver := x.objectOf(c.Receiver())
	for _, r := range rules {
		switch {
		case r.free:
		case receiver != nil && receiver.framework == r.framework:
			return r, receiver
		case receiver == nil && (r.distinct && c.Receiver() != nil || x.isMethod(c, r)):
			return r, &object{framework: r.framework}
		}
	}
	return rule{}, nil
}

// isFree reports whether a call is of a function of the framework's module.
func (x *finder) isFree(c *values.Value, r rule) bool {
	s, receiver := c.Symbol(), c.Receiver()
	unbound := receiver == nil && c.Variable().File == nil
	isModule := receiver.Receiver() == nil && r.owns(strings.Trim(receiver.Name(), "\"'"))
	switch {
	case r.static:
		return receiver.Is(r.statics) && slices.Contains(x.ties[c.File.Key], r.framework)
	case r.modules == "":
		return unbound || receiver.Is(r.statics) || r.anywhere
	case s != nil && x.partOf(r.framework, s):
		owner, _, member := strings.Cut(s.Qualified, ".")
		return !member || owner == "default" || lexical.Among(owner, r.statics) || isModule
	}
	return slices.Contains(x.ties[c.File.Key], r.framework) && (unbound && s == nil || isModule)
}

// isMethod decides on a call whose receiver could not be followed. Without a
// symbol to go by, the file must import the framework and the call look the part.
func (x *finder) isMethod(c *values.Value, r rule) bool {
	if s := c.Symbol(); s != nil {
		owner, _, _ := strings.Cut(s.Qualified, ".")
		if x.partOf(r.framework, s) && lexical.Among(owner, r.types) {
			return true
		} else if r.does != emits && r.does != listens {
			return false
		}
	}
	if receiver := c.Receiver(); r.does == serves && receiver.Is(r.usual) && receiver.Variable().IsParameter() {
		last := c.Arg(len(c.Positional()) - 1)
		return strings.HasPrefix(c.Arg(r.path).Text(), "/") && (last.Has(syntax.Function) || named(last) != nil)
	}
	if !slices.Contains(x.ties[c.File.Key], r.framework) || c.Receiver() == nil {
		return false
	}
	if r.does == serves {
		return strings.HasPrefix(c.Arg(r.path).Text(), "/") && (c.Annotated() != nil || c.Arg(len(c.Positional())-1).Has(syntax.Function))
	}
	return r.does == emits || r.does == listens || r.does == configures
}

// mount puts the routers among a call's arguments under its receiver.
func (x *finder) mount(c *values.Value, r rule, parent *object) {
	prefix, followed := c.Option(r.option), false
	for i, arg := range append(c.Positional(), c.Option("router blueprint")) {
		child := x.mounted(arg)
		if child == nil && i == r.path && strings.Trim(arg.Text(), values.Hole) != "" {
			prefix = arg
		} else if child != nil {
			followed = true
			for _, text := range texts(prefix) {
				child.mounts = append(child.mounts, mount{parent, text, r.replaces && prefix != nil})
			}
		}
	}
	if !followed && !r.mixed {
		x.addUnread(c, unknownRouter)
	}
}

// mounted returns the router that an argument gives, also through middleware around it.
func (x *finder) mounted(e *values.Value) *object {
	o := x.objectOf(e)
	for _, arg := range e.Positional() {
		if o == nil {
			o = x.mounted(arg)
		}
	}
	if o == nil || !slices.ContainsFunc(o.framework.calls, func(s shape) bool { return s.does == serves }) {
		return nil
	}
	return o
}

// option is [values.Value.Option], also where a variable holds the object of options.
func option(c *values.Value, names string) *values.Value {
	given := c.Option(names)
	for _, arg := range c.Positional() {
		for name := range strings.FieldsSeq(names) {
			given = cmp.Or(given, arg.Variable().Assigned().Member(name))
		}
	}
	return given
}

// texts returns the items of a list, or the one text of anything else.
func texts(e *values.Value) (all []string) {
	for _, item := range itemsOf(e) {
		all = append(all, item.Text())
	}
	return all
}

func itemsOf(e *values.Value) []*values.Value {
	if list := cmp.Or(e.Variable().Assigned(), e); list.Has(syntax.Items) && list.Last() != nil {
		return list.Parts()
	}
	return []*values.Value{e}
}

// methodsOf returns the HTTP methods of a route or a request.
func methodsOf(c *values.Value, r rule) []string {
	given := option(c, r.methods)
	switch {
	case r.method == byArgument:
		given = cmp.Or(c.Option("method"), c.Arg(r.path-1))
	case given == nil && r.method == byName:
		return []string{methodIn(strings.TrimPrefix(c.Name(), "Map"))}
	case given == nil:
		return []string{r.method}
	}
	return methodsIn(itemsOf(given))
}

// methodsIn returns the HTTP method that each value spells or names.
func methodsIn(items []*values.Value) (methods []string) {
	for _, item := range items {
		switch text := strings.ToUpper(item.Text()); {
		case text == values.Hole && item.Receiver() != nil: // http.MethodPost, RequestMethod.POST
			methods = append(methods, methodIn(strings.TrimPrefix(item.Name(), "Method")))
		case text == values.Hole && item.Is(strings.ToUpper(verbs)): // imported by itself
			methods = append(methods, item.Name())
		case text == "" || text == "ALL" || strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ-") != "":
			methods = append(methods, anyMethod)
		default: // also one of WebDAV's, or the program's own
			methods = append(methods, text)
		}
	}
	return methods
}

// methodIn returns the method that a name starts with.
func methodIn(name string) string {
	for verb := range strings.FieldsSeq(verbs + " trace connect") {
		if strings.HasPrefix(strings.ToLower(name), verb) {
			return strings.ToUpper(verb)
		}
	}
	return anyMethod
}

// isHandler reports whether the symbol that an argument leads to may be a handler that the call wraps,
// and is not just a setting, as timeout is in login(timeout()).
func isHandler(arg *values.Value, s *graph.Symbol) bool {
	holdsFunction := func(v *values.Value) bool {
		return v.Has(syntax.Function) || slices.ContainsFunc(v.Positional(), func(arg *values.Value) bool { return arg.Has(syntax.Function) })
	}
	value := cmp.Or(arg.Variable().Assigned(), arg)
	switch {
	case !s.Kind.Callable():
		return s.Kind == graph.KindClass || arg.Symbol() == s && holdsFunction(value)
	case !value.IsCall() || value.Symbol() != s || strings.Contains(s.Signature, "Handler"):
		return true
	}
	return slices.ContainsFunc(value.Results(), func(result *values.Value) bool {
		inner := result.Symbol()
		return holdsFunction(result) || inner != nil && !inner.External() && inner.Kind.Callable()
	})
}

// named returns the symbol that a handler names. It looks through lists, wrappers and calls such as View.as_view().
func named(e *values.Value) *graph.Symbol {
	switch s := e.Symbol(); {
	case e.Has(syntax.Items):
		return named(e.Last())
	case e.Is("as_view bind") && e.IsCall():
		return named(e.Receiver())
	case s == nil && !e.IsCall():
		if value := e.Variable().Assigned(); value != nil && value.End <= e.Start { // so this ends
			return named(value)
		}
	}
	for _, arg := range e.Positional() {
		if s := named(arg); s != nil && isHandler(arg, s) {
			return s
		}
	}
	if s := e.Symbol(); s != nil && !s.External() && s.Kind != graph.KindFile {
		return s
	}
	return nil
}
