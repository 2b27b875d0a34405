package githook

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"example.com/codegraph/internal/disk/safefile"
)

// block goes right after a hook's first line, where no exit or exec can skip it.
// It leaves the arguments, the input and the variables as they were.
const block = `# >>> cg: reindex in the background; "cg hook uninstall" removes these lines
sh -c 'f="$(git rev-parse --git-common-dir)/` + scriptName + `"; [ ! -f "$f" ] || . "$f"' </dev/null || :
# <<< cg
`

// wrapper is the rest of a hook that cg made. It hands over to the one that was
// there, by way of a link with the hook's own name, which many hooks look at.
const wrapper = `#!/bin/sh
# Made by cg. The hook that was here before, if any, runs last.
for hook in "${0%/*}/` + links + `/${0##*/}" "$0` + keptSuffix + `"; do
	if [ -x "$hook" ]; then exec "$hook" "$@"; fi
done
`

const (
	keptSuffix = ".before-cg"
	links      = "before-cg"
)

// A file is the path of one hook.
type file string

func (f file) kept() string { return string(f) + keptSuffix }
func (f file) link() string {
	return filepath.Join(filepath.Dir(string(f)), links, filepath.Base(string(f)))
}

// read gives no text for a link, whose target is someone else's.
func (f file) read() (text string, mode fs.FileMode, err error) {
	stat, err := os.Lstat(string(f))
	if err != nil {
		return "", 0, err
	}
	if !stat.Mode().IsRegular() {
		return "", stat.Mode(), nil
	}
	data, err := os.ReadFile(string(f))
	return string(data), stat.Mode(), err
}

func (f file) install() error {
	text, mode, err := f.read()
	enabled := mode&0o100 != 0 || runtime.GOOS == "windows"
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return f.wrap()
	case err != nil, strings.Contains(text, block):
		return err
	case enabled && isShellScript(text):
		return safefile.Rewrite(string(f), []byte(withBlock(text)))
	case exists(f.kept()):
		return fmt.Errorf("%s has replaced cg's hook, and the one before it is still in %s; remove one of the two", f, f.kept())
	}
	if err := os.Rename(string(f), f.kept()); err != nil {
		return err
	}
	if os.MkdirAll(filepath.Dir(f.link()), 0o777) == nil {
		_ = os.Symlink(filepath.Join("..", filepath.Base(f.kept())), f.link()) // the wrapper can do without
	}
	if err := f.wrap(); err != nil {
		return errors.Join(err, f.restore())
	}
	return nil
}

func (f file) uninstall() (changed bool, _ error) {
	text, _, err := f.read()
	rest := strings.Replace(text, block, "", 1)
	switch {
	case errors.Is(err, fs.ErrNotExist) && exists(f.kept()), rest == wrapper:
		return true, f.restore()
	case rest != text:
		return true, safefile.Rewrite(string(f), []byte(rest))
	case errors.Is(err, fs.ErrPermission):
		return false, err
	}
	return false, nil
}

// restore replaces the wrapper with what it kept, which may be nothing.
func (f file) restore() error {
	os.Remove(f.link())
	os.Remove(filepath.Dir(f.link())) // once it is empty
	if exists(f.kept()) {
		return os.Rename(f.kept(), string(f))
	}
	return os.Remove(string(f))
}

func (f file) wrap() error { return safefile.Write(string(f), 0o777, []byte(withBlock(wrapper))) }

func withBlock(script string) string {
	first, rest, _ := strings.Cut(script, "\n")
	return first + "\n" + block + rest
}

func isShellScript(text string) bool {
	first, _, whole := strings.Cut(text, "\n")
	line, ok := strings.CutPrefix(first, "#!")
	words := strings.Fields(line)
	if len(words) > 1 && path.Base(words[0]) == "env" {
		words = words[1:]
	}
	return ok && whole && len(words) > 0 && !strings.ContainsAny(text, "\r\x00") &&
		slices.Contains([]string{"sh", "bash", "dash", "ksh", "zsh"}, path.Base(words[0]))
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}
