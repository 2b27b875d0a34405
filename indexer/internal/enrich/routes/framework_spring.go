package routes

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/values"
	"example.com/codegraph/internal/graph"
)

const mappings = "RequestMapping GetMapping PostMapping PutMapping PatchMapping DeleteMapping"

// serveMapping reads the mapping of a method. Each controller that has the method, as its own or
// from a base, serves it under the nearest class's mapping. A Feign client requests it instead.
func (x *finder) serveMapping(c *values.Value, r rule, _ *object) *object {
	method := c.Annotated()
	if method == nil || method.Kind.IsType() {
		return nil
	}
	class := x.Symbol(method.Parent)
	if x.annotation(class, "FeignClient") != nil {
		x.requests = append(x.requests, request{c, r, x.mappingOf(class, r)})
		return nil
	}
	for _, controller := range x.controllersWith(class) {
		handler := x.overrideIn(controller, method)
		if handler != method && x.annotation(handler, mappings) != nil {
			continue
		}
		for _, path := range x.pathsIn(c, r) {
			for _, verb := range methodsOf(c, r) {
				x.addRoute(c, x.mappingOf(controller, r), verb, path, handler)
			}
		}
	}
	return nil
}

// pathsIn returns the paths of a mapping, which may be nil.
func (x *finder) pathsIn(mapping *values.Value, r rule) []string {
	paths := texts(cmp.Or(mapping.Option(r.option), mapping.Arg(0)))
	for i, path := range paths {
		if strings.Contains(path, "${") {
			paths[i] = expand(path, x.propertiesFor(mapping.File.File))
		}
	}
	return paths
}

func (x *finder) placeInSpring(rt route, path string) []string {
	return []string{join(baseIn(x.propertiesFor(rt.at.File.File)), path)}
}

func (x *finder) skipRouterFunction(c *values.Value, _ rule, _ *object) *object {
	x.addUnread(c, "Spring's router functions")
	return nil
}

// controllersWith returns the controllers among a type and those under it. Failing any, it
// returns the type, which may be one by an annotation of the program's own.
func (x *finder) controllersWith(class *graph.Symbol) []*graph.Symbol {
	all := slices.DeleteFunc(append([]*graph.Symbol{class}, x.descendants(class)...), func(s *graph.Symbol) bool {
		return s.Kind != graph.KindClass || x.File(s.File).Flags&graph.TestFile != 0 || x.annotation(s, "Controller RestController") == nil
	})
	isClient := func(s *graph.Symbol) bool { return x.annotation(s, "FeignClient") != nil }
	if len(all) == 0 && !slices.ContainsFunc(x.descendants(class), isClient) {
		return []*graph.Symbol{class}
	}
	return all
}

// overrideIn returns the method that a class runs for one that it inherits.
func (x *finder) overrideIn(class, method *graph.Symbol) *graph.Symbol {
	for _, owner := range x.lineage(class) {
		for _, override := range x.descendants(method) {
			if override.Parent == owner.Key {
				return override
			}
		}
	}
	return method
}

// mappingOf returns a router with the prefixes of a controller or a client.
func (x *finder) mappingOf(class *graph.Symbol, r rule) *object {
	return x.objects.Once(class.Key, func() *object {
		mapping := cmp.Or(x.inheritedAnnotations(class, "RequestMapping")...)
		feign := x.annotation(class, "FeignClient")
		client := &object{framework: r.framework, own: []string{feign.Option("path").Text()}, base: cmp.Or(feign.Option("name value"), feign.Arg(0), feign.Option("url"))}
		return under(client, x.pathsIn(mapping, r)...)
	})
}
