package repomap

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/joined"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

// An Estate is the joined repositories, and the ties between them.
type Estate struct {
	Repositories []Repository `json:"repositories"` // the local one, and then those with the most ties
	Ties         []*Tie       `json:"ties"`         // the local one's, and then the heaviest
	Cycles       [][]string   `json:"-"`            // of those that depend on each other's packages
	Notes        []string     `json:"notes,omitempty"`
}

// A Repository is one member of an [Estate].
type Repository struct {
	Name      string   `json:"name"`
	Local     bool     `json:"local"`
	Files     int      `json:"files"` // of the product's code
	Languages []string `json:"languages"`
	Provides  []string `json:"provides"`
	Routes    int      `json:"routes"`
	Users     int      `json:"users"` // how many others have a tie to it
}

// A Tie is all that one repository takes from another.
type Tie struct {
	From     string `json:"from"`
	To       string `json:"to"`
	Uses     int    `json:"uses"`     // of its symbols
	Lacking  int    `json:"lacking"`  // those of them whose name was not found in its artifact
	Requests int    `json:"requests"` // to its routes, from the product's code
	Requires []Need `json:"requires"`
	Cyclic   bool   `json:"cyclic"`
	Summary  string `json:"summary"`
}

// A Need is a package that a manifest requires, and that another repository provides.
type Need struct {
	Package  string `json:"package"`
	Required string `json:"required"`
	Provided string `json:"provided"`
	Mismatch bool   `json:"mismatch"` // false also where either version is not known
}

// EstateOf surveys the repositories of a joined view. The caller must not change the result.
func EstateOf(v *query.View) *Estate {
	return query.Kept(v, func(v *query.View) *Estate {
		e := &estate{View: v, ties: map[[2]*joined.Member]*Tie{}, routes: map[*joined.Member]int{}}
		e.Ties = []*Tie{}
		e.addNeeds()
		e.addUses()
		e.addRequests()
		e.addCycles()
		e.addRepositories()
		e.addNotes()
		return &e.Estate
	})
}

type estate struct {
	Estate
	*query.View
	ties   map[[2]*joined.Member]*Tie
	routes map[*joined.Member]int
}

func (e *estate) tie(from, to *joined.Member) *Tie {
	ends := [2]*joined.Member{from, to}
	if e.ties[ends] == nil {
		e.ties[ends] = &Tie{From: from.Name, To: to.Name, Requires: []Need{}}
		e.Ties = append(e.Ties, e.ties[ends])
	}
	return e.ties[ends]
}

func provided(m *joined.Member) []graph.Package {
	if m.Packages == nil {
		return nil
	}
	return m.Packages.Provided
}

func (e *estate) addNeeds() {
	for _, provider := range e.DB.Members {
		for _, p := range provided(provider) {
			isSame := func(own graph.Package) bool { return own.Ecosystem == p.Ecosystem && own.Name == p.Name }
			for _, user := range e.DB.Members {
				for _, r := range user.Requirements(&p) {
					if slices.ContainsFunc(provided(user), isSame) { // it takes the package from itself
						break
					}
					wanted, admits, known := r.Takes(p.Version)
					if t, need := e.tie(user, provider), (Need{p.Name, wanted, p.Version, known && !admits}); !slices.Contains(t.Requires, need) {
						t.Requires = append(t.Requires, need)
					}
				}
			}
		}
	}
}

func (e *estate) addUses() {
	for _, user := range e.DB.Members {
		all, err := e.DB.UsesFrom(user)
		e.Check(err)
		for provider, uses := range all {
			t := e.tie(user, provider)
			t.Uses = len(uses)
			for _, o := range uses {
				if e.DB.MemberOf(o.Symbol) == user {
					t.Lacking++
				}
			}
		}
	}
}

// Requests returns those that the product's code of one repository sends to another, by their two ends. Each place comes once.
func Requests(v *query.View) map[[2]*joined.Member][]graph.Signal {
	signals, err := v.DB.Signals()
	v.Check(err)
	all := map[[2]*joined.Member][]graph.Signal{}
	for _, s := range signals {
		client := v.DB.MemberOfFile(s.File)
		if s.Role != graph.Requests || s.Scope == client.Scope() || v.File(s.File).Flags&graph.TestFile != 0 {
			continue
		}
		ends := [2]*joined.Member{client, cmp.Or(v.DB.Named(s.Scope), v.DB.Local)}
		if n := len(all[ends]) - 1; n < 0 || all[ends][n].File != s.File || all[ends][n].Line != s.Line || all[ends][n].Col != s.Col {
			all[ends] = append(all[ends], s)
		}
	}
	return all
}

