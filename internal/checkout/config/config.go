// Package config reads a repository's cg.yaml, cg.yml or cg.json, which
// docs/configuration.md describes. The file comes with the repository, so
// nothing in it is trusted.
package config

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/codegraph/internal/checkout/walk"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/text"
)

// Defaults.
const (
	DefaultMaxFileSize = 2 << 20
	DefaultTimeout     = 30 * time.Minute
)

// Names are those that the file may have.
var Names = []string{"cg.yaml", "cg.yml", "cg.json"}

// maxSize bounds the file itself.
const maxSize = 1 << 20

// ErrNeedsTrust marks a setting that reaches outside the repository.
var ErrNeedsTrust = errors.New("it needs --trust")

// A Config holds the settings, with defaults filled in.
type Config struct {
	File             string            // the name that it was read from; "" if there is none
	Sum              [sha256.Size]byte // of what a graph depends on in that file, which git may ignore
	Include, Exclude []string
	Output           string // as written; see [Config.OutputPath]
	MaxFileSize      int64
	OS, Arch         string // "" unless a platform is set
	Defaults         UnitSettings
	Units            []UnitRule
	Indexers         []Indexer
	Boundaries       []graph.Boundary
	With             []Other
}

// UnitSettings are the choices that can differ between units.
type UnitSettings struct {
	Tags    []string
	Fetch   *bool // nil for what suits the language
	Timeout time.Duration
	Skip    *bool
	// Official has names of [OfficialCommands], or [DefaultIndexer].
	Official []string
}

// A UnitRule overrides the settings that it sets, for the units that it matches.
type UnitRule struct {
	Root     string // a doublestar glob; "" matches all
	Language string // "" matches all
	Line     int
	UnitSettings
}

// Load reads the configuration in root. None is needed.
func Load(root string) (*Config, error) {
	c := &Config{MaxFileSize: DefaultMaxFileSize, Defaults: UnitSettings{Timeout: DefaultTimeout}}
	data, err := c.read(root)
	if err == nil && c.File != "" {
		err = c.parse(data)
	}
	if err != nil {
		return nil, err
	}
	return c, nil
}

// read finds the file, if there is one, and returns its clean text.
func (c *Config) read(root string) ([]byte, error) {
	entries, err := os.ReadDir(root)
	if err != nil {
		return nil, err
	}
	for _, e := range entries {
		if slices.Contains(Names, strings.ToLower(e.Name())) {
			if c.File != "" {
				return nil, fmt.Errorf("both %s and %s exist; keep one", c.File, e.Name())
			}
			c.File = e.Name()
		}
	}
	if c.File == "" {
		return nil, nil
	}
	// An error quotes keys, which must not be those of a file elsewhere.
	path := filepath.Join(root, c.File)
	stat, err := os.Stat(path)
	if err != nil || !stat.Mode().IsRegular() || !Inside(root, path) {
		return nil, fmt.Errorf("%s is not a file inside the repository; replace or remove it", c.File)
	}
	if stat.Size() > maxSize {
		return nil, fmt.Errorf("%s has %d bytes, and may have %d; put long lists of paths in .cgignore", c.File, stat.Size(), maxSize)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	clean, isText := text.Decode(data)
	if !isText {
		return nil, fmt.Errorf("%s is not a text file", c.File)
	}
	return clean, nil
}

// Walker returns a walker of root that follows the configuration, and leaves out
// the configured output and any other absolute paths given.
func (c *Config) Walker(root string, omit ...string) *walk.Walker {
	if c.Output != "" {
		omit = append([]string{c.outputIn(root)}, omit...)
	}
	return walk.New(root, walk.Options{Include: c.Include, Exclude: c.Exclude, Omit: omit})
}

// OutputPath returns the configured output as an absolute path, or "" if there is none.
func (c *Config) OutputPath(root string, trust bool) (string, error) {
	if c.Output == "" {
		return "", nil
	}
	path := c.outputIn(root)
	if trust {
		return path, nil
	}
	if !Inside(root, path) {
		return "", fmt.Errorf("%s: output %q lies outside the repository, so %w", c.File, c.Output, ErrNeedsTrust)
	}
	if !strings.HasSuffix(path, ".zst") {
		return "", fmt.Errorf("%s: output %q does not end in .zst and could replace another file, so %w", c.File, c.Output, ErrNeedsTrust)
	}
	return path, nil
}

func (c *Config) outputIn(root string) string {
	if filepath.IsAbs(c.Output) {
		return filepath.Clean(c.Output)
	}
	return filepath.Join(root, c.Output)
}

// Inside reports whether path, which need not exist yet, lies under root once
// symbolic links are followed.
func Inside(root, path string) bool {
	root, err := filepath.EvalSymlinks(root)
	if err != nil {
		return false
	}
	for {
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) || path == filepath.Dir(path) {
			break
		}
		path = filepath.Dir(path)
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return false
	}
	rel, err := filepath.Rel(root, path)
	return err == nil && filepath.IsLocal(rel)
}
