package build

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/codegraph/artifact"
	"example.com/codegraph/artifact/remote"
	"example.com/codegraph/cmd/internal/cli"
	"example.com/codegraph/indexer"
	"example.com/codegraph/internal/checkout/config"
	"example.com/codegraph/internal/checkout/gitdir"
)

// Push is `cg push`.
type Push struct {
	Ref      string `arg:"" help:"oci://HOST/NAME[:TAG], or FOLDER[:TAG]. With no tag, the commit and the branch are the tags."`
	Artifact string `placeholder:"FILE" help:"The artifact (default: the one that queries use)."`
	Root     string `placeholder:"DIR" help:"The repository (default: the one around the working folder)."`
	Commit   string `placeholder:"REV" help:"The commit that was indexed (default: HEAD)."`
	Branch   string `placeholder:"NAME" help:"The branch to tag (default: the one checked out, or the CI job's)."`
	Force    bool   `help:"Publish it even if it holds anything but the commit: edits, untracked files or a moved submodule."`
	JSON     bool   `help:"Print the result as one JSON object."`
}

// Run publishes the artifact.
func (c *Push) Run(ctx context.Context, k *kong.Context) error {
	root, err := projectRoot(c.Root)
	if err != nil {
		return err
	}
	path := c.Artifact
	if path == "" {
		path, err = config.ArtifactPath(root, "", false)
		if err != nil || !exists(path) || !config.Inside(root, path) || os.Getenv("CG_ARTIFACT") != "" {
			if path, err = artifact.Find(root); err != nil {
				return err
			}
		}
	}
	r, err := remote.Push(ctx, c.Ref, remote.PushOptions{Dir: root, Artifact: path, Commit: c.Commit, Branch: c.Branch, Force: c.Force})
	if err != nil {
		return err
	}
	printResult(k, r, c.JSON, fmt.Sprintf("Pushed  %s (%s) to %s\nTags    %s\n", shortPath(r.Path), size(r.Size), r.Remote, strings.Join(r.Tags, " ")))
	if c.JSON {
		return printJSON(k.Stdout, r)
	}
	return nil
}

// printResult gives the warnings, and the text unless JSON is to follow.
func printResult(k *kong.Context, r *remote.Result, asJSON bool, text string) {
	for _, message := range r.Warnings {
		fmt.Fprint(k.Stderr, warningText(indexer.Warning{Message: message}))
	}
	if !asJSON {
		fmt.Fprintf(k.Stdout, "%sDigest  %s\n", cli.Printable(text), r.Digest)
	}
}

// projectRoot returns dir if it is given. Else, within a checkout, it is the
// nearest folder that was indexed or configured, or the top.
func projectRoot(dir string) (string, error) {
	root, err := filepath.Abs(dir)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err != nil || dir != "" {
		return root, err
	}
	return projectAround(root), nil
}

func projectAround(root string) string {
	top, inCheckout := gitdir.Top(root)
	if !inCheckout {
		return root
	}
	for ; root != top; root = filepath.Dir(root) {
		for _, name := range append([]string{artifact.Dir}, config.Names...) {
			if exists(filepath.Join(root, name)) {
				return root
			}
		}
	}
	return top
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
