package viewer

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/reach"
	"example.com/codegraph/serve/internal/tool"
)

var errReplaced = errors.New("the graph has changed since this page was loaded: reload it")

// A Lender gives a view of the artifact as it is now, and the function that takes it back.
type Lender func(context.Context) (_ *query.View, done func(), _ error)

// Handler serves the page and its chunks. If base is not nil, the page compares the graph with it.
func Handler(lend Lender, base *graphdb.DB) http.Handler {
	chunkOf := func(r *http.Request) (chunk any, err error) {
		v, done, err := lend(r.Context())
		if err != nil {
			return nil, err
		}
		defer done()
		err = v.Until(r.Context(), func() error {
			s, err := siteAt(v, r.URL.Query().Get("repo"), base)
			if err != nil {
				return err
			}
			return s.Until(r.Context(), func() (err error) {
				chunk, err = s.serve(r.Context(), r.PathValue("name"), r.URL.Query())
				return cmp.Or(s.Finish(), err)
			})
		})
		return chunk, err
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", "frame-ancestors 'none'") // which a page cannot say of itself
		_, _ = io.WriteString(w, page("'self'", false))
	})
	mux.HandleFunc("GET /data/{name...}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		chunk, err := chunkOf(r)
		switch {
		case errors.Is(err, errNoChunk):
			http.NotFound(w, r)
		case errors.Is(err, errReplaced):
			http.Error(w, err.Error(), http.StatusConflict)
		case errors.Is(err, tool.ErrUsage), errors.Is(err, query.ErrNotFound), errors.Is(err, query.ErrAmbiguous):
			http.Error(w, err.Error(), http.StatusBadRequest)
		case err != nil:
			http.Error(w, err.Error(), http.StatusInternalServerError)
		default:
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(chunk) // fails only if the browser has gone
		}
	})
	return mux
}

// serve returns a chunk, or the answer to a question. All but the first requests of a page name its digest.
func (s *site) serve(ctx context.Context, name string, args url.Values) (any, error) {
	if name != "overview" && name != "digest" && args.Get("digest") != s.digest() {
		return nil, errReplaced
	}
	switch name {
	case "digest":
		return s.digest(), nil
	case "relatives":
		key, _ := strconv.ParseInt(args.Get("symbol"), 10, 32)
		if found := s.Keep(s.DB.SymbolsAmong([]graph.Key{graph.Key(key)})); len(found) > 0 {
			return s.relatives(found[0], nil), nil
		}
	case "targets":
		return s.targets(args.Get("text")), nil
	case "search":
		return s.ask(ctx, name, map[string]any{"words": args.Get("words"), "limit": args.Get("limit")})
	case "path":
		return s.ask(ctx, name, map[string]any{"from": args.Get("from"), "to": args.Get("to")})
	case "impact":
		return s.impact(ctx, args.Get("target"), args.Get("depth"))
	}
	return s.chunk(name)
}

func (s *site) ask(ctx context.Context, name string, args map[string]any) (answer, error) {
	reply, err := tool.Reply(ctx, s.View, tool.Command{Tool: name, Args: args})
	if err != nil {
		return answer{}, err
	}
	return s.answer(reply, 0, nil), nil
}

// impact adds to the tool's rows the key of what each depends on, which the map needs for its arrows.
func (s *site) impact(ctx context.Context, target, depth string) (answer, error) {
	a, err := s.ask(ctx, "impact", map[string]any{"target": target, "depth": depth})
	t, _ := s.Resolve(target)
	steps, _ := strconv.Atoi(depth)
	if err != nil || steps < 1 {
		return a, err
	}
	via := map[graph.Key]graph.Key{}
	for _, r := range reach.Impact(s.View, t, steps) {
		via[r.Key] = r.Via
	}
	for _, item := range a.Rows {
		if r, ok := item.(*row); ok {
			r.Via = via[r.Symbol]
		}
	}
	return a, nil
}

// targets returns the symbols that text means as the target of a tool, or may mean.
func (s *site) targets(text string) []graph.Key {
	t, err := s.Resolve(text)
	if unclear, ok := errors.AsType[*query.TargetError](err); ok && errors.Is(err, query.ErrAmbiguous) {
		t = slices.Concat(unclear.Candidates...)
	}
	return keysOf(t)
}
