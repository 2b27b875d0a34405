package walk

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/codegraph/internal/checkout/gitdir"
	"example.com/codegraph/internal/text"
)

// rules are what is in force in a folder. What any .cgignore says of a path wins
// over what any .gitignore says, but not over the user's own excludes.
type rules struct {
	cg, git  *ignoreFile
	checkout *checkout // nil outside git
	// onlyTracked holds in a folder that git ignores, or whose rules are not known.
	onlyTracked bool
}

// An origin is a folder that paths are counted from, in place of the root.
type origin struct {
	dir    string // the folder, from the root: "" or ending in "/"
	toRoot string // for one above the root, the way from it to the root
}

func (o origin) rel(path string) string { return o.toRoot + path[len(o.dir):] }

// An ignoreFile holds the patterns of one file; see gitignore(5).
type ignoreFile struct {
	origin
	outer    *ignoreFile
	folded   bool // letter case does not count, and the patterns are in lower case
	patterns []pattern
	audited  []*auditedRule // for a .cgignore
}

type pattern struct {
	glob           string
	prefix, suffix string // plain text that every match starts and ends with
	negated        bool
	dirOnly        bool
	anchored       bool // it is matched against the path, not the name
}

// excludes reports whether the rules keep a path out.
func (r rules) excludes(path, name string, isDir bool) bool {
	if p := r.cg.match(path, name, isDir); p != nil && !p.negated {
		return true
	}
	return r.gitIgnores(path, name, isDir) && !r.checkout.tracks(path, isDir)
}

// gitIgnores reports whether a path is left out unless git tracks it.
func (r rules) gitIgnores(path, name string, isDir bool) bool {
	if r.onlyTracked {
		return true
	}
	if p := r.git.match(path, name, isDir); p != nil {
		if p.negated {
			return false
		}
		if back := r.cg.match(path, name, isDir); back == nil || !back.negated {
			return true
		}
	}
	if r.checkout == nil {
		return false
	}
	p := r.checkout.private.match(path, name, isDir)
	return p != nil && !p.negated
}

// match returns the pattern that decides: the last one of the innermost file.
func (f *ignoreFile) match(path, name string, isDir bool) *pattern {
	for ; f != nil; f = f.outer {
		rel, name := f.rel(path), name
		if f.folded {
			rel, name = strings.ToLower(rel), strings.ToLower(name)
		}
		for i := len(f.patterns) - 1; i >= 0; i-- {
			if p := &f.patterns[i]; p.matches(rel, name, isDir) {
				return p
			}
		}
	}
	return nil
}

// matches takes a path from the folder of the pattern's file.
func (p *pattern) matches(rel, name string, isDir bool) bool {
	subject := name
	if p.anchored {
		subject = rel
	}
	return (isDir || !p.dirOnly) && strings.HasPrefix(subject, p.prefix) && strings.HasSuffix(subject, p.suffix) &&
		wildmatch(p.glob, 0, subject) == matched
}

func isCGIgnore(name string) bool { return strings.EqualFold(name, ".cgignore") }

// with adds the ignore files among the entries of the folder abs.
func (r rules) with(abs, dir string, entries []entry) (rules, error) {
	for _, e := range entries {
		var chain **ignoreFile
		switch {
		case !e.kind.IsRegular(): // git follows no link to an ignore file either
			continue
		case e.name == ".gitignore":
			chain = &r.git
		case isCGIgnore(e.name):
			chain = &r.cg
		default:
			continue
		}
		data, err := readRules(filepath.Join(abs, e.name))
		if err != nil {
			return r, err
		}
		if chain == &r.cg && isMisencoded(data) {
			return r, fmt.Errorf("%s is not UTF-8, so its rules would miss their files; save it as UTF-8", dir+e.name)
		}
		*chain = &ignoreFile{outer: *chain, origin: origin{dir: dir}}
		if chain == &r.cg {
			r.cg.parse(data, dir+e.name)
		} else {
			r.git.folded = r.checkout != nil && r.checkout.IgnoreCase
			r.git.parse(data, "")
		}
	}
	return r, nil
}

