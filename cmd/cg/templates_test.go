//go:build linux

package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"

	"example.com/codegraph/internal/disk/cachedir"
	"example.com/codegraph/internal/testenv"
)

// A team has a repository of two units and a private registry, for the templates in ci/ to work on.
type team struct {
	*testing.T
	repo, project string // the team's repository, and cg's
	registry      *testenv.Server
	login         string   // a DOCKER_CONFIG, which no template is given unasked
	env           []string // of a CI machine
}

func newTeam(t *testing.T, programs ...string) *team {
	testenv.Need(t, append(programs, "git")...)
	testenv.NeedHost(t, "go")
	t.Parallel()
	m := &team{T: t, repo: t.TempDir(), registry: testenv.PrivateRegistry(t)}
	m.project, _ = filepath.Abs("../..")
	m.registry = m.registry.Behind(t, testenv.GitLab)
	m.login = m.registry.Login(t, testenv.RegistryPassword)

	// Each call of cg has an empty local cache, as on a new runner, but for what `cg pull` got, and leaves the host's toolchain to use.
	cg, _ := exec.LookPath("cg")
	cache, _ := cachedir.Dir()
	script := fmt.Sprintf("#!/bin/sh\nexport CG_CACHE_DIR=$(mktemp -d)\nln -s %q \"$CG_CACHE_DIR/pulled\"\nexec %q \"$@\"\n", t.TempDir(), cg)
	bin := folderOf(t, map[string]string{"cg": script})
	m.check(os.Chmod(filepath.Join(bin, "cg"), 0o755))
	goEnv, _ := exec.Command("go", "env", "GOROOT").Output()
	m.env = []string{
		"PATH=" + bin + ":" + strings.TrimSpace(string(goEnv)) + "/bin:" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "TMPDIR=" + t.TempDir(),
		"CG_TOOLCHAIN_DIR=" + filepath.Join(cache, "toolchains"), "CG_CONTAINER_ENGINE=no-such-engine", "GOTOOLCHAIN=local",
		"ACT_DISABLE_VERSION_CHECK=1", "DOCKER_HOST=unix://" + bin + "/no-such-socket",
	}

	m.run("git", "init", "--quiet", "--initial-branch=main")
	for _, setting := range [][2]string{{"user.name", "CI"}, {"user.email", "ci@example.test"}, {"remote.origin.url", "https://example.test/Team/app.git"}} {
		m.run("git", "config", setting[0], setting[1])
	}
	for _, unit := range []string{"a", "b"} {
		m.write(unit+"/go.mod", "module example.test/"+unit+"\n")
		m.write(unit+"/name.go", "package "+unit+"\n\nfunc Name() int { return 1 }\n\nfunc Greet() int { return Name() }\n")
	}
	return m
}

func (m *team) check(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m *team) write(name, text string) {
	file := filepath.Join(m.repo, name)
	m.check(errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(text), 0o644)))
}

func (m *team) template(name string) []byte {
	data, err := os.ReadFile(filepath.Join(m.project, "ci", name))
	m.check(err)
	return data
}

func (m *team) try(args ...string) (string, error) {
	cmd := exec.CommandContext(m.Context(), "env", args...)
	cmd.Dir, cmd.Env = m.repo, m.env
	out, err := cmd.CombinedOutput()
	if bytes.Contains(out, []byte(testenv.RegistryPassword)) {
		m.Errorf("the password is in\n%s", out)
	}
	return string(out), err
}

// run takes settings and then a command, as env does.
func (m *team) run(args ...string) string {
	m.Helper()
	out, err := m.try(args...)
	if err != nil {
		m.Fatalf("%q: %v\n%s", args, err, out)
	}
	return out
}

func (m *team) commit() string {
	m.run("git", "add", ".")
	m.run("git", "commit", "--quiet", "--message", "Change")
	return strings.TrimSpace(m.run("git", "rev-parse", "HEAD"))
}

func (m *team) wantIn(out string, wanted ...string) {
	m.Helper()
	for _, want := range wanted {
		if !strings.Contains(out, want) {
			m.Errorf("no %q in\n%s", want, out)
		}
	}
}

// wantPublished checks that the log is of a merge of both units, and that a teammate gets precise answers.
func (m *team) wantPublished(log, commit string) {
	m.Helper()
	if n := strings.Count(log, ": cached"); n != 2 {
		m.Errorf("%d units came from the cache:\n%s", n, log)
	}
	graph := filepath.Join(m.TempDir(), "graph.db.zst")
	for _, tag := range []string{commit, "main"} {
		m.run("DOCKER_CONFIG="+m.login, "cg", "pull", "-o", graph, "oci://"+m.registry.Host+"/team/app/graph:"+tag)
	}
	m.wantIn(m.run("cg", "query", "callers", "b/name.go::Name", "--artifact", graph), "Greet", "precise")
}

