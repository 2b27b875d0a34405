package joined

import (
	"fmt"
	"slices"
	"strings"
)

// An Unused is an artifact that was asked for, and is no member.
type Unused struct {
	From   string `json:"source"`
	Cause  string `json:"cause"`
	Remedy string `json:"remedy,omitempty"`
	Spare  bool   `json:"duplicate"` // a member stands for it, so nothing is missing
}

// Reason returns the cause, with the remedy if there is one.
func (u Unused) Reason() string { return strings.TrimSuffix(u.Cause+"; "+u.Remedy, "; ") }

// LeaveOut records the artifacts that are no members, and words the notes. It must precede any other use.
func (d *DB) LeaveOut(unused []Unused) {
	d.Unused = unused
	if failed := byReason(unused, false); failed != "" {
		d.Faults = append(d.Faults, "not joined, so the answer may be incomplete: "+failed)
	}
	var earlier, unread []string
	for _, m := range d.Members {
		if m.Packages == nil && !d.IsAlone() {
			earlier = append(earlier, m.From)
		} else if m.Packages != nil {
			for _, manifest := range m.Packages.Unread {
				unread = append(unread, m.Prefix()+manifest)
			}
		}
	}
	if earlier != nil {
		d.Faults = append(d.Faults, "an older cg built "+Few(earlier)+" and recorded no packages, so rows across repositories may be missing: rebuild with `cg index`")
	}
	if unread != nil {
		d.Faults = append(d.Faults, "the packages of "+Few(unread)+" could not be read, so rows across repositories may be missing: mend it, and run `cg index`")
	}
	if spare := byReason(unused, true); spare != "" {
		d.Spares = []string{"not counted twice: " + spare}
	}
}

// A note names at most mostNames artifacts for each of mostReasons.
const (
	mostNames   = 3
	mostReasons = 6
)

func byReason(unused []Unused, spare bool) string {
	var reasons, parts []string
	sources, total, named := map[string][]string{}, 0, 0
	for _, u := range unused {
		if u.Spare != spare {
			continue
		}
		if sources[u.Reason()] == nil {
			reasons = append(reasons, u.Reason())
		}
		sources[u.Reason()], total = append(sources[u.Reason()], u.From), total+1
	}
	for _, reason := range reasons[:min(len(reasons), mostReasons)] {
		parts, named = append(parts, Few(sources[reason])+" ("+reason+")"), named+min(len(sources[reason]), mostNames)
	}
	if named < total {
		parts = append(parts, fmt.Sprintf("`status` lists all %d", total))
	}
	return strings.Join(parts, "; ")
}

// Few lists the first of some names, and counts the rest.
func Few(names []string) string {
	if len(names) > mostNames {
		return fmt.Sprintf("%s and %d more", Few(names[:mostNames]), len(names)-mostNames)
	}
	return strings.Join(names, ", ")
}

// Notes returns what a reply across the repositories says about the artifacts themselves.
func (d *DB) Notes() []string { return slices.Concat(d.Faults, d.Spares) }
