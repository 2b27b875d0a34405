package gitdir

import (
	"os"
	"path/filepath"
	"strings"
)

// Head returns what the files of the working tree at top say is checked out.
// Either result is "" if they do not say.
func Head(top string) (commit, branch string) {
	head, _ := read(filepath.Join(of(top), "HEAD"), 8<<10)
	ref, symbolic := strings.CutPrefix(strings.TrimSpace(string(head)), "ref: ")
	if !symbolic {
		return ref, ""
	}
	branch, ok := strings.CutPrefix(ref, "refs/heads/")
	if !ok || !filepath.IsLocal(branch) || branch == ".invalid" { // the last marks a reftable
		return "", ""
	}
	common := commonOf(top)
	if loose, ok := read(filepath.Join(common, ref), 8<<10); ok {
		return strings.TrimSpace(string(loose)), branch
	}
	packed, _ := read(filepath.Join(common, "packed-refs"), 1<<30)
	for line := range strings.Lines(string(packed)) {
		if id, ok := strings.CutSuffix(strings.TrimSpace(line), " "+ref); ok {
			return id, branch
		}
	}
	return "", branch
}

// Busy reports whether git is changing the working tree that holds dir, or died doing so.
func Busy(dir string) bool {
	top, ok := Top(dir)
	if !ok {
		return false
	}
	_, err := os.Lstat(filepath.Join(of(top), "index.lock"))
	return err == nil
}
