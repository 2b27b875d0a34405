package indexer

import (
	"cmp"
	"context"
	"crypto/sha256"
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/codegraph/internal/embedding"
	"example.com/codegraph/internal/external/modelfetch"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/text/lines"
)

// Meaning chooses the models for search by meaning. Each is a folder, or
// OWNER/NAME[@REVISION] on Hugging Face. The zero value uses none.
type Meaning struct {
	Embed    bool   // store a vector for each function and type; either model implies it
	Model    string // "" for Xenova/all-MiniLM-L6-v2
	Reranker string // a cross-encoder for readers to order the best matches with; "" for none
}

// specs returns the models by their key in the graph's meta.
func (m Meaning) specs() map[string]string {
	specs := map[string]string{}
	if m != (Meaning{}) {
		specs[graph.MetaEmbedder] = cmp.Or(m.Model, modelfetch.Default)
	}
	if m.Reranker != "" {
		specs[graph.MetaReranker] = m.Reranker
	}
	return specs
}

// identity is what the models add to [Key].
func (m Meaning) identity() (ids []string, err error) {
	specs := m.specs()
	for _, role := range slices.Sorted(maps.Keys(specs)) {
		id, err := modelfetch.Identify(specs[role])
		if err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	return ids, nil
}

// fetchModels comes before the receipt is read: a folder's files may have
// changed, and a query after the run needs the models even if no vector does.
func (r *run) fetchModels(ctx context.Context) error {
	specs := r.Meaning.specs()
	r.models = map[string]string{}
	for _, role := range slices.Sorted(maps.Keys(specs)) {
		r.emit(StepStarted{StepModel})
		ref, err := modelfetch.Model(ctx, specs[role], modelfetch.Options{Offline: r.NoFetch, Root: r.root})
		if err != nil {
			return err
		}
		r.models[role] = ref.String()
	}
	return nil
}

// tryModels finds a model of the wrong kind before the slow work.
func (r *run) tryModels() error {
	for _, role := range slices.Sorted(maps.Keys(r.models)) {
		model, err := embedding.Open(embedding.ParseRef(r.models[role]))
		if err == nil && role == graph.MetaEmbedder {
			_, err = model.Embed("")
		} else if err == nil {
			_, err = model.Judge("", "")
		}
		if err != nil {
			return &modelfetch.Error{Model: r.Meaning.specs()[role], Err: err}
		}
	}
	return nil
}

// embed gives the graph its vectors, if that was asked for.
func (r *run) embed(ctx context.Context, g *graph.Graph) error {
	if len(r.models) == 0 {
		return nil
	}
	r.emit(StepStarted{StepEmbed})
	ref := embedding.ParseRef(r.models[graph.MetaEmbedder])
	model, err := embedding.Open(ref)
	if err != nil {
		return err
	}
	byFile := make([][]graph.Vector, len(g.Files))
	for i := range g.Symbols {
		if s := &g.Symbols[i]; deservesVector(g, s) {
			byFile[s.File-1] = append(byFile[s.File-1], graph.Vector{Symbol: s.Key})
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, vectors := range byFile {
		if len(vectors) > 0 {
			group.Go(func() error { return r.embedFile(ctx, model, ref.Sum, g, vectors) })
		}
	}
	err = group.Wait()
	g.Vectors = slices.Concat(byFile...)
	return err
}

// deservesVector picks the product code that a description could be about.
func deservesVector(g *graph.Graph, s *graph.Symbol) bool {
	if s.External() || s.Flags&graph.Test != 0 {
		return false
	}
	f := g.File(s.File)
	return f.Flags == 0 && f.Cause != graph.Fixture && (s.Kind.Callable() || s.Kind.IsType() || s.Kind == graph.KindProperty)
}

// spareVectors is how many vectors of other texts a path's record may keep, for
// other branches and for other repositories that have the same path.
const spareVectors = 512

// embedFile fills in the vectors of one file's symbols. The cache has a record
// for each path, in which a vector is found by the hash of its text.
func (r *run) embedFile(ctx context.Context, model *embedding.Model, sum string, g *graph.Graph, vectors []graph.Vector) (err error) {
	f := g.File(g.Symbol(vectors[0].Symbol).File)
	record, source := "vectors "+embedding.Recipe+" "+sum+" "+f.Path, lines.Of(f.Text)
	known, used := map[[sha256.Size]byte][]int8{}, map[[sha256.Size]byte][]int8{}
	if !r.Force {
		r.home.Load(record, &known)
	}
	before := len(known)
	for i := range vectors {
		if err := ctx.Err(); err != nil {
			return err
		}
		s := g.Symbol(vectors[i].Symbol)
		text := embedding.Describe(s, source.Range(s.StartLine, s.EndLine))
		key := sha256.Sum256([]byte(text))
		if known[key] == nil {
			if known[key], err = model.Embed(text); err != nil {
				return &modelfetch.Error{Model: r.Meaning.specs()[graph.MetaEmbedder], Err: err}
			}
		}
		vectors[i].Values, used[key] = known[key], known[key]
	}
	if len(known) > len(used)+spareVectors {
		r.home.Save(record, used)
	} else if len(known) > before {
		r.home.Save(record, known)
	}
	return nil
}
