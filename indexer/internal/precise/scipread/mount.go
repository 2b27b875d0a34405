package scipread

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/scip-code/scip/bindings/go/scip"

	"example.com/codegraph/indexer/internal/repo"
)

// A mount maps an index's paths to the tree's. The file web/src/a.ts is
//
//	src/a.ts           in an index made in web, whose base is "web/"
//	repo/web/src/a.ts  in one made above the root, which has "repo/" to strip
type mount struct {
	project     string // the folder that the indexer ran in, on its own machine
	strip, base string // each empty, or ending in "/"
}

// relative also serves an indexer that writes absolute paths, against the standard.
func (m mount) relative(written string) string {
	return path.Clean(strings.TrimPrefix(strings.ReplaceAll(written, `\`, "/"), m.project+"/"))
}

func (m mount) locate(written string) (place string, inside bool) {
	rest, ok := strings.CutPrefix(m.relative(written), m.strip)
	place = path.Clean(m.base + rest)
	return place, ok && !path.IsAbs(rest) && !strings.HasPrefix(rest[min(1, len(rest)):], ":/") && fs.ValidPath(place)
}

// findMount chooses the folder in which most of a sample of documents fit
// today's text: the packages of a monorepo may all have the same paths.
func findMount(ctx context.Context, name, hint string, tree *repo.Tree) (mount, error) {
	const sampleSize = 32
	var sample []*scip.Document
	var paths []string
	r := newReader(tree)
	err := r.stream(ctx, name, func(_ context.Context, d *scip.Document) error {
		// The first by path, so that the indexer's order does not count.
		paths, sample = append(paths, d.RelativePath), append(sample, d)
		slices.SortStableFunc(sample, func(a, b *scip.Document) int { return compareForSample(a.RelativePath, b.RelativePath) })
		sample = sample[:min(len(sample), sampleSize)]
		return ctx.Err()
	})
	if err != nil {
		return mount{}, err
	}
	best := mount{project: strings.TrimSuffix(r.project, "/")}
	if u, err := url.Parse(r.project); err == nil {
		best.project = strings.TrimSuffix(u.Path, "/")
	}
	var most []int
	for _, m := range candidates(best, paths, tree) {
		if score := m.score(tree, r.tool, sample, paths, hint); slices.Compare(score, most) > 0 {
			best, most = m, score
		}
	}
	return best, nil
}

// compareForSample puts short paths first, which are least likely to be a dependency's.
func compareForSample(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }

// candidates returns the mounts that find at least half as many files as the best one.
func candidates(plain mount, paths []string, tree *repo.Tree) []mount {
	written := map[string]bool{}
	votes := map[mount]int{}
	for _, p := range paths {
		p = plain.relative(p)
		written[p] = true
		for i := range p {
			if p[i] == '/' && fs.ValidPath(p) && tree.File(p[i+1:]) != nil {
				votes[mount{project: plain.project, strip: p[:i+1]}]++
			}
		}
	}
	for _, f := range tree.Files {
		for i := range f.Path {
			if (i == 0 || f.Path[i-1] == '/') && written[f.Path[i:]] {
				votes[mount{project: plain.project, base: f.Path[:i]}]++
			}
		}
	}
	most := slices.Max(slices.AppendSeq([]int{0}, maps.Values(votes)))
	maps.DeleteFunc(votes, func(_ mount, n int) bool { return 2*n < most })
	return slices.SortedFunc(maps.Keys(votes), func(a, b mount) int { return compareForSample(a.strip+" "+a.base, b.strip+" "+b.base) })
}

// score ranks a mount: by documents that fit, files found, and then by what the
// indexer's folder and the hint suggest.
func (m mount) score(tree *repo.Tree, tool *quirks, sample []*scip.Document, paths []string, hint string) []int {
	const fitting, found, suggested, hinted = 0, 1, 2, 3
	score := make([]int, hinted+1)
	fileOf := func(written string) *repo.File {
		if place, inside := m.locate(written); inside {
			return tree.File(place)
		}
		return nil
	}
	for _, d := range sample {
		if file := fileOf(d.RelativePath); file.HasText() {
			if _, fresh := fit(file.Text, d, tool); fresh {
				score[fitting]++
			}
		}
	}
	for _, p := range paths {
		if fileOf(p) != nil {
			score[found]++
		}
	}
	if strings.HasSuffix(m.project+"/", "/"+m.base) {
		score[suggested] = len(m.base)
	}
	if path.Clean(m.base) == hint {
		score[hinted] = 1
	}
	return score
}
