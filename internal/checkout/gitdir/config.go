package gitdir

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// A config is git's configuration for one working tree; see git-config(1).
type config struct {
	top    string
	values map[string]string // the last of each key
	files  []string          // all that were looked for

	remotes     []string // their URLs
	asksRemotes bool
}

// maxConfigFiles ends a cycle of includes.
const maxConfigFiles = 200

func readConfig(top string) *config {
	c := &config{top: top}
	c.readLevels()
	if c.asksRemotes { // a condition sees the remotes of later files too
		c.readLevels()
	}
	return c
}

func (c *config) readLevels() {
	c.values, c.files = map[string]string{}, nil
	if !isTrue(os.Getenv("GIT_CONFIG_NOSYSTEM")) {
		c.readLevel("GIT_CONFIG_SYSTEM", systemConfigs()...)
	}
	c.readLevel("GIT_CONFIG_GLOBAL", xdgFile("config"), expandHome("~/.gitconfig"))
	c.readFile(filepath.Join(commonOf(c.top), "config"))
	if c.isSet("extensions.worktreeconfig") {
		c.readFile(filepath.Join(of(c.top), "config.worktree"))
	}
	count, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	for i := range min(count, len(os.Environ())) {
		c.set(c.top, strings.ToLower(os.Getenv("GIT_CONFIG_KEY_"+strconv.Itoa(i))), os.Getenv("GIT_CONFIG_VALUE_"+strconv.Itoa(i)))
	}
}

// systemConfigs are where the usual builds of git keep the machine's settings.
func systemConfigs() []string {
	switch runtime.GOOS {
	case "windows":
		return []string{filepath.Join(os.Getenv("ProgramFiles"), "Git", "etc", "gitconfig")}
	case "darwin":
		return []string{"/etc/gitconfig", "/usr/local/etc/gitconfig", "/opt/homebrew/etc/gitconfig"}
	}
	return []string{"/etc/gitconfig"}
}

func (c *config) readLevel(variable string, usual ...string) {
	if path, chosen := os.LookupEnv(variable); chosen {
		usual = []string{path}
	}
	for _, path := range usual {
		if path != "" && path != os.DevNull {
			c.readFile(from(c.top, path))
		}
	}
}

func (c *config) readFile(path string) {
	if len(c.files) < maxConfigFiles {
		c.files = append(c.files, path)
		data, _ := read(path, 16<<20)
		for key, value := range settings(string(data)) {
			c.set(filepath.Dir(path), key, value)
		}
	}
}

// set takes a setting from a file in dir.
func (c *config) set(dir, key, value string) {
	c.values[key] = value
	if strings.HasPrefix(key, "remote.") && strings.HasSuffix(key, ".url") {
		c.remotes = append(c.remotes, value)
	}
	section, isPath := strings.CutSuffix(key, ".path")
	condition, conditional := strings.CutPrefix(section, "includeif.")
	if isPath && (section == "include" || conditional && c.holds(dir, condition)) {
		c.readFile(from(dir, expandHome(value)))
	}
}

// holds decides the condition of an includeIf.
func (c *config) holds(dir, condition string) bool {
	kind, pattern, _ := strings.Cut(condition, ":")
	if strings.HasSuffix(pattern, "/") && kind != "hasconfig" {
		pattern += "**"
	}
	var subjects []string
	switch kind {
	case "gitdir", "gitdir/i":
		pattern = expandHome(pattern)
		if strings.HasPrefix(pattern, "./") {
			pattern = filepath.Join(dir, pattern)
		} else if !filepath.IsAbs(pattern) {
			pattern = "**/" + pattern
		}
		resolved, _ := filepath.EvalSymlinks(of(c.top))
		pattern, subjects = filepath.ToSlash(pattern), []string{filepath.ToSlash(of(c.top)), filepath.ToSlash(resolved)}
	case "onbranch":
		_, branch := Head(c.top)
		c.files, subjects = append(c.files, filepath.Join(of(c.top), "HEAD")), []string{branch}
	case "hasconfig":
		pattern, subjects, c.asksRemotes = strings.TrimPrefix(pattern, "remote.*.url:"), c.remotes, true
	}
	pattern = strings.NewReplacer("{", `\{`, "}", `\}`).Replace(pattern) // git has no alternatives
	return slices.ContainsFunc(subjects, func(subject string) bool {
		if kind == "gitdir/i" {
			pattern, subject = strings.ToLower(pattern), strings.ToLower(subject)
		}
		matches, _ := doublestar.Match(pattern, subject)
		return matches
	})
}

func (c *config) isSet(key string) bool { return isTrue(c.values[key]) }

func isTrue(value string) bool {
	return !slices.Contains([]string{"", "0", "false", "no", "off"}, strings.ToLower(value))
}

// excludesFile returns "" if there is none.
func (c *config) excludesFile() string {
	path, chosen := c.values["core.excludesfile"]
	if !chosen {
		path = xdgFile("ignore")
	}
	if path == "" || path == os.DevNull {
		return ""
	}
	return from(c.top, expandHome(path))
}

func xdgFile(name string) string {
	return filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), expandHome("~/.config")), "git", name)
}

// expandHome replaces "~" or "~user" at the start of a path.
func expandHome(path string) string {
	first, rest, _ := strings.Cut(path, "/")
	name, ok := strings.CutPrefix(first, "~")
	if !ok {
		return path
	}
	home := cmp.Or(os.Getenv("HOME"), os.Getenv("USERPROFILE"))
	if name != "" {
		home = homeOf(name)
	}
	return home + "/" + rest
}

// homeOf reads the file of accounts itself: os/user would keep cg-serve from being static.
func homeOf(name string) string {
	accounts, _ := read("/etc/passwd", 16<<20)
	for line := range strings.Lines(string(accounts)) {
		if fields := strings.Split(line, ":"); len(fields) > 5 && fields[0] == name {
			return fields[5]
		}
	}
	return filepath.Join(filepath.Dir(expandHome("~")), "..", name) // beside the user's own, as on macOS
}

func from(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
