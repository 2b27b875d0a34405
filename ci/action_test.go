//go:build unix

package ci_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/codegraph/internal/testenv"
)

// listChanged stands in for cg, and reviews a diff by naming its files.
const listChanged = `#!/bin/sh
[ "$1" != query ] || sed -n 's|^+++ b/||p' "$6"
`

func TestAReviewHoldsThePullRequestAlone(t *testing.T) {
	testenv.Need(t, "git", "bash")
	action, _ := filepath.Abs("action/run")
	origin, bin := t.TempDir(), t.TempDir()
	if err := os.WriteFile(filepath.Join(bin, "cg"), []byte(listChanged), 0o755); err != nil {
		t.Fatal(err)
	}
	// The event names "start" and "proposed". Since then main has moved, and the author has merged it.
	run(t, origin, "sh", "-ec", `git init -q -b main; git config user.name CI; git config user.email ci@example.test
		commit() { echo text >$1; git add $1; git commit -qm $1; git branch $1; }
		commit start; git switch -q --detach; commit proposed; git switch -q main; commit other
		git switch -qc trial; git merge -q --no-edit proposed
		git switch -qc pushed proposed; git merge -q --no-edit main`)
	commit := func(name string) string { return strings.TrimSpace(run(t, origin, "git", "rev-parse", name)) }
	for _, c := range []struct{ event, subject, checkout, depth, want string }{
		{"pull_request", "trial", "trial", "2", "proposed\n"},
		{"pull_request", "trial", "trial", "1", "::error::review needs"},
		{"pull_request", "trial", "proposed", "9", "proposed\n"},
		{"pull_request", "trial", "pushed", "9", "proposed\n"},
		{"pull_request_target", "main", "trial", "2", "proposed\n"},
		{"pull_request_target", "main", "main", "9", "::error::On pull_request_target"},
	} {
		clone, temp := t.TempDir(), t.TempDir()
		run(t, clone, "git", "clone", "-q", "--no-single-branch", "--depth", c.depth, "--branch", c.checkout, "file://"+origin, ".")
		cmd := exec.CommandContext(t.Context(), action)
		cmd.Dir, cmd.Env = clone, []string{
			"PATH=" + bin + ":" + os.Getenv("PATH"), "RUNNER_TEMP=" + temp, "GITHUB_OUTPUT=" + temp + "/output", "GITHUB_STEP_SUMMARY=" + temp + "/summary",
			"GITHUB_WORKSPACE=" + clone, "GITHUB_EVENT_NAME=" + c.event, "GITHUB_SHA=" + commit(c.subject), "GITHUB_BASE_REF=main",
			"EVENT_BASE=" + commit("start"), "EVENT_HEAD=" + commit("proposed"), "INPUT_COMMAND=review", "INPUT_STRICT=false",
		}
		for _, name := range strings.Fields("BASE REGISTRY PASSWORD RUNTIME FETCH_ENV FETCH_SECRET COVERAGE USERS") {
			cmd.Env = append(cmd.Env, "INPUT_"+name+"=")
		}
		out, err := cmd.Output()
		if !strings.HasPrefix(string(out), c.want) || (err != nil) != strings.HasPrefix(c.want, "::error") {
			t.Errorf("%+v: got %q, %v", c, out, err)
		}
	}
}
