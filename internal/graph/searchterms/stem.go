package searchterms

import "strings"

// Term returns the form under which a word is indexed, or "" for one that no
// one searches for: a single letter, a number that is no code such as 404, or data.
func Term(word []byte) string {
	digits := 0
	for _, c := range word {
		if '0' <= c && c <= '9' {
			digits++
		}
	}
	if len(word) < 2 || len(word) > maxWord || digits > 5 || digits == len(word) && digits < 3 {
		return ""
	}
	return stem(strings.ToLower(string(word)))
}

// stem joins the inflections of an English word: save, saves, saved and saving
// all give "sav". It leaves derivations apart, since in code a handler is not
// a handle.
func stem(w string) string {
	if len(w) < 4 {
		return w
	}
	if !hasSuffix(w, "ss", "us", "is") {
		w = strings.TrimSuffix(w, "s")
	}
	for _, ending := range [...]string{"ing", "ed"} {
		base, ok := strings.CutSuffix(w, ending)
		if ok && len(base) >= 3 && strings.ContainsAny(base, "aeiouy") && !hasSuffix(w, "eed", "mbed") {
			w = undouble(base)
			break
		}
	}
	switch {
	case len(w) < 4:
		return w
	case w[len(w)-1] == 'y':
		return w[:len(w)-1] + "i"
	}
	return strings.TrimSuffix(w, "e")
}

// undouble drops the consonant that an ending doubled: runn, but not add or call.
func undouble(w string) string {
	if n := len(w); n > 3 && w[n-1] == w[n-2] && strings.IndexByte("bdgmnprt", w[n-1]) >= 0 {
		return w[:n-1]
	}
	return w
}

func hasSuffix(w string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(w, suffix) {
			return true
		}
	}
	return false
}
