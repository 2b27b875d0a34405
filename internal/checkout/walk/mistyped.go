package walk

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
)

// A MistypedRule is a rule that matches no path, but that would if it were not mistyped.
// The walk still takes it as written, as git would.
type MistypedRule struct {
	Place string // a file and a line, or a key of the configuration
	Text  string
	Cause string   // completes "it matches nothing, since …"
	Paths []string // what it was meant for, sorted
}

// An auditedRule records, during one walk, what a rule matches and what it misses.
type auditedRule struct {
	MistypedRule
	takesIn bool // it is meant to keep paths, not to leave them out
	// Each reports a match: of the rule as written, and as corrected in lower case.
	written, folded matcher
	hit             atomic.Bool
}

type matcher func(path, name string, isDir bool) bool

// correct returns a rule without its typos, and names the first. Letter case is left to the matcher.
func correct(rule string) (corrected, cause string) {
	step := func(to, why string) {
		if to != rule {
			rule, cause = to, cmp.Or(cause, why)
		}
	}
	step(strings.TrimSpace(rule), "a space or a tab at either end is part of the name")
	if at := strings.IndexByte(rule, '#'); at > 0 && strings.TrimSpace(rule[:at]) != rule[:at] {
		step(strings.TrimSpace(rule[:at]), "a comment needs a line of its own")
	}
	sign := ""
	if rest, ok := strings.CutPrefix(rule, "!"); ok {
		sign, rule = "!", rest
	}
	step(strings.TrimSpace(rule), `a space after "!" is part of the name`)
	step(strings.Trim(rule, `"'`), "quotes are part of the name")
	step(strings.ReplaceAll(rule, `\`, "/"), `only "/" separates folders`)
	if strings.HasPrefix(rule, "./") {
		step(rule[1:], `a path starts with "/", not with "./"`)
	}
	return sign + rule, cause
}

func auditLine(file string, number int, line string, written pattern) *auditedRule {
	text, cause := correct(strings.TrimRight(line, " "))
	folded, _ := parsePattern(strings.ToLower(text))
	return &auditedRule{
		MistypedRule: MistypedRule{Place: fmt.Sprintf("%s:%d", file, number), Text: line, Cause: cause},
		takesIn:      folded.negated, written: written.matches, folded: folded.matches,
	}
}

func auditGlobs(o *Options) (audited []*auditedRule) {
	matcherOf := func(glob string) matcher { return func(path, _ string, _ bool) bool { return Match(glob, path) } }
	for i, glob := range slices.Concat(o.Include, o.Exclude) {
		text, cause := correct(glob)
		rule := &auditedRule{
			MistypedRule: MistypedRule{Place: "exclude", Text: glob, Cause: cause},
			written:      matcherOf(glob), folded: matcherOf(strings.ToLower(text)),
		}
		if i < len(o.Include) {
			rule.Place, rule.takesIn = "include", true
		}
		audited = append(audited, rule)
	}
	return audited
}

// audit shows a path, and the verdict on it, to each rule of cg's own that has matched nothing yet.
func (r *walkRun) audit(path string, e entry, file *ignoreFile, verdict Reason) {
	show := func(rules []*auditedRule, rel string) {
		var lowerRel, lowerName string
		for _, rule := range rules {
			switch {
			case rule.hit.Load():
				continue
			case rule.written(rel, e.name, e.kind.IsDir()):
				rule.hit.Store(true)
				continue
			case rule.takesIn == (verdict == admitted): // it would change nothing
				continue
			case lowerRel == "":
				lowerRel, lowerName = strings.ToLower(rel), strings.ToLower(e.name)
			}
			if rule.folded(lowerRel, lowerName, e.kind.IsDir()) {
				r.miss(rule, path)
			}
		}
	}
	show(r.globs, path)
	for ; file != nil; file = file.outer {
		show(file.audited, file.rel(path))
	}
}

func (r *walkRun) miss(rule *auditedRule, path string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if rule.Paths == nil {
		r.missed = append(r.missed, rule)
	}
	rule.Paths = append(rule.Paths, path)
}

// mistypedSkips returns a [Skip] for each rule that has only missed.
func mistypedSkips(missed []*auditedRule) (skips []Skip) {
	slices.SortFunc(missed, func(a, b *auditedRule) int { return cmp.Or(cmp.Compare(a.Place, b.Place), cmp.Compare(a.Text, b.Text)) })
	for _, rule := range missed {
		if !rule.hit.Load() {
			slices.Sort(rule.Paths)
			rule.Cause = cmp.Or(rule.Cause, "letter case counts")
			skips = append(skips, Skip{Path: rule.Paths[0], Reason: Mistyped, Rule: &rule.MistypedRule})
		}
	}
	return skips
}
