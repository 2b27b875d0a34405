package joined

import "example.com/codegraph/internal/graph"

// RequestsTo returns the requests that go, or may go, to one of some handlers from another member. Each comes with its handler.
func (d *DB) RequestsTo(symbols []*graph.Symbol) (requests []graph.Signal, handlers []graph.Key, _ error) {
	wanted := map[graph.Key]bool{}
	for i := 0; i < len(symbols) && !d.IsAlone(); i++ { // most are no handlers, and need no linking
		m := d.MemberOf(symbols[i].Key)
		own, err := m.handlers()
		if err != nil {
			return nil, nil, err
		}
		if own[m.OwnKey(symbols[i].Key)] {
			wanted[symbols[i].Key] = true
		}
	}
	if len(wanted) == 0 {
		return nil, nil, nil
	}
	all, err := d.services()
	served := map[graph.Channel]graph.Key{}
	for i := range all.signals {
		if s := &all.signals[i]; s.Role == graph.Serves && wanted[s.Symbol] {
			served[s.Channel()] = s.Symbol
		}
	}
	add := func(request, route *graph.Signal) {
		if handler := served[route.Channel()]; handler != 0 && d.MemberOf(handler) != d.MemberOfFile(request.File) {
			requests, handlers = append(requests, *request), append(handlers, handler)
		}
	}
	for i := range all.signals {
		if s := &all.signals[i]; s.Role == graph.Requests {
			add(s, s)
		}
	}
	for i := range all.unsure {
		for _, route := range all.unsure[i].Routes {
			if u := &all.unsure[i]; u.Doubt != PublicHost && wanted[route.Symbol] {
				add(&u.Request, route)
			}
		}
	}
	return requests, handlers, err
}

// readHandlers returns the member's own keys of the symbols that serve a route or an rpc, or may.
func (m *Member) readHandlers() (map[graph.Key]bool, error) {
	signals, err := m.DB.Signals()
	handlers := map[graph.Key]bool{}
	for _, s := range signals {
		if s.Role == graph.MayServe || s.Role == graph.Serves && s.Detail != graph.Inline && s.Detail != graph.NoHandler {
			handlers[s.Symbol] = true
		}
	}
	return handlers, err
}
