package serve

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"

	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/serve/internal/localhttp"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/tool"
	"example.com/codegraph/serve/internal/viewer"
)

// UIOptions say where the viewer listens, and what it shows.
type UIOptions struct {
	Port  int              // on loopback; zero picks a free one
	Base  string           // if not empty, the path of an artifact to compare with
	Ready func(url string) // if not nil, is called with the page's address once a browser can connect
}

// ListenUI serves a map of the repository to a browser on this machine, until ctx
// ends. An open page follows the artifact when that is replaced.
func (s *Server) ListenUI(ctx context.Context, options UIOptions) error {
	lend := func(ctx context.Context) (*query.View, func(), error) { return s.borrow(ctx, need{others: true}) }
	_, done, err := lend(ctx)
	if err != nil {
		return err
	}
	done()
	base, closeBase, err := openBase(ctx, options.Base)
	if err != nil {
		return err
	}
	defer closeBase()
	err = localhttp.Serve(ctx, strconv.Itoa(options.Port), "", viewer.Handler(lend, base), func(address net.Addr) {
		if options.Ready != nil {
			options.Ready("http://" + address.String() + "/")
		}
	})
	if errors.Is(err, localhttp.ErrAddress) {
		return fmt.Errorf("%w: the port must be from 0 to 65535, not %d", ErrUsage, options.Port)
	}
	return err
}

// openBase opens the artifact to compare with, or gives nil for no path.
func openBase(ctx context.Context, path string) (_ *graphdb.DB, done func(), err error) {
	if path == "" {
		return nil, func() {}, nil
	}
	base, err := tool.OpenBase(ctx, path)
	return base, func() { _ = base.Close() }, err // it was only read
}
