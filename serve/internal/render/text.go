package render

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
)

// asText gives the notes their room first, since a reply that hides what it
// lacks misleads.
func asText(v *query.View, r *Reply, p Page) string {
	budget := p.Bytes()
	notes := clip(prose("note: ", r.Notes), budget/2)
	room := budget - len(notes)
	opening := clip(prose("", r.Lines), room)
	if len(r.Sections) > 0 {
		opening = clip(opening, room/2)
	}
	room -= len(opening)
	if r.Table != nil {
		return opening + clip(r.Table.text(p, room), room) + notes
	}
	return opening + clip(layOut(v, r, p, room), room) + notes
}

func prose(prefix string, lines []string) string {
	var b strings.Builder
	for _, line := range lines {
		b.WriteString(prefix + Clean(line) + "\n")
	}
	return b.String()
}

// layOut makes sections fit. A whole list matters more than its source text, so
// it makes them brief, from the last up, before it cuts any.
func layOut(v *query.View, r *Reply, p Page, room int) string {
	all, divide := windows(r, p.Offset, p.Limit), share
	if r.InOrder {
		divide = serveInOrder
	}
	texts, needs := make([]string, len(all)), make([]int, len(all))
	write := func(i int, brief bool, room int) {
		var whole bool
		texts[i], whole = all[i].text(v, brief || all[i].Brief, room)
		needs[i] = len(texts[i])
		if !whole {
			needs[i] = math.MaxInt32
		}
	}
	fits := func() bool {
		sum := 0
		for _, need := range needs {
			sum += min(need, room+1)
		}
		return sum <= room
	}
	for i := range all {
		if w := &all[i]; w.Style == Ranked && p.Limit == 0 {
			w.to = min(w.to, w.from+rankedLimit)
		}
		if w := &all[i]; w.Limit > 0 && p.Limit == 0 && p.Budget == 0 && !p.Full {
			w.to = min(w.to, w.from+w.Limit)
		}
		all[i] = all[i].abridge(v, p)
		write(i, p.Brief, room)
	}
	for i := len(all) - 1; i >= 0 && !p.Brief && !fits(); i-- {
		if !all[i].keepsText(needs[i], room/4) {
			write(i, true, room)
		}
	}
	if !fits() {
		for i, part := range divide(needs, room) {
			write(i, p.Brief || !all[i].keepsText(needs[i], min(part, room/4)), part)
		}
	}
	return strings.Join(texts, "")
}

// keepsText reports whether a section stays as it is when others are made brief. A reader
// can judge a possible place only by its text.
func (w window) keepsText(need, room int) bool {
	return w.Spelled || w.Style == Source || w.Style == Possible && need <= room
}

// share divides room: those that need less than an equal part get what they
// need, and the others divide the rest. Needs of 10, 80 and 200 share 100 as 10, 45 and 45.
func share(needs []int, room int) []int {
	order := make([]int, len(needs))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(needs[a], needs[b]) })
	parts := make([]int, len(needs))
	for done, i := range order {
		parts[i] = min(needs[i], room/(len(order)-done))
		room -= parts[i]
	}
	return parts
}

// serveInOrder divides room: each gets enough for its headline and footer, and
// the rest goes to the first ones.
func serveInOrder(needs []int, room int) []int {
	parts := share(needs, min(room, len(needs)*(maxFooter+minFooter)))
	for _, part := range parts {
		room -= part
	}
	for i := range parts {
		more := min(needs[i]-parts[i], room)
		parts[i], room = parts[i]+more, room-more
	}
	return parts
}

// text writes as much of a window as fits in room, and reports whether that was all.
func (w window) text(v *query.View, brief bool, room int) (text string, whole bool) {
	head, uniform := w.headline()
	if w.Style == Source {
		return w.sourceText(v, head, brief, room)
	}
	rows, detail := w.Rows[w.from:w.to], w.detail
	if brief {
		detail = briefly
	}
	if w.Style == Ranked {
		// Grouping reorders, so it is only for a page that is shown whole.
		body, ends := newLister(v, w.Style, detail, uniform).list(byFile(rows), room)
		text = head + body + w.footer(w.to, maxFooter)
		if len(ends) == len(rows) && len(text) <= room {
			return text, true
		}
	}
	l := newLister(v, w.Style, detail, uniform)
	l.usual = w.usual()
	body, ends := l.list(rows, room)
	if len(ends) == len(rows) {
		text = head + body + w.footer(w.to, maxFooter) + w.counted
		if len(text) <= room {
			return text, true
		}
	}
	reserve := min(max(room/4, minFooter), maxFooter)
	shown, _ := slices.BinarySearch(ends, room-reserve-len(head)-len(w.counted))
	if shown > 0 {
		head += body[:ends[shown-1]] + "\n"
	}
	return head + w.footer(w.from+shown, reserve) + w.counted, false
}

