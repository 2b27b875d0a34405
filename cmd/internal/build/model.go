package build

import (
	"cmp"
	"context"
	"fmt"

	"github.com/alecthomas/kong"

	"example.com/codegraph/internal/embedding"
	"example.com/codegraph/internal/external/modelfetch"
)

// Meaning holds the flags of search by meaning.
type Meaning struct {
	Embed    bool   `help:"Store vectors, so that search and context also match by meaning."`
	Model    string `name:"embed-model" placeholder:"NAME|DIR" help:"Make them with this model (default: Xenova/all-MiniLM-L6-v2)."`
	Reranker string `name:"rerank-model" placeholder:"NAME|DIR" help:"Have readers order the best matches with this cross-encoder."`
}

// Model is `cg model`.
type Model struct {
	Fetch modelFetch `cmd:"" help:"Get a model and its runtime, which a query never does."`
}

type modelFetch struct {
	Model string `arg:"" optional:"" help:"OWNER/NAME[@REVISION] on Hugging Face, or a folder (default: Xenova/all-MiniLM-L6-v2)."`
}

// Run fetches the model, and checks that it loads.
func (c *modelFetch) Run(ctx context.Context, k *kong.Context) error {
	spec := cmp.Or(c.Model, modelfetch.Default)
	ref, err := modelfetch.Model(ctx, spec, modelfetch.Options{})
	if err != nil {
		return err
	}
	if _, err := embedding.Open(ref); err != nil {
		return &modelfetch.Error{Model: spec, Err: err}
	}
	_, err = fmt.Fprintf(k.Stdout, "%s is ready (%.12s)\n", spec, ref.Sum)
	return err
}
