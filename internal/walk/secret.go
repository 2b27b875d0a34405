package walk

import (
	"bytes"
	"path"
	"strings"
)

// isSecretName names the files and folders that hold keys and credentials.
// Source code about them, such as credentials.go or secrets.py, is not among them.
func isSecretName(fullPath, name string, isDir bool) bool {
	name = strings.ToLower(name)
	if strings.HasPrefix(name, ".env") {
		return true
	}
	if isDir {
		return name == ".ssh" || name == ".aws" || name == ".gnupg" || name == ".kube" || name == ".secrets"
	}
	switch name {
	case ".netrc", "_netrc", ".npmrc", ".yarnrc", ".yarnrc.yml", ".pypirc", ".pgpass", ".my.cnf", ".htpasswd",
		".git-credentials", ".dockercfg", ".s3cfg", ".boto", ".vault-token", ".terraformrc", ".flaskenv", ".dev.vars":
		return true
	case "config.json":
		return path.Base(path.Dir(fullPath)) == ".docker"
	}
	ext := path.Ext(name)
	switch ext {
	case ".env", ".pem", ".key", ".p8", ".p12", ".pfx", ".ppk", ".jks", ".keystore", ".kdbx", ".keytab",
		".tfstate", ".tfvars", ".kubeconfig", ".secret", ".secrets", ".credentials":
		return true
	case "", ".json", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".conf", ".properties", ".xml", ".txt", ".csv", ".bak", ".backup":
		return isSecretStem(strings.TrimSuffix(name, ext))
	}
	return false
}

func isSecretStem(stem string) bool {
	first, _, _ := strings.Cut(strings.TrimPrefix(stem, "."), ".") // secrets.prod.yaml
	switch first {
	case "credentials", "secrets", "secret", "kubeconfig", "application_default_credentials":
		return true
	}
	for _, prefix := range []string{"id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "client_secret"} {
		if strings.HasPrefix(stem, prefix) {
			return true
		}
	}
	return strings.HasSuffix(stem, ".tfstate") || strings.HasSuffix(stem, ".tfvars")
}

// isSecretText recognises a key file, and a service account's, under any name.
func isSecretText(name string, text []byte) bool {
	text = bytes.TrimSpace(text)
	for _, start := range []string{"PuTTY-User-Key-File-", "AGE-SECRET-KEY-"} {
		if bytes.HasPrefix(text, []byte(start)) {
			return true
		}
	}
	if !bytes.HasPrefix(text, []byte(beginMarker)) && (path.Ext(name) != ".json" || !bytes.Contains(text, []byte(`"private_key"`))) {
		return false
	}
	_, found := afterKeyHeader(text)
	return found
}

const (
	beginMarker = "-----BEGIN "
	endMarker   = "-----END "
	maxKeyLen   = 32 << 10
)

// afterKeyHeader returns what follows the first line that opens a private key.
func afterKeyHeader(text []byte) (rest []byte, found bool) {
	for {
		if _, text, found = bytes.Cut(text, []byte(beginMarker)); !found {
			return nil, false
		}
		label, _, closed := bytes.Cut(text[:min(len(text), 48)], []byte("-----"))
		if closed && bytes.Contains(label, []byte("PRIVATE KEY")) {
			return text[len(label)+len("-----"):], true
		}
	}
}

// maskKeys overwrites the body of each private key in text with "x", so that a
// test with a key in a string keeps its code, lines and columns but not the key.
func maskKeys(text []byte) {
	for {
		var found bool
		if text, found = afterKeyHeader(text); !found {
			return
		}
		body, _, closed := bytes.Cut(text[:min(len(text), maxKeyLen)], []byte(endMarker))
		maskBody(body, closed)
	}
}

// maskBody masks all of a body that has one bare word on each line. Any other
// may be code or prose between two mentions of the markers, so there it masks only
// the words that look like lines of base64, and the short line after those.
func maskBody(body []byte, closed bool) {
	words, bare := splitWords(body)
	bare = bare && len(words) <= bytes.Count(body, []byte("\n"))+bytes.Count(body, []byte(`\n`))
	afterLine := false
	for i, word := range words {
		isLine := len(word) >= 60 || len(word) >= 32 && bytes.ContainsAny(word, "0123456789+/") && !bytes.ContainsAny(word, "_-")
		isTail := afterLine && (closed && i == len(words)-1 || bytes.HasSuffix(word, []byte("=")))
		if closed && bare || isLine || isTail {
			copy(word, bytes.Repeat([]byte("x"), len(word)))
		}
		afterLine = afterLine || isLine
	}
}

// splitWords returns the runs of base64, "-" and "_" in body, and whether only
// white space and escapes such as \n lie between them.
func splitWords(body []byte) (words [][]byte, bare bool) {
	bare = true
	for i := 0; i < len(body); i++ {
		start := i
		for i < len(body) && (isWordByte(body[i]) || bytes.HasPrefix(body[i:], []byte(`\/`))) {
			i++
		}
		// Operators and comment markers, such as "+" and "//", must stay.
		if word := body[start:i]; len(bytes.Trim(word, "+/=-")) > 0 {
			words = append(words, word)
		}
		switch {
		case i == len(body):
		case body[i] == '\\':
			i++
		case body[i] > ' ':
			bare = false
		}
	}
	return words, bare
}

func isWordByte(b byte) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9' || strings.IndexByte("+/=_-", b) >= 0
}