// byFile gathers the rows of each file where its first one stands.
func byFile(rows []query.Row) []query.Row {
	first := map[string]int{}
	for i, r := range slices.Backward(rows) {
		first[r.File.Path] = i
	}
	rows = slices.Clone(rows)
	slices.SortStableFunc(rows, func(a, b query.Row) int { return first[a.File.Path] - first[b.File.Path] })
	return rows
}

// headline also reports whether it gives the confidence of every row.
func (w window) headline() (line string, uniform bool) {
	usual := w.usual()
	w.Section = cmp.Or(w.whole, w.Section)
	if w.Title == "" {
		return "", w.Style > Related
	}
	line = Clean(shorten(w.Title, sourceWidth)) + ": " + w.count()
	if w.Breakdown != "" {
		line += " (" + w.Breakdown + ")"
	}
	uniform = true
	if w.Style <= Related && len(w.Rows) > 0 {
		var tally [graph.Observed + 1]int
		for i := range w.Rows {
			tally[min(w.Rows[i].Confidence, graph.Observed)]++
		}
		for _, t := range w.Tallies {
			for c, n := range t.Rows {
				tally[c] += int(n)
			}
		}
		var parts []string
		for c, n := range tally {
			if n > 0 {
				parts = append(parts, fmt.Sprintf("%d %s", n, graph.Confidence(c)))
			}
		}
		uniform = len(parts) == 1
		switch {
		case uniform && (w.possible > 0 || w.Unproven): // "all" would read as "that is all"
			line += " " + w.Rows[0].Confidence.String()
		case uniform:
			line += ", all " + w.Rows[0].Confidence.String()
		case usual != graph.Precise:
			line += " (" + strings.Join(parts, ", ") + "; unmarked: " + usual.String() + ")"
		default:
			line += " (" + strings.Join(parts, ", ") + ")"
		}
	}
	if w.from > 0 {
		line += fmt.Sprintf("; skipping %d", w.from)
	}
	return line + "\n", uniform
}

// count says how many rows a section has. A plain zero claims that there are none.
func (w window) count() string {
	switch n := w.total(); {
	case n > 0:
		return strconv.Itoa(n)
	case w.Style == Possible && w.edited:
		return "only the edited lines"
	case w.Style == Possible:
		return "none"
	case w.possible > 0:
		return "none known, but see the possible"
	case w.Unproven:
		return "none known"
	}
	return "0"
}

// The bytes that a footer needs at least, and takes at most.
const (
	minFooter = 48
	maxFooter = 240
)

// footer says how many rows follow the first shown, where they lie, and how to get them.
func (w window) footer(shown, room int) string {
	if shown >= w.total() {
		return ""
	}
	count, how := fmt.Sprintf("… %d more", w.total()-shown), fmt.Sprintf(": --offset %d\n", w.before+shown)
	if w.Name != "" {
		how = ": raise --budget\n"
	}
	if w.Style == Ranked {
		return count + how
	}
	return count + mainPlaces(w.Rows[shown:], w.Tallies, room-len(count)-len(how)) + how
}

// mainPlaces names the files that hold most of the rows, or the folders or repositories if
// those are several and the files are many.
func mainPlaces(rows []query.Row, tallies []query.Tally, room int) string {
	const most = 3
	files, folders, repositories := map[string]int{}, map[string]int{}, map[string]int{}
	count := func(file *graph.File, n int) {
		folder, _ := path.Split(file.Path)
		folders[cmp.Or(folder, "./")] += n
		files[file.Path] += n
		if file.Repository == "" {
			repositories["./"] += n
		} else {
			repositories[graph.RepositoryPrefix(file.Repository)] += n
		}
	}
	for i := range rows {
		count(rows[i].File, 1)
	}
	for i := range tallies {
		count(tallies[i].File, tallies[i].Sum())
	}
	counts := files
	if len(files) > most && len(folders) > 1 {
		counts = folders
	}
	if len(files) > most && len(repositories) > 1 {
		counts = repositories
	}
	places := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for n := min(len(places), most); n > 0; n-- {
		var parts []string
		for _, place := range places[:n] {
			parts = append(parts, fmt.Sprintf("%d in %s", counts[place], Clean(place)))
		}
		if n < len(places) {
			parts = append(parts, "…")
		}
		if text := " (" + strings.Join(parts, ", ") + ")"; len(text) <= room {
			return text
		}
	}
	return ""
}
