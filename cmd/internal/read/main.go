package read

import (
	"context"
	"os"

	"example.com/codegraph/cmd/internal/cli"
	"example.com/codegraph/cmd/internal/headstart"
)

// Main is [cli.Main] for a grammar that holds [Commands]. Building a grammar takes
// as long as most answers do, so a query that is plainly spelled goes without one.
func Main(name, description string, grammar any) {
	if headstart.Query() {
		if q, ok := plainQuestion(os.Args[2:]); ok {
			// The process ends here, which closes the server sooner than Close would.
			cli.MainBrief(name, func(ctx context.Context) error { return q.ask(ctx, q.server(), os.Stdout) })
		}
	}
	cli.Main(name, description, grammar)
}
