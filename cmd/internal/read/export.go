package read

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/codegraph/artifact"
	"example.com/codegraph/internal/disk/safefile"
	"example.com/codegraph/serve"
)

// Export is the command "export".
type Export struct {
	Target   string `arg:"" optional:"" help:"Only what lies around this symbol or file."`
	Depth    uint   `default:"1" help:"How many steps around the target."`
	Format   string `short:"f" placeholder:"FORMAT" help:"html, json, graphml, dot, mermaid or sqlite (default: by the output's extension; html if it has none)."`
	Output   string `short:"o" placeholder:"FILE" help:"Where to write; - for standard output (default: graph.html or graph.sqlite, in .cg if that is here; standard output for the others)."`
	Base     string `placeholder:"FILE" help:"For html, an artifact to compare with."`
	Artifact string `placeholder:"FILE" help:"The artifact (default: the one that a query would use)."`
	Others
}

var formatsByExtension = map[string]string{
	"": "html", ".html": "html", ".htm": "html",
	".json": "json", ".graphml": "graphml", ".dot": "dot", ".gv": "dot", ".mmd": "mermaid", ".mermaid": "mermaid",
	".db": "sqlite", ".sqlite": "sqlite", ".sqlite3": "sqlite",
}

// settle chooses the format and the output, and refuses one that would replace something else.
func (c *Export) settle() (format string, err error) {
	extension := strings.ToLower(filepath.Ext(c.Output))
	format = cmp.Or(strings.ToLower(c.Format), formatsByExtension[extension])
	stat, err := os.Lstat(c.Output)
	switch {
	case err == nil && !stat.Mode().IsRegular():
		return "", fmt.Errorf("%w: %s is not a regular file; name one, or - for standard output", serve.ErrUsage, c.Output)
	case extension == ".zst":
		return "", fmt.Errorf("%w: %s is named like an artifact; choose another name", serve.ErrUsage, c.Output)
	case format == "":
		return "", fmt.Errorf("%w: no format has the extension %s; give --format", serve.ErrUsage, extension)
	case c.Base != "" && format != "html":
		return "", fmt.Errorf("%w: --base is only for html", serve.ErrUsage)
	case c.With != nil && format != "html":
		return "", fmt.Errorf("%w: --with is only for html", serve.ErrUsage)
	case c.Output == "" && (format == "html" || format == "sqlite"):
		c.Output = "graph." + format
		if stat, err := os.Lstat(artifact.Dir); err == nil && stat.IsDir() { // which git ignores
			c.Output = filepath.Join(artifact.Dir, c.Output)
		}
	}
	if c.Output != "" && c.Output != "-" && holdsOther(c.Output) {
		return "", fmt.Errorf("%w: %s exists and is no export; choose another name with -o, or remove it", serve.ErrUsage, c.Output)
	}
	return format, nil
}

// holdsOther reports whether replacing the file would lose anything but an export.
func holdsOther(path string) bool {
	stat, err := os.Lstat(path)
	if err != nil || !stat.Mode().IsRegular() { // writing says what is wrong, or replaces only a link
		return err == nil && stat.Mode()&os.ModeSymlink == 0
	}
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, 256))
	return err != nil || len(start) > 0 && !artifact.IsExport(start)
}

// Run writes the export.
func (c *Export) Run(ctx context.Context, k *kong.Context) error {
	extension := strings.ToLower(filepath.Ext(c.Target))
	mayBeOutput := c.Output == "" && extension != "" && formatsByExtension[extension] != ""
	err := c.write(ctx, k)
	if mayBeOutput && errors.Is(err, serve.ErrNotFound) {
		return fmt.Errorf("%w\nTo write to that file, give -o %s", err, c.Target)
	}
	return err
}

// write gives a file its name only once it is whole.
func (c *Export) write(ctx context.Context, k *kong.Context) error {
	format, err := c.settle()
	if err != nil {
		return err
	}
	server := serve.Open(serve.Options{Artifact: c.Artifact, With: c.With, Trust: c.Trust, Stderr: k.Stderr})
	defer server.Close()
	options := serve.ExportOptions{Format: format, Target: c.Target, Depth: int(c.Depth), Base: c.Base}
	if c.Output == "" || c.Output == "-" {
		return server.Export(ctx, k.Stdout, options)
	}
	if err := safefile.Replace(c.Output, 0o666, func(file *os.File) error { return server.Export(ctx, file, options) }); err != nil {
		return err
	}
	_, err = fmt.Fprintln(k.Stderr, "Wrote", c.Output)
	return err
}
