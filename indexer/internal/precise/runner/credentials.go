package runner

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/codegraph/internal/disk/cachedir"
	"example.com/codegraph/internal/external/proc"
	"example.com/codegraph/internal/external/provision"
	"example.com/codegraph/internal/text"
)

// Credentials are what the user gives to fetch steps. The zero value has none.
type Credentials struct {
	Paths []string // of the secret files, absolute and with no link in them

	env   []string          // NAME=value
	files map[string][]byte // by path under the step's home folder
}

// ReadCredentials reads the named variables, and secrets given as FILE or
// NAME=FILE, where NAME is the file's path under the step's home folder.
func ReadCredentials(variables, secrets []string) (Credentials, error) {
	c := Credentials{files: map[string][]byte{}}
	for _, name := range variables {
		if name == "" || strings.ContainsFunc(name, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			// The argument may be the secret itself, so it is not repeated.
			return c, errors.New("--fetch-env takes the name of a variable, and reads its value from the environment")
		}
		if os.Getenv(name) == "" {
			return c, errors.New("--fetch-env names a variable that is empty or not set; export it, and give its name without a $")
		}
		c.env = append(c.env, name+"="+os.Getenv(name))
	}
	for _, secret := range secrets {
		if err := c.addFile(secret); err != nil {
			return c, fmt.Errorf("--fetch-secret takes FILE or NAME=FILE: %w", err)
		}
	}
	return c, nil
}

func (c *Credentials) addFile(secret string) error {
	name, file, named := strings.Cut(secret, "=")
	if _, err := os.Stat(secret); err == nil || !named {
		name, file = filepath.Base(secret), secret
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return fmt.Errorf("cannot read the file: %w", errors.Unwrap(err)) // without its name, which may be the secret
	}
	if !filepath.IsLocal(name) || filepath.Clean(name) == "." {
		return fmt.Errorf("%q is not a path under a home folder, such as .netrc", name)
	}
	if clean, isText := text.Decode(data); isText && !bytes.ContainsRune(clean, utf8.RuneError) { // a password's stray bytes must stay
		data = clean
	}
	c.files[name] = data
	if path, err := filepath.Abs(file); err == nil {
		resolved, _ := filepath.EvalSymlinks(path) // a pipe has no such path
		c.Paths = append(c.Paths, cmp.Or(resolved, path))
	}
	return nil
}

// An access is what a fetch step has and an index step lacks, besides a network.
type access struct {
	env  []string
	home string // a folder with the secret files, or ""
}

// provide runs a step with the credentials. Their files exist only meanwhile, and
// outside the cache folder, which CI jobs upload.
func (c Credentials) provide(step func(*access) error) (err error) {
	granted := &access{env: c.env}
	if len(c.files) > 0 {
		var private string
		if private, err = os.MkdirTemp("", cachedir.OwnTempPrefix()); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, cachedir.Remove(private)) }()
		// A folder further down, so that the outer one stays closed whoever owns this.
		granted.home = filepath.Join(private, "home")
		for name, data := range c.files {
			if err := errors.Join(writeFile(granted.home, name, bytes.NewReader(data)), os.Chmod(filepath.Join(granted.home, name), 0o600)); err != nil {
				return err
			}
		}
	}
	err = step(granted)
	if failure, ok := errors.AsType[*proc.Error](err); ok {
		failure.Log = c.redact(failure.Log)
		return failure // a wrapper holds the text as it was
	}
	return err
}

// redact hides all that could be a credential, since a server may echo one.
func (c Credentials) redact(log string) string {
	secrets := c.secrets()
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	for _, secret := range secrets {
		log = strings.ReplaceAll(log, secret, "***")
	}
	// The log is only a tail, and may begin in the middle of one.
	cut := 0
	for _, secret := range secrets {
		for i := 1; i <= len(secret)-shortestSecret; i++ {
			if strings.HasPrefix(log, secret[i:]) {
				cut = max(cut, len(secret)-i)
			}
		}
	}
	return log[cut:]
}

// shortestSecret keeps words such as "1" and "on" from being hidden all over a log.
const shortestSecret = 4

// secrets lists each word of the credentials, whose formats are unknown here,
// and the logins in the URLs of proxies and mirrors.
func (c Credentials) secrets() []string {
	var given, secrets []string
	for _, setting := range c.env {
		_, value, _ := strings.Cut(setting, "=")
		given, secrets = append(given, value), append(secrets, value)
	}
	for _, data := range c.files {
		given = append(given, string(data))
	}
	secrets = append(secrets, words(given)...)
	for _, word := range words(append(given, provision.NetworkEnv()...)) {
		if u, err := url.Parse(word); err == nil && u.User != nil {
			password, _ := u.User.Password()
			secrets = append(secrets, u.User.String(), cmp.Or(password, u.User.Username()))
		}
	}
	return slices.DeleteFunc(secrets, func(s string) bool { return len(s) < shortestSecret })
}

func words(texts []string) []string {
	return strings.FieldsFunc(strings.Join(texts, " "), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(`=,|"'<>`, r)
	})
}

// withoutLogins drops the user and password from each URL in a setting.
func withoutLogins(setting string) string {
	name, value, _ := strings.Cut(setting, "=")
	for strings.Contains(value, "@") {
		before, after, _ := strings.Cut(value, "@")
		start := strings.LastIndex(before, "://")
		if start >= 0 {
			start += len("://")
		}
		value = before[:max(start, 0)] + after
	}
	return name + "=" + value
}