// propose changes a function on a branch, and another on main. It leaves the checkout at
// their merge, as a service makes it for a pipeline, and returns the branch's commit.
func (m *team) propose() (head string) {
	change := func(unit string) string {
		m.write(unit+"/name.go", "package "+unit+"\n\nfunc Name() int { return 2 }\n\nfunc Greet() int { return Name() }\n")
		return m.commit()
	}
	m.run("git", "switch", "--quiet", "--create", "change")
	head = change("a")
	m.run("git", "switch", "--quiet", "main")
	m.run("git", "update-ref", "refs/remotes/origin/main", change("b"))
	m.run("git", "switch", "--quiet", "--create", "trial")
	m.run("git", "merge", "--quiet", "--no-edit", "change")
	return head
}

// wantReview checks that a review tells of the proposed change alone, and leaves the registry as it was.
func (m *team) wantReview(review func() string) {
	m.Helper()
	before := m.run("find", m.registry.Storage)
	m.wantIn(review(), "1 symbol changed", "a/name.go", "Greet")
	if m.run("find", m.registry.Storage) != before {
		m.Error("a review wrote to the registry")
	}
}

// proposeBreak publishes the graph of a user of the unit a, and then removes what that calls. It returns the commits before and after.
func (m *team) proposeBreak(repository string) (base, head string) {
	user := folderOf(m.T, map[string]string{
		"go.mod":  "module example.test/billing\n\nrequire example.test/a v1.0.0\n",
		"bill.go": "package billing\n\nimport \"example.test/a\"\n\nfunc Total() int { return a.Greet() } // <b>@team</b>\n",
	})
	m.run("cg", "index", user, "--runtime", "none")
	m.run("DOCKER_CONFIG="+m.login, "cg", "push", "--root", user, "oci://"+m.registry.Host+"/"+repository+"/graph:main")
	base = strings.TrimSpace(m.run("git", "rev-parse", "HEAD"))
	m.run("git", "update-ref", "refs/remotes/origin/main", base)
	m.run("git", "switch", "--quiet", "--create", "break")
	m.write("a/name.go", "package a\n\nfunc Name() int { return 2 }\n")
	return base, m.commit()
}

// brokenLine is what the review of that must hold.
const brokenLine = "- `@billing/bill.go:5` `Total [inferred,Greet]` `func Total() int { return a.Greet() } // <b>@team</b>`"

func TestGitHubWorkflows(t *testing.T) {
	m := newTeam(t, "act")
	base := m.commit()
	actions := t.TempDir() // all that a runner needs of this project, with cg on its PATH
	m.check(os.CopyFS(filepath.Join(actions, "ci/action"), os.DirFS(filepath.Join(m.project, "ci/action"))))
	act := func(event, payload, workflow string) []string {
		files := folderOf(t, map[string]string{"event.json": payload, "workflow.yml": workflow})
		return []string{
			"GITHUB_TOKEN=" + testenv.RegistryPassword, "act", event, "--workflows", files + "/workflow.yml", "--eventpath", files + "/event.json",
			"--platform", "ubuntu-24.04=-self-hosted", "--no-cache-server", "--container-daemon-socket", "-", "--action-offline-mode",
			"--local-repository", "your-org/codegraph@main=" + actions, "--env", "GITHUB_REPOSITORY=Team/app",
			"--actor", testenv.RegistryUser, "--secret", "GITHUB_TOKEN", "--var", "CG_REGISTRY=" + m.registry.Host,
		}
	}
	publish := string(m.template("github/publish.yml"))
	m.wantPublished(m.run(act("push", "{}", string(m.template("github/sharded.yml")))...), base)
	m.wantPublished(m.run(act("push", "{}", publish)...), base)
	head := m.propose()
	var overrides []string
	review := func() string {
		event := fmt.Sprintf(`{"pull_request": {"base": {"ref": "main", "sha": %q}, "head": {"sha": %q}}}`, base, head) // whose base lags
		_, summary, _ := strings.Cut(m.run(append(act("pull_request", event, string(m.template("github/review.yml"))), overrides...)...), "Summary - ")
		return summary
	}
	m.wantReview(review)
	overrides = []string{"--var", "CG_REGISTRY="} // as for a pull request from a fork
	// A workflow may check out the branch itself, into which its author has merged main.
	m.run("git", "switch", "--quiet", "change")
	m.run("git", "merge", "--quiet", "--no-edit", "main")
	head = strings.TrimSpace(m.run("git", "rev-parse", "HEAD"))
	m.wantReview(review)

	base, head = m.proposeBreak("your-org/billing")
	event := fmt.Sprintf(`{"pull_request": {"base": {"ref": "main", "sha": %q}, "head": {"sha": %q}}}`, base, head)
	_, summary, _ := strings.Cut(m.run(act("pull_request", event, string(m.template("github/users.yml")))...), "Summary - ")
	m.wantIn(summary, brokenLine)

	recorded := strings.Replace(string(m.template("github/coverage.yml")), "python3 -m pytest --cov=. --cov-context=test --cov-report=", `echo '{"files":{}}' >"$COVERAGE_FILE"`, 1)
	if out, err := m.try(act("push", "{}", recorded)...); err == nil || !strings.Contains(out, "coverage.db as coverage: it records nothing") {
		t.Errorf("the coverage file did not reach cg: %v\n%s", err, out)
	}

	const hostile = `$(echo ran)"; exit 0; "`
	out, err := m.try(act("push", "{}", publish+"          runtime: '"+hostile+"'\n")...)
	if err == nil || !strings.Contains(out, `but got "$(echo ran)`) {
		t.Errorf("an input did not stay text: %v\n%s", err, out)
	}
}

