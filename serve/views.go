package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"

	"example.com/codegraph/serve/internal/joined"
	"example.com/codegraph/serve/internal/query"
)

// Each call has a view to itself, so both bound a server's memory.
const (
	maxRunning = 16
	maxIdle    = 2
)

// A pool lends out views of a lineup, and holds its graphs until it is retired and all are back.
type pool struct {
	*lineup
	db *joined.DB

	mu      sync.Mutex
	idle    []*query.View
	inUse   int
	retired bool
}

func newPool(l *lineup) (*pool, error) {
	db, err := joined.Join(l.sources[0], l.sources[1:])
	if err != nil {
		return nil, err
	}
	db.LeaveOut(l.unused)
	for _, g := range l.graphs {
		g.hold()
	}
	return &pool{lineup: l, db: db}, nil
}

func (p *pool) release() (err error) {
	for _, g := range p.graphs {
		err = errors.Join(err, g.release())
	}
	return err
}

func (p *pool) take() *query.View {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.inUse++
	if n := len(p.idle); n > 0 {
		v := p.idle[n-1]
		p.idle[n-1], p.idle = nil, p.idle[:n-1]
		return v
	}
	return query.NewView(p.db, p.db.Local.Digest, "")
}

func (p *pool) put(v *query.View) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.inUse--
	if p.retired && p.inUse == 0 {
		_ = p.release() // it was only read
	} else if len(p.idle) < maxIdle {
		p.idle = append(p.idle, v)
	}
}

func (p *pool) retire() error {
	if p == nil {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.retired, p.idle = true, nil
	if p.inUse > 0 {
		return nil
	}
	return p.release()
}

// A need is what a caller wants of a view, beyond the local graph.
type need struct {
	overlay bool // laid over the checkout
	others  bool // without this, the view may have the other repositories as they once were
}

// borrow returns a view of the artifact as it is now, and the function that gives it back.
func (s *Server) borrow(ctx context.Context, needs need) (_ *query.View, done func(), err error) {
	if err := s.running.Acquire(ctx, 1); err != nil {
		return nil, nil, err
	}
	defer func() {
		if done == nil {
			s.running.Release(1)
		}
	}()
	if err := s.turn.Acquire(ctx, 1); err != nil {
		return nil, nil, err
	}
	defer s.turn.Release(1)
	if err := cmp.Or(ctx.Err(), s.load(ctx)); err != nil {
		return nil, nil, err
	}
	if err := s.join(ctx, needs.others); err != nil {
		return nil, nil, err
	}
	found := site{root: s.checkout.roots[0].path}
	if needs.overlay {
		found = s.checkout.find(ctx)
	}
	views := s.views
	v := views.take()
	v.Root = found.root
	v.LayOver(found.changes, found.trouble)
	return v, func() { views.put(v); s.running.Release(1) }, nil
}

// aside returns what work does, unless ctx ends first. The work then stops by itself
// at its next read of the graph, but the caller does not wait for a long step, or for
// a diff that never arrives.
func aside(ctx context.Context, work func() (string, error)) (string, error) {
	var text string
	var err error
	ended := make(chan any, 1)
	go func() {
		defer func() {
			if fault := recover(); fault != nil {
				ended <- fmt.Sprintf("%v\n\n%s", fault, debug.Stack())
			}
			close(ended)
		}()
		text, err = work()
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case fault := <-ended:
		if fault != nil {
			panic(fault) // where the caller can recover from it
		}
		return text, err
	}
}
