package routes

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/values"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// commonEvents are sent by every stream and socket, so sharing one says nothing.
const commonEvents = "error data end close open finish drain connect connection disconnect message change click"

func (x *finder) readEvent(c *values.Value, r rule) {
	name := c.Arg(0).Text()
	if name == "" || strings.Contains(name, values.Hole) || lexical.Among(name, commonEvents) {
		return
	}
	s := signalAt(c, graph.Emits, name, r.name)
	if r.does == listens {
		s.Role = graph.Listens
		if handler := cmp.Or(c.Annotated(), named(c.Arg(1))); handler != nil {
			s.Symbol = handler.Key
		}
	}
	x.found = append(x.found, s)
}

// dropUnheard drops the listeners of events that nothing in the repository emits.
func (x *finder) dropUnheard() {
	emitted := map[string]bool{}
	for _, s := range x.found {
		emitted[s.Topic] = emitted[s.Topic] || s.Role == graph.Emits
	}
	x.found = slices.DeleteFunc(x.found, func(s graph.Signal) bool { return s.Role == graph.Listens && !emitted[s.Topic] })
}