func TestGitLabTemplate(t *testing.T) {
	m := newTeam(t, "gitlab-ci-local", "rsync")
	m.write("ci/cg.yml", string(m.template("gitlab/cg.yml")))
	m.write(".gitignore", ".gitlab-ci-local\n")
	m.write(".gitlab-ci.yml", "include: ci/cg.yml\ncg-shard: {extends: .cg-shard, parallel: 2}\n")
	base := m.commit()
	pipeline := func(variables ...string) string {
		args := []string{"gitlab-ci-local", "--force-shell-executor", "--shell-isolation"}
		for _, variable := range append(variables, "CI_DEFAULT_BRANCH=main", "CI_REGISTRY="+m.registry.Host, "CI_REGISTRY_IMAGE="+m.registry.Host+"/team/app",
			"CI_REGISTRY_USER="+testenv.RegistryUser, "CI_REGISTRY_PASSWORD="+testenv.RegistryPassword) {
			args = append(args, "--variable", variable)
		}
		return m.run(args...)
	}
	m.wantPublished(pipeline(), base)
	m.propose()
	for _, c := range []struct{ branch, kind string }{{"trial", "merged_result"}, {"change", "detached"}} {
		m.run("git", "switch", "--quiet", c.branch)
		m.wantReview(func() string {
			pipeline("CI_PIPELINE_SOURCE=merge_request_event", "CI_MERGE_REQUEST_EVENT_TYPE="+c.kind, "CI_MERGE_REQUEST_DIFF_BASE_SHA="+base)
			defer os.Remove(filepath.Join(m.repo, "cg-review.md"))
			return m.run("cat", "cg-review.md")
		})
	}
	m.write("ci/users.yml", string(m.template("gitlab/users.yml")))
	m.write(".gitlab-ci.yml", "include: [ci/cg.yml, ci/users.yml]\n")
	m.commit()
	base, _ = m.proposeBreak("team/billing")
	pipeline("CI_PIPELINE_SOURCE=merge_request_event", "CI_MERGE_REQUEST_DIFF_BASE_SHA="+base,
		"CG_USERS=oci://"+m.registry.Host+"/team/billing/graph oci://"+m.registry.Host+"/team/missing/graph")
	m.wantIn(m.run("cat", "cg-users.md"), brokenLine, "missing")
}

// With no cluster here, this runs the pods' script as the two jobs would.
func TestKubernetesScript(t *testing.T) {
	m := newTeam(t)
	commit := m.commit()
	settings, completions := map[string]string{}, 0
	for decoder := yaml.NewDecoder(bytes.NewReader(m.template("kubernetes/job.yaml"))); ; {
		var object struct {
			Data map[string]string
			Spec struct{ Completions int }
		}
		err := decoder.Decode(&object)
		if errors.Is(err, io.EOF) {
			break
		}
		m.check(err)
		maps.Copy(settings, object.Data)
		completions += object.Spec.Completions
	}
	pod := func(role string, index int) string {
		return m.run("REPOSITORY="+m.repo, "COMMIT="+commit, "BRANCH="+settings["BRANCH"], "SHARDS="+settings["SHARDS"],
			"REGISTRY="+m.registry.Host+"/team/app", "DOCKER_CONFIG="+m.login, "JOB_COMPLETION_INDEX="+strconv.Itoa(index),
			"sh", "-c", settings["run.sh"], "run.sh", role)
	}
	for index := range completions {
		pod("shard", index)
	}
	m.wantPublished(pod("merge", 0), commit)
}
