// Package walk decides which files of a repository are inputs, for the indexer
// and the server alike, and reads them.
//
// In a git checkout it takes the files that git tracks, and of the others the
// source code that git does not ignore. Elsewhere it takes what no .gitignore
// matches. It never runs git, and follows no symbolic link.
//
// It matches ignore rules itself, since one wrong answer can publish a file, and the
// globs of doublestar and go-git differ from git's, as in lacking [[:digit:]].
package walk

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"example.com/codegraph/internal/disk/cachedir"
)

// Options narrow a walk. See [Match] for the form of a glob.
type Options struct {
	Include []string // globs; if there are any, other files are left out, except manifests
	Exclude []string // globs
	Omit    []string // absolute paths of cg's own output
}

// A Walker lists one repository. It keeps no state of the disk, and is safe for
// concurrent use.
type Walker struct {
	// ListTree, if set, returns the files of a tree object in the repository at top.
	// Without it, a folder that a sparse index has in one piece is skipped as one.
	ListTree func(ctx context.Context, top, id string) ([]string, error)
	// IsOutput recognises cg's own output by its first bytes. Reading needs it, and listing does not.
	IsOutput func(start []byte) bool

	root string
	opts Options
	omit []string // relative to the root
}

// New returns a walker of the folder root, which must be absolute.
func New(root string, opts Options) *Walker {
	w := &Walker{root: root, opts: opts}
	omit := slices.Clone(opts.Omit)
	if cache := os.Getenv(cachedir.Env); cache != "" { // CI keeps its caches inside the checkout
		cache, _ = filepath.Abs(cache)
		omit = append(omit, cache)
	}
	for _, path := range omit {
		if rel, err := filepath.Rel(root, path); err == nil && filepath.IsLocal(rel) {
			w.omit = append(w.omit, filepath.ToSlash(rel))
		}
	}
	return w
}

// A Listing is the result of a walk. Paths are relative to the root, with "/",
// and sorted.
type Listing struct {
	Files   []string
	Skipped []Skip
	// Unshared are those of Files that git does not track, and that are no source
	// code but say how to build it. Their text must not be kept.
	Unshared []string
	// Consulted are the folders, ending in "/", and the files that were read.
	// Outside are the absolute paths, in none of those folders, that git's part of the
	// rules depends on. While both stay as they are, so does the listing.
	Consulted, Outside []string
}

// A Skip is a file or folder that was left out, or a rule that was passed over.
type Skip struct {
	Path   string
	Reason Reason
	Err    error         // for Unreadable
	Rule   *MistypedRule // for Mistyped
}

// A Reason says why a path is no input.
type Reason uint8

// The reasons. Paths that are excluded on purpose, or that are never source,
// get no [Skip].
const (
	admitted     Reason = iota
	excluded            // by an ignore file, the options or a built-in rule
	Untracked           // by git, and no source code
	Sparse              // tracked, but absent from a sparse checkout; a folder's path ends in "/"
	Secret              // by its name
	LikelySecret        // by its name, outside git
	Symlink
	Special // a pipe, socket or device
	BadName // not UTF-8
	Unreadable
	Mistyped // not the path, but a rule that was meant for it
)

// An entry is a name in a folder, with the type bits of its mode.
type entry struct {
	name string
	kind fs.FileMode
}

// Walk lists the inputs. It opens only git's files, those that hold ignore rules,
// and untracked ones that may be scripts.
func (w *Walker) Walk(ctx context.Context) (*Listing, error) {
	run := &walkRun{Walker: w, ctx: ctx, spare: make(chan struct{}, maxHelpers)}
	run.globs = auditGlobs(&w.opts)
	outer, err := run.outerRules()
	if err == nil {
		err = run.visit("", outer)
	}
	run.pending.Wait()
	if err != nil {
		return nil, fmt.Errorf("list %s: %w", w.root, err)
	}
	run.Skipped = append(run.Skipped, mistypedSkips(run.missed)...)
	slices.Sort(run.Files)
	slices.Sort(run.Unshared)
	slices.Sort(run.Consulted)
	slices.Sort(run.Outside)
	run.Outside = slices.Compact(run.Outside)
	slices.SortStableFunc(run.Skipped, func(a, b Skip) int { return strings.Compare(a.Path, b.Path) })
	run.Skipped = slices.Compact(run.Skipped)
	return &run.Listing, ctx.Err()
}

