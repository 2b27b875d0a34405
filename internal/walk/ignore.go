package walk

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/codegraph/internal/gitdir"
	"example.com/codegraph/internal/text"
)

// rules are the ignore files in force in a folder. What any .cgignore says of a
// path wins over what any .gitignore says.
type rules struct{ cg, git *ignoreFile }

// An ignoreFile holds the patterns of one file; see gitignore(5).
type ignoreFile struct {
	outer    *ignoreFile
	dir      string // its folder, from the root: "" or ending in "/"
	toRoot   string // for a file above the root, the way from its folder to the root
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

func (r rules) judge(path, name string, isDir bool) Reason {
	if p := r.cg.match(path, name, isDir); p != nil {
		if p.negated {
			return admitted
		}
		return excluded
	}
	if p := r.git.match(path, name, isDir); p != nil && !p.negated {
		return GitIgnored
	}
	return admitted
}

// match returns the pattern that decides: the last one of the innermost file.
func (f *ignoreFile) match(path, name string, isDir bool) *pattern {
	for ; f != nil; f = f.outer {
		rel := f.toRoot + path[len(f.dir):]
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
		data, _ = text.Decode(data)
		file := &ignoreFile{outer: *chain, dir: dir}
		for i, line := range strings.Split(string(data), "\n") {
			if p, ok := parsePattern(line); ok {
				file.patterns = append(file.patterns, p)
				if chain == &r.cg {
					file.audited = append(file.audited, auditLine(dir+e.name, i+1, line, p))
				}
			}
		}
		*chain = file
	}
	return r, nil
}

// outerRules returns the rules from above a root that lies inside a working
// tree. If they ignore the root itself, it is no part of that tree, and none apply.
func (w *Walker) outerRules() rules {
	top, ok := gitdir.Top(w.root)
	if !ok || top == w.root {
		return rules{}
	}
	below, _ := filepath.Rel(top, w.root)
	below = filepath.ToSlash(below) + "/"

	var r rules
	dir := ""
	for name := range strings.SplitSeq(strings.TrimSuffix(below, "/"), "/") {
		abs := filepath.Join(top, dir)
		r, _ = r.with(abs, dir, ignoreFilesIn(abs)) // what cannot be read there is not the user's
		if r.judge(dir+name, name, true) != admitted {
			return rules{}
		}
		dir += name + "/"
	}
	for _, f := range []*ignoreFile{r.cg, r.git} {
		for ; f != nil; f = f.outer {
			f.dir, f.toRoot = "", below[len(f.dir):]
		}
	}
	return r
}

// OuterRuleFiles returns the paths above the root, each starting with "../", at
// which an ignore file would apply.
func (w *Walker) OuterRuleFiles() (paths []string) {
	top, ok := gitdir.Top(w.root)
	for dir, up := w.root, "../"; ok && len(dir) > len(top); dir, up = filepath.Dir(dir), up+"../" {
		paths = append(paths, up+".gitignore", up+".cgignore")
	}
	return paths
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
