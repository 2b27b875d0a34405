package routes

import (
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/phrase"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// perform records what a call does, once, and returns the object that it gives.
func (x *finder) perform(c phrase.Call) *object {
	return x.once(c.Whole(), func() *object {
		r, receiver := x.recognise(c)
		if r.shape == nil {
			return nil
		}
		switch r.does {
		case creates:
			return &object{framework: r.framework, own: []string{c.Option(r.option).Text()}}
		case groups:
			o := under(receiver, c.Arg(r.path).Text())
			o.route = c.Is("route")
			return o
		case mounts:
			x.mount(c, r, receiver)
		case serves:
			x.serve(c, r, receiver)
		case prefixes:
			x.root(c.File, r.framework).own = []string{c.Arg(0).Text()}
		case requests:
			x.requests = append(x.requests, request{c, r, receiver})
			return nil
		case emits, listens:
			x.readEvent(c, r)
		}
		return receiver
	})
}

// recognise returns the rule for a call, if it has one, and the object that it acts on.
func (x *finder) recognise(c phrase.Call) (rule, *object) {
	rules, s := x.rules[c.File.Language][c.Name()], c.Symbol()
	if c.Declares() != nil {
		return rule{}, nil
	}
	if s != nil && !s.External() {
		rules = slices.DeleteFunc(slices.Clone(rules), func(r rule) bool { return !x.partOf(r.framework, s) })
	}
	for _, r := range rules {
		if r.free && x.isFree(c, r.framework) {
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
		case receiver == nil && x.isMethod(c, r):
			return r, &object{framework: r.framework}
		}
	}
	return rule{}, nil
}

// isFree reports whether a call is of a function of the framework's module.
func (x *finder) isFree(c phrase.Call, fw *framework) bool {
	s, receiver := c.Symbol(), c.Receiver()
	switch {
	case fw.modules == "":
		return receiver.Empty() && c.Binding().Empty() || receiver.Is("window", "globalThis", "self", "document") || c.Is("addEventListener")
	case s != nil && x.partOf(fw, s):
		owner, _, member := strings.Cut(s.Qualified, ".")
		return !member || lexical.Among(owner, "default NestFactory NestFactoryStatic") || x.isModule(receiver, fw)
	case !slices.Contains(x.ties[c.File.Key], fw):
		return false
	}
	return receiver.Empty() && s == nil && c.File.Language != "go" || x.isModule(receiver, fw)
}

func (x *finder) isModule(e phrase.Expr, fw *framework) bool {
	if c, ok := e.Call(); ok && c.Is("require") {
		return fw.owns(c.Arg(0).Text())
	}
	return e.Receiver().Empty() && fw.owns(e.Name())
}

// isMethod decides on a call whose receiver could not be followed. Without a
// symbol to go by, the file must import the framework and the call look the part.
func (x *finder) isMethod(c phrase.Call, r rule) bool {
	if s := c.Symbol(); s != nil {
		owner, _, _ := strings.Cut(s.Qualified, ".")
		if x.partOf(r.framework, s) && lexical.Among(owner, r.types) {
			return true
		} else if r.does != emits && r.does != listens {
			return false
		}
	}
	if !slices.Contains(x.ties[c.File.Key], r.framework) || c.Receiver().Empty() {
		return false
	}
	if r.does == serves {
		return strings.HasPrefix(c.Arg(r.path).Text(), "/") && (c.Decorates() || c.Arg(len(c.Positional())-1).IsFunction())
	}
	return r.does == emits || r.does == listens || r.does == prefixes
}

// mount puts the routers among a call's arguments under its receiver.
func (x *finder) mount(c phrase.Call, r rule, parent *object) {
	prefix := c.Option(r.option)
	for i, arg := range c.Positional() {
		child := x.mounted(arg)
		if child == nil && i == r.path && strings.Trim(arg.Text(), phrase.Hole) != "" {
			prefix = arg
		} else if child != nil {
			for _, text := range texts(prefix) {
				child.mounts = append(child.mounts, mount{parent, text, r.replaces && !prefix.Empty()})
			}
		}
	}
}

// mounted returns the router that an argument gives, also through middleware around it.
func (x *finder) mounted(e phrase.Expr) *object {
	o := x.objectOf(e)
	if c, ok := e.Call(); ok && o == nil && !e.IsFunction() {
		for _, arg := range c.Positional() {
			if o = x.mounted(arg); o != nil {
				break
			}
		}
	}
	if o == nil || !slices.ContainsFunc(o.framework.calls, func(s shape) bool { return s.does == serves }) {
		return nil
	}
	return o
}

// texts returns the items of a list, or the one text of anything else.
func texts(e phrase.Expr) (all []string) {
	for _, item := range itemsOf(e) {
		all = append(all, item.Text())
	}
	return all
}

func itemsOf(e phrase.Expr) []phrase.Expr {
	if items := either(e.Binding().Assigned(), e).Items(); items != nil {
		return items
	}
	return []phrase.Expr{e}
}

// methodsOf returns the HTTP methods of a route or a request.
func methodsOf(c phrase.Call, r rule) (methods []string) {
	given := c.Option(r.methods)
	switch {
	case r.method == byArgument:
		given = either(c.Option("method"), c.Arg(r.path-1))
	case given.Empty() && r.method == byName:
		return []string{methodIn(c.Name())}
	case given.Empty():
		return []string{r.method}
	}
	for _, item := range itemsOf(given) {
		switch text := strings.ToUpper(item.Text()); {
		case text == phrase.Hole && !item.Receiver().Empty(): // http.MethodPost, RequestMethod.POST
			methods = append(methods, methodIn(strings.TrimPrefix(item.Name(), "Method")))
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

// handlerOf returns the symbol that a call decorates, or that one of its arguments names.
func (x *finder) handlerOf(c phrase.Call, arg phrase.Expr) *graph.Symbol {
	if c.Decorates() {
		return c.Whole().NextDeclared()
	}
	return named(arg)
}

// named looks through lists, wrappers and calls such as View.as_view().
func named(e phrase.Expr) *graph.Symbol {
	if e = e.Bare(); e.Empty() || e.IsFunction() {
		return nil
	}
	if items := e.Items(); items != nil {
		return named(items[len(items)-1])
	}
	c, called := e.Call()
	if !called {
		if s := e.Symbol(); s != nil && !s.External() && s.Kind != graph.KindFile {
			return s
		}
		if value := e.Binding().Assigned(); e.Symbol() == nil && e.Receiver().Empty() {
			return named(value) // a local variable's value stands before it, so this ends
		}
		return nil
	}
	if c.Is("as_view", "bind") {
		return named(c.Receiver())
	}
	for _, arg := range c.Positional() {
		if s := named(arg); s != nil && (s.Kind.Callable() || s.Kind == graph.KindClass) {
			return s
		}
	}
	if s := c.Symbol(); s != nil && !s.External() {
		return s
	}
	return nil
}