func (e *estate) addRequests() {
	for ends, requests := range Requests(e.View) {
		e.tie(ends[0], ends[1]).Requests = len(requests)
	}
	signals, err := e.DB.Signals()
	e.Check(err)
	for _, s := range signals {
		if s.Role == graph.Serves && s.Detail != graph.Loader {
			e.routes[e.DB.MemberOfFile(s.File)]++
		}
	}
}

func (e *estate) addCycles() {
	placed := map[*joined.Member]bool{}
	for _, first := range e.DB.Members {
		var names []string
		for _, m := range e.DB.Members {
			if !placed[m] && e.DB.Reaches(first, m) && e.DB.Reaches(m, first) {
				placed[m], names = true, append(names, m.Name)
			}
		}
		if len(names) > 1 {
			e.Cycles = append(e.Cycles, names)
		}
	}
	for ends, t := range e.ties {
		t.Cyclic = t.Uses+len(t.Requires) > 0 && e.DB.Reaches(ends[1], ends[0])
		t.Summary = t.summary()
	}
}

// summary is as in "12 uses, 3 requests; requires units v1.0.0, not v1.2.0".
func (t *Tie) summary() string {
	var counts, needs []string
	if t.Uses > 0 {
		counts = append(counts, render.Count(t.Uses, "use"))
	}
	if t.Lacking > 0 {
		counts[0] += fmt.Sprintf(" (%d not found there)", t.Lacking)
	}
	if t.Uses == 0 && len(t.Requires) > 0 {
		counts = append(counts, "required, with no known use")
	}
	if t.Requests > 0 {
		counts = append(counts, render.Count(t.Requests, "request"))
	}
	for _, n := range t.Requires {
		if n.Mismatch {
			needs = append(needs, fmt.Sprintf("; requires %s %s, not %s", n.Package, n.Required, n.Provided))
		}
	}
	if len(needs) > 2 {
		needs = append(needs[:1], fmt.Sprintf("; %d more mismatches", len(needs)-1))
	}
	return strings.Join(counts, ", ") + strings.Join(needs, "")
}

// Mismatches reports whether the user requires another version than the one at hand.
func (t *Tie) Mismatches() bool {
	return slices.ContainsFunc(t.Requires, func(n Need) bool { return n.Mismatch })
}

func (e *estate) addRepositories() {
	users, ties := map[string]int{}, map[string]int{}
	for _, t := range e.Ties {
		users[t.To], ties[t.To], ties[t.From] = users[t.To]+1, ties[t.To]+1, ties[t.From]+1
	}
	for _, m := range e.DB.Members {
		r := Repository{Name: m.Name, Local: m.IsLocal(), Provides: []string{}, Routes: e.routes[m], Users: users[m.Name]}
		files, err := m.DB.Files()
		e.Check(err)
		languages := map[string]int{}
		for i := range files {
			if isProduct(&files[i]) {
				r.Files, languages[files[i].Language] = r.Files+1, languages[files[i].Language]+1
			}
		}
		r.Languages = append([]string{}, heaviest(languages)...)
		for _, p := range provided(m) {
			if p.Name != "" {
				r.Provides = append(r.Provides, p.Name)
			}
		}
		e.Repositories = append(e.Repositories, r)
	}
	slices.SortStableFunc(e.Repositories[1:], func(a, b Repository) int { return ties[b.Name] - ties[a.Name] })
	distance := func(t *Tie) int { return slices.Index([]string{t.From, t.To, e.DB.Local.Name}, e.DB.Local.Name) }
	slices.SortFunc(e.Ties, func(a, b *Tie) int {
		return cmp.Or(distance(a)-distance(b), b.Uses+b.Requests-a.Uses-a.Requests, cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To))
	})
}

func (e *estate) addNotes() {
	unsure, err := e.DB.UnsureRequests()
	e.Check(err)
	isOfTest := func(u joined.Unsure) bool { return e.File(u.Request.File).Flags&graph.TestFile != 0 }
	if n := len(slices.DeleteFunc(slices.Clone(unsure), isOfTest)); n > 0 {
		e.Notes = append(e.Notes, render.Count(n, "request")+" may make further ties: see `routes`")
	}
	e.Notes = append(e.Notes, MaskedNote(e.View)...)
}

// MaskedNote names the repositories whose routes and requests cannot be matched.
func MaskedNote(v *query.View) []string {
	const most = 5
	masked, err := v.DB.Masked()
	if !v.Check(err) || masked == nil {
		return nil
	}
	var names []string
	for _, m := range head(masked, most) {
		names = append(names, "@"+m.Name)
	}
	if len(masked) > most {
		names = append(names, fmt.Sprintf("and %d more", len(masked)-most))
	}
	return []string{"built with --no-source, so no request is matched to or from them: " + strings.Join(names, ", ")}
}