// maxHelpers bounds the goroutines that read folders beside the caller's.
const maxHelpers = 4

type walkRun struct {
	*Walker
	ctx     context.Context
	spare   chan struct{}
	pending sync.WaitGroup
	globs   []*auditedRule
	mu      sync.Mutex
	missed  []*auditedRule
	Listing
}

// visit lists the folder dir, which is "" or ends in "/".
func (r *walkRun) visit(dir string, rules rules) error {
	entries, rules, err := r.enter(dir, rules)
	r.consult(dir, entries)
	if err != nil || r.ctx.Err() != nil {
		return err
	}
	if r.skipSparse(dir, entries, rules) {
		rules.onlyTracked = true
	}
	files := make([]string, 0, len(entries))
	for _, e := range entries {
		path := dir + e.name
		reason := r.judge(path, e, rules)
		r.audit(path, e, rules.cg, reason)
		if reason == admitted && !e.kind.IsDir() {
			reason = r.judgeFile(path, e.name, rules)
		}
		switch {
		case reason == excluded:
		case reason != admitted:
			r.skip(Skip{Path: path, Reason: reason})
		case e.kind.IsDir():
			inner := rules
			inner.onlyTracked = rules.gitIgnores(path, e.name, true)
			r.descend(path, inner)
		default:
			files = append(files, path)
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Files = append(r.Files, files...)
	return nil
}

func (r *walkRun) consult(dir string, entries []entry) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Consulted = append(r.Consulted, cmp.Or(dir, "./"))
	for _, e := range entries {
		if e.name == ".gitignore" || isCGIgnore(e.name) {
			r.Consulted = append(r.Consulted, dir+e.name)
		}
	}
}

func (r *walkRun) descend(path string, rules rules) {
	visit := func() {
		if err := r.visit(path+"/", rules); err != nil && !os.IsNotExist(err) {
			r.skip(Skip{Path: path, Reason: Unreadable, Err: err})
		}
	}
	// Handing a folder over costs about as much as reading it, so only the
	// top of the tree is shared out.
	if strings.Count(path, "/") < 3 {
		select {
		case r.spare <- struct{}{}:
			r.pending.Go(func() { visit(); <-r.spare })
			return
		default:
		}
	}
	visit()
}

func (r *walkRun) skip(s Skip) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Skipped = append(r.Skipped, s)
}

func (r *walkRun) note(list *[]string, paths ...string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	*list = append(*list, paths...)
}

func (r *walkRun) dependOn(paths ...string) { r.note(&r.Outside, paths...) }

// enter reads a folder, and adds its ignore files to the rules from above.
// A folder that is no part of the repository comes back empty.
func (r *walkRun) enter(dir string, outer rules) ([]entry, rules, error) {
	abs := r.root + "/" + dir
	entries, err := readDir(abs)
	if err != nil || dir != "" && isForeign(abs, entries) {
		return nil, outer, err
	}
	if dir != "" && slices.ContainsFunc(entries, func(e entry) bool { return e.name == ".git" }) {
		if outer, err = r.cross(abs, dir, outer); err != nil {
			return nil, outer, err
		}
	}
	// Without its rules, a folder's ignored files would get in: hence an error.
	inner, err := outer.with(abs, dir, entries)
	return entries, inner, err
}

func (w *Walker) judge(path string, e entry, rules rules) Reason {
	isDir := e.kind.IsDir()
	switch {
	case isNeverInput(e.name), slices.Contains(w.omit, path), !w.opts.selects(path, e.name, isDir), rules.excludes(path, e.name, isDir):
		return excluded
	case isSecretName(path, e.name, isDir):
		return Secret
	case !utf8.ValidString(e.name):
		return BadName
	case e.kind&fs.ModeSymlink != 0:
		return Symlink
	case !isDir && !e.kind.IsRegular():
		return Special
	}
	return admitted
}

func readDir(dir string) ([]entry, error) {
	list, err := os.ReadDir(dir)
	entries := make([]entry, len(list))
	for i, e := range list {
		entries[i] = entry{e.Name(), e.Type()}
	}
	return entries, err
}
