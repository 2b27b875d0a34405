package main

import (
	"fmt"
	"math/rand/v2"
	"path"
	"strings"
)

const (
	module          = "example.com/mono/"
	libraries       = 8 // the units after the first, on one of which each later unit depends
	filesPerPackage = 10
)

// A unit is a module. The first also holds the package core, which all use.
type unit struct {
	name     string
	packages []*pkg
	texts    map[string]string // by path
	random   *rand.Rand
	taken    map[string]bool // the names given so far
}

// A pkg is a package, with what later code may use of it.
type pkg struct {
	name, path string
	functions  []string // each is func(*core.Job, int) (int, error)
	types      []string // each has a constructor, and implements core.Step
}

const coreText = `// Package core is what every module builds on.
package core

// A Job is one piece of work.
type Job struct {
	Name   string
	Items  []int
	Events map[string]int
}

// A Step does a part of a job.
type Step interface {
	Apply(job *Job) error
}

// Record counts an event of a job.
func Record(job *Job, event string) { job.Events[event]++ }
`

func newUnit(number, files int, earlier []*unit) *unit {
	u := &unit{texts: map[string]string{}, taken: map[string]bool{}, random: rand.New(rand.NewPCG(uint64(number), 0))}
	u.name = fmt.Sprintf("%s%03d", u.pick(nouns), number)
	var required []*unit
	switch {
	case number == 0:
		u.name, u.texts["core/core.go"] = "base", coreText
	case number <= libraries:
		required = earlier[:1]
	default:
		required = []*unit{earlier[0], earlier[1+number%libraries]}
	}
	manifest := "module " + module + u.name + "\n\ngo 1.22\n"
	var below []*pkg
	for _, r := range required {
		manifest += fmt.Sprintf("\nrequire %s%s v0.0.0\n\nreplace %[1]s%[2]s => ../%[2]s\n", module, r.name)
		below = append(below, r.packages[0])
	}
	u.texts["go.mod"] = manifest

	var p *pkg
	for i := range files {
		if i%filesPerPackage == 0 {
			if p != nil {
				below = append(below, p)
			}
			name := strings.ToLower(u.fresh(nouns, nouns)) + fmt.Sprint(number)
			p = &pkg{name: name, path: module + u.name + "/" + name}
			u.packages = append(u.packages, p)
		}
		f := &file{unit: u, pkg: p, below: below, test: i%5 == 4}
		name, text := f.write()
		u.texts[path.Join(p.name, name)] = text
	}
	return u
}

func (u *unit) pick(words []string) string { return words[u.random.IntN(len(words))] }

// fresh joins a word from each list into a name that the unit does not have yet.
func (u *unit) fresh(lists ...[]string) string {
	name := ""
	for _, words := range lists {
		name += title(u.pick(words))
	}
	for u.taken[name] {
		name += title(u.pick(nouns))
	}
	u.taken[name] = true
	return name
}

func title(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

var (
	verbs = strings.Fields(`add build check clear close collect compare copy count decode drain encode expand fetch fill filter find
		flush fold group join list load lock mark match merge move open pack parse plan prune rank read renew reset save scan send
		settle sort split store sum sync trim update verify watch write`)
	nouns = strings.Fields(`account address alert asset audit badge basket batch bill booking branch bucket budget card carrier channel
		claim client contract coupon credit cursor device digest discount draft entry fare feed fleet grant invoice journal label lease
		ledger limit member message meter notice offer order parcel payment permit policy price profile quota quote rate receipt refund
		region report route sample schedule seat session shelf shift signal slot stock tariff tenant ticket token trip vendor voucher zone`)
)