// isMisencoded reports whether a file is not text, or has a stray byte outside its comments.
func isMisencoded(data []byte) bool {
	clean, isText := text.Decode(data)
	return !isText || slices.ContainsFunc(strings.Split(string(clean), "\n"), func(line string) bool {
		return !strings.HasPrefix(line, "#") && strings.ContainsRune(line, utf8.RuneError)
	})
}

// parse adds the patterns in data. If the file is named, their typos are looked for.
func (f *ignoreFile) parse(data []byte, auditAs string) {
	data, _ = text.Decode(data)
	if f.folded {
		data = bytes.ToLower(data)
	}
	for i, line := range strings.Split(string(data), "\n") {
		if p, ok := parsePattern(line); ok {
			f.patterns = append(f.patterns, p)
			if auditAs != "" {
				f.audited = append(f.audited, auditLine(auditAs, i+1, line, p))
			}
		}
	}
}

// outerRules returns what is in force at the root before its own files are read.
func (r *walkRun) outerRules() (rules, error) {
	top, ok := gitdir.Top(r.root)
	if !ok {
		return rules{}, nil
	}
	c, err := r.openCheckout(top, origin{})
	if err != nil {
		return rules{}, err
	}
	return r.rulesAbove(c), nil
}

// rulesAbove adds the ignore files between the top of the working tree and the root.
// If they ignore the root itself, it is no part of that tree, and none apply.
func (r *walkRun) rulesAbove(c *checkout) rules {
	above := rules{checkout: c}
	top, ok := gitdir.Top(r.root)
	if !ok || top == r.root {
		return above
	}
	below, _ := filepath.Rel(top, r.root)
	below = filepath.ToSlash(below) + "/"

	dir := ""
	for name := range strings.SplitSeq(strings.TrimSuffix(below, "/"), "/") {
		abs := filepath.Join(top, dir)
		r.dependOn(filepath.Join(abs, ".gitignore"), filepath.Join(abs, ".cgignore"))
		above, _ = above.with(abs, dir, ignoreFilesIn(abs)) // what cannot be read there is not the user's
		if p := above.cg.match(dir+name, name, true); p != nil && !p.negated {
			above.cg = nil // the user has asked for this folder all the same
		}
		if above.excludes(dir+name, name, true) {
			return rules{}
		}
		above.onlyTracked = above.gitIgnores(dir+name, name, true)
		dir += name + "/"
	}
	chains := []*ignoreFile{above.cg, above.git}
	if c != nil {
		c.toRoot, chains = below, append(chains, c.private)
	}
	for _, f := range chains {
		for ; f != nil; f = f.outer {
			f.origin = origin{toRoot: below[len(f.dir):]}
		}
	}
	return above
}

func ignoreFilesIn(dir string) []entry {
	var entries []entry
	for _, name := range []string{".gitignore", ".cgignore"} {
		if stat, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			entries = append(entries, entry{name, stat.Mode() & fs.ModeType})
		}
	}
	return entries
}

// parsePattern is false for a blank line or a comment.
func parsePattern(line string) (p pattern, ok bool) {
	line = trimTrailingSpaces(strings.TrimSuffix(line, "\r"))
	if line == "" || line[0] == '#' {
		return p, false
	}
	line, p.negated = strings.CutPrefix(line, "!")
	line, p.dirOnly = strings.CutSuffix(line, "/")
	p.anchored = strings.Contains(line, "/")
	p.glob = strings.TrimPrefix(line, "/")
	p.prefix = p.glob
	if i := strings.IndexAny(p.glob, `*?[\`); i >= 0 {
		p.prefix, p.suffix = p.glob[:i], p.glob[strings.LastIndexAny(p.glob, `*?[]\/`)+1:]
	}
	return p, true
}

// trimTrailingSpaces keeps a space that a backslash quotes.
func trimTrailingSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	if backslashes%2 == 1 && len(trimmed) < len(line) {
		return trimmed + " "
	}
	return trimmed
}

// maxRules bounds an ignore file, each line of which is tried on every path.
const maxRules = 2 << 20

func readRules(path string) ([]byte, error) {
	if stat, err := os.Stat(path); err == nil && stat.Size() > maxRules {
		return nil, fmt.Errorf("%s has %d bytes, and may have %d; use globs in place of long lists", path, stat.Size(), maxRules)
	}
	return os.ReadFile(path)
}
