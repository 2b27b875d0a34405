// Package git asks git about a checkout's commits.
//
// It runs only plumbing that reads objects, never what looks at the working
// tree, and it forbids every transport. So nothing that the repository's
// configuration names is run: no filter, monitor, pager, hook or remote helper.
// Git itself is never taken from inside the checkout.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"example.com/codegraph/internal/external/provision"
)

// A Dir is a folder in a checkout.
type Dir string

func (d Dir) command(ctx context.Context, args ...string) *exec.Cmd {
	path := provision.UserPath(string(d))
	program, missing := path.Find("git")
	cmd := exec.CommandContext(ctx, program, append([]string{"--no-pager", "-c", "core.fsmonitor=false"}, args...)...)
	cmd.Dir, cmd.Err = string(d), missing
	// A partial clone would fetch a missing object, by the configuration's commands.
	cmd.Env = append(os.Environ(), path.Env(), "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_OPTIONAL_LOCKS=0", "GIT_NO_REPLACE_OBJECTS=1")
	return cmd
}

func (d Dir) output(ctx context.Context, args ...string) (string, error) {
	return d.filter(ctx, "", args...)
}

// filter is [Dir.output] for a command that reads its input.
func (d Dir) filter(ctx context.Context, input string, args ...string) (string, error) {
	cmd := d.command(ctx, args...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		first, _, _ := bytes.Cut(exit.Stderr, []byte("\n"))
		err = fmt.Errorf("git %s: %s", args[0], first)
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// Path returns what `git rev-parse` prints for options that name a path, such
// as --git-common-dir. A relative one starts at d.
func (d Dir) Path(ctx context.Context, options ...string) (string, error) {
	return d.output(ctx, append([]string{"rev-parse"}, options...)...)
}

// Branch returns the branch that a symbolic ref such as HEAD points to, or "".
func (d Dir) Branch(ctx context.Context, ref string) string {
	target, _ := d.output(ctx, "symbolic-ref", "--quiet", ref)
	return strings.TrimPrefix(strings.TrimPrefix(target, "refs/heads/"), "refs/remotes/origin/")
}

// A Commit is one that the clone holds.
type Commit struct {
	ID      string
	Time    int64 // when it was committed, in Unix seconds
	Parents []string
}

// History returns up to limit commits from rev backward: the latest first, but
// none before its children.
func (d Dir) History(ctx context.Context, rev string, limit int) ([]Commit, error) {
	// With --date-order git would read the whole history before it printed a line.
	out, err := d.output(ctx, "rev-list", "--timestamp", "--parents", "--max-count="+strconv.Itoa(limit), "--end-of-options", rev, "--")
	if err != nil {
		return nil, err
	}
	var commits []Commit
	for line := range strings.Lines(out) {
		if fields := strings.Fields(line); len(fields) >= 2 {
			time, _ := strconv.ParseInt(fields[0], 10, 64)
			commits = append(commits, Commit{fields[1], time, fields[2:]})
		}
	}
	if len(commits) == 0 {
		return nil, fmt.Errorf("%q names no commit", rev)
	}
	return childrenFirst(commits), nil
}

func childrenFirst(commits []Commit) (sorted []Commit) {
	children := map[string][]Commit{}
	for _, c := range commits {
		for _, parent := range c.Parents {
			children[parent] = append(children[parent], c)
		}
	}
	done := map[string]bool{}
	var add func([]Commit)
	add = func(commits []Commit) {
		for _, c := range commits {
			if !done[c.ID] {
				done[c.ID] = true
				add(children[c.ID])
				sorted = append(sorted, c)
			}
		}
	}
	add(commits)
	return sorted
}

// CutOff returns the parents that a shallow clone lacks, of the commits given.
// Their children still name them.
func (d Dir) CutOff(ctx context.Context, history []Commit) ([]string, error) {
	var ends, parents []string
	for _, c := range history {
		if len(c.Parents) == 0 {
			ends = append(ends, c.ID)
		}
	}
	err := d.Objects(ctx, ends, func(_ int, commit []byte) {
		header, _, _ := bytes.Cut(commit, []byte("\n\n"))
		for line := range strings.Lines(string(header)) {
			if id, ok := strings.CutPrefix(strings.TrimSpace(line), "parent "); ok && !slices.Contains(parents, id) {
				parents = append(parents, id)
			}
		}
	})
	return parents, err
}

// IsID reports whether s is a commit's full id, in SHA-1 or SHA-256.
func IsID(s string) bool {
	return (len(s) == 40 || len(s) == 64) && strings.Trim(s, "0123456789abcdef") == ""
}
