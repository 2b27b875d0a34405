package locks

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var linux = Target{"linux", "amd64"}

func describe(pins []Pin) string {
	var all []string
	for _, p := range pins {
		all = append(all, fmt.Sprintf("%s=%s%v", p.Name, p.Version, p.Hashes))
	}
	return strings.Join(all, " ")
}

// Each has a package in two versions, one from git and one of the repository's own.
func TestEachFormatGivesTheSamePins(t *testing.T) {
	for file, text := range map[string]string{
		"uv.lock": `version = 1
package = [
  { name = "app", source = { editable = "." } },
  { name = "my-kit", version = "1.0", source = { registry = "r" }, resolution-markers = ["python_full_version < '3.10'"] },
  { name = "my-kit", version = "2.0", source = { registry = "r" }, resolution-markers = ["python_full_version == '3.10.*'", "python_full_version == '3.11.*'"], sdist = { hash = "sha256:b" }, wheels = [{ hash = "sha256:a" }] },
  { name = "tool", version = "3", source = { git = "g" } }]`,
		"poetry.lock": `metadata = { lock-version = "2.1" }
package = [
  { name = "app", version = "1", source = { type = "directory" } },
  { name = "My.Kit", version = "1.0", markers = { main = 'sys_platform == "win32"' } },
  { name = "My.Kit", version = "2.0", markers = 'sys_platform != "win32"', files = [{ hash = "sha256:a" }, { hash = "sha256:b" }] },
  { name = "tool", version = "3", source = { type = "git" } }]`,
		"old/poetry.lock": `metadata = { lock-version = "1.1", files = { My_Kit = [{ hash = "sha256:a" }, { hash = "sha256:b" }] } }
package = [{ name = "My_Kit", version = "2.0" }, { name = "tool", version = "3", source = { type = "git" } }]`,
		"pdm.lock": `metadata = { lock_version = "4.5.0" }
package = [{ name = "app", path = "." }, { name = "my-kit", version = "2.0", files = [{ hash = "sha256:a" }, { hash = "sha256:b" }] }, { name = "tool", version = "3", git = "g" }]`,
		"pylock.dev.toml": `lock-version = "1.0"
packages = [
  { name = "app", directory = { path = "." } },
  { name = "my-kit", version = "1.0", marker = "platform_machine == 'aarch64'" },
  { name = "my-kit", version = "2.0", wheels = [{ hashes = { sha256 = "a" } }, { hashes = { sha256 = "B" } }] },
  { name = "tool", version = "3", vcs = { type = "git" } }]`,
		"Pipfile.lock": `{"default": {"app": {"path": "."}, "my-kit": {"version": "==2.0", "hashes": ["sha256:a", "sha256:b"]}}, "develop": {"tool": {"git": "g"}}}`,
	} {
		pins, err := Parse(file, []byte(text))
		if got := describe(linux.Choose(pins)); err != nil || got != "my-kit=2.0[a b] tool=[]" {
			t.Errorf("%s: %s, %v", file, got, err)
		}
	}
}

func TestBadLocksSayWhy(t *testing.T) {
	for _, c := range [][3]string{
		{"uv.lock", "version = 2\npackage = 1", "version 2, and this cg reads up to 1"},
		{"poetry.lock", `metadata = { lock-version = "10.0" }`, "version 10.0"},
		{"pylock.toml", `lock-version = "2.0"`, "version 2.0"},
		{"uv.lock", "<<<<<<< HEAD\n", "merge conflict"},
		{"poetry.lock", `package = [{ name = "../a", version = "1" }]`, "is no package"},
		{"uv.lock", "a = " + strings.Repeat("[", 1e6), "1000"},
		{"Pipfile.lock", `{`, "end of JSON"},
	} {
		if _, err := Parse(c[0], []byte(c[1])); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s with %q: %v, want %q", c[0], c[1], err, c[2])
		}
	}
}

func TestRequirements(t *testing.T) {
	required, includes, err := ParseRequirements("requirements/dev.txt", []byte(`# a==1
--index-url https://elsewhere.test/simple
-r base.txt # comment
--constraint=../pins.txt
-e .
./local
https://elsewhere.test/a-1-py3-none-any.whl
Django[argon2] == 6.1 ; os_name == "posix" \
    --hash=sha256:b \
    --hash sha256:a
    # via app
old==1; python_version < "3"
old==2; python_version >= "3"
open>=1,<2
wild==1.*
far @ git+https://elsewhere.test/far@v==1
`))
	if got := describe(linux.Choose(Pins(required))) + fmt.Sprint(includes, err); got != "django=6.1[a b] far=[] old=2[] open=[] wild=[][requirements/base.txt pins.txt] <nil>" {
		t.Error(got)
	}
}

func TestMarkers(t *testing.T) {
	for marker, want := range map[string]bool{
		``: true, `extra == "test"`: false, `python_version < "3.9"`: false, `"3.9" < python_version`: true, `python_version ~= "3.8"`: true,
		`os_name == 'nt' and os_name == 'nt' or os_name == 'posix'`: true, `os_name == 'nt' and (os_name == 'nt' or os_name == 'posix')`: false,
		`platform_system == "Linux"`: true, `sys_platform not in "win32 darwin"`: true, `python_full_version != "3.14.*"`: false,
	} {
		if linux.Holds(marker) != want {
			t.Errorf("%s is not %t", marker, want)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOf(rapid.SampledFrom(strings.Fields(`( ) and or os_name == ~= "" 'a' " in`))).Draw(t, "words")
		if marker := strings.Join(words, " "); !linux.Holds("os_name == 'posix' or " + marker) {
			t.Errorf("%s undid the alternative before it", marker)
		}
	})
}

func TestSameVersion(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"6.1", "6.1.0"}: true, {"2024.01.5", "2024.1.5"}: true, {"1.0-RC1", "1rc1"}: true,
		{"1.10", "1.1"}: false, {"1.0.post1", "1.0"}: false, {"2.1+cpu", "2.1"}: false,
	} {
		if SameVersion(pair[0], pair[1]) != want {
			t.Errorf("%q: want %t", pair, want)
		}
	}
}
