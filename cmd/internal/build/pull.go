package build

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/codegraph/artifact/remote"
	"example.com/codegraph/internal/checkout/config"
	"example.com/codegraph/internal/checkout/others"
	"example.com/codegraph/serve"
)

// Pull is `cg pull`.
type Pull struct {
	Ref    string   `arg:"" optional:"" help:"oci://HOST/NAME[:TAG], FOLDER[:TAG], a file or an HTTPS URL. With no tag, the nearest ancestor commit that has an artifact. Leave it out to pull only other repositories' artifacts."`
	Output string   `short:"o" placeholder:"FILE" help:"Where to write the artifact (default: where cg index would)."`
	Root   string   `placeholder:"DIR" help:"The repository (default: the one around the working folder)."`
	Digest string   `placeholder:"sha256:…" help:"Accept only the graph with this digest."`
	Commit string   `placeholder:"REV" help:"Where the search for an ancestor starts (default: HEAD)."`
	With   []string `placeholder:"ARTIFACT" sep:"none" help:"Also pull this oci:// reference of another repository, beside those that cg.yaml lists. Repeatable."`
	Trust  bool     `help:"Send your logins to the registries that cg.yaml lists, and let it name paths outside the repository."`
	JSON   bool     `help:"Print the result as one JSON object."`
}

// pulled is what `cg pull --json` prints.
type pulled struct {
	*remote.Result
	With []pulledOther `json:"with,omitempty"`
}

// Run gets the repository's artifact if a reference is given, and those of the others. One that fails stops no other.
func (c *Pull) Run(ctx context.Context, k *kong.Context) error {
	root, err := projectRoot(c.Root)
	if err != nil {
		return err
	}
	sources := others.Find(others.Options{Root: root, Flags: c.With, Trust: c.Trust}).Sources
	var all pulled
	switch {
	case c.Ref != "":
		all.Result, err = c.own(ctx, k, root)
	case c.Output+c.Digest+c.Commit != "":
		return fmt.Errorf("%w: -o, --digest and --commit are for the repository's own artifact; give its reference", serve.ErrUsage)
	case len(sources) == 0:
		return fmt.Errorf("%w: nothing to pull; give a reference such as oci://HOST/NAME, or list other repositories under `with` in cg.yaml", serve.ErrUsage)
	}
	all.With = pullOthers(ctx, sources)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if failed := printOthers(k, all.With, c.JSON); failed > 0 && err == nil {
		err = fmt.Errorf("other repositories' artifacts: %d of %d failed", failed, len(sources))
	}
	if c.JSON && (all.Result != nil || len(all.With) > 0) {
		return errors.Join(err, printJSON(k.Stdout, all))
	}
	return err
}

// own gets the artifact of the repository at root.
func (c *Pull) own(ctx context.Context, k *kong.Context, root string) (*remote.Result, error) {
	path, err := config.ArtifactPath(root, c.Output, false)
	if errors.Is(err, config.ErrNeedsTrust) {
		return nil, errors.New("the repository wants its artifact outside itself, so name the file with -o")
	}
	if err != nil {
		return nil, err
	}
	r, err := remote.Pull(ctx, c.Ref, remote.PullOptions{Dir: root, Output: path, Digest: c.Digest, Commit: c.Commit})
	if err != nil {
		return nil, err
	}
	if err := config.PrepareOutput(root, path); err != nil {
		return nil, err
	}
	from := origin(r)
	if r.Behind > 0 {
		from += ", " + count(r.Behind, "commit") + " back"
	}
	text := fmt.Sprintf("Pulled  %s\nWrote   %s (%s)\n", from, shortPath(r.Path), size(r.Size))
	if r.Unchanged {
		text = fmt.Sprintf("Found   %s\nKept    %s, which is up to date\n", from, shortPath(r.Path))
	}
	printResult(k, r, c.JSON, text)
	return r, nil
}

func origin(r *remote.Result) string { return strings.Join(append([]string{r.Remote}, r.Tags...), ":") }
