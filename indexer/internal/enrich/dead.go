package enrich

import (
	"bytes"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
	"example.com/codegraph/internal/language/spelling"
)

// findDead finds the files, functions and methods that no chain of uses leads to. It suspects
// only those that nothing could run without naming them, and starts from all else.
//
// If main calls a, and b and c call only each other, then a, b and c are suspects. The use in
// main clears a. Nothing that is cleared uses b or c, so both are dead.
func findDead(g *graph.Graph) {
	p := readProjects(g)
	g.Hooks = findHooks(g, p)
	unimported := unimportedFiles(g, p)
	suspect := suspectsOf(g, p, unimported)
	// What is nested in a function lives and dies with it.
	owner := func(key graph.Key) graph.Key {
		for key != 0 && !suspect[key] {
			key = g.Symbol(key).Parent
		}
		return key
	}
	uses := map[graph.Key][]graph.Key{} // key zero stands for all that is not suspect
	for i := range g.Occurrences {
		switch o := &g.Occurrences[i]; {
		case !suspect[o.Symbol] || o.Use == graph.UseMention || unimported[o.File]:
		case o.Use == graph.UseValue:
			uses[0] = append(uses[0], o.Symbol)
		default:
			from := owner(o.Within)
			uses[from] = append(uses[from], o.Symbol)
		}
	}
	spare(suspect, uses, uses[0])
	spare(suspect, uses, namedUnseen(g, suspect))
	for i := range g.Symbols {
		if s := &g.Symbols[i]; suspect[s.Key] || s.Kind == graph.KindFile && unimported[s.File] {
			g.Dead = append(g.Dead, s.Key)
		}
	}
}

// spare clears the suspects in a queue, and those that they use.
func spare[K ~int32](suspect []bool, uses map[K][]K, queue []K) {
	for queue = slices.Clone(queue); len(queue) > 0; queue = queue[1:] {
		if key := queue[0]; suspect[key] {
			suspect[key], queue = false, append(queue, uses[key]...)
		}
	}
}

// suspectsOf says, by key, which symbols only a use by name can reach.
func suspectsOf(g *graph.Graph, p *projects, unimported []bool) []bool {
	overrides, open := make([]bool, len(g.Symbols)+1), openTypes(g)
	for _, r := range g.Relations {
		if r.Kind == graph.Overrides {
			overrides[r.From], overrides[r.To] = true, true
		}
	}
	variants := map[[2]string]int{} // of one function, for several platforms; a use names only one
	for i := range g.Symbols {
		if s := &g.Symbols[i]; s.Kind.Callable() && !s.External() && g.File(s.File).Package != "" {
			variants[[2]string{g.File(s.File).Package, s.Qualified}]++
		}
	}
	suspect, closed := make([]bool, len(g.Symbols)+1), closedFiles(g, p)
	for i := range g.Symbols {
		s := &g.Symbols[i]
		if s.Kind != graph.KindFunction && s.Kind != graph.KindMethod || !isProduct(g, s) || s.Parent == 0 {
			continue
		}
		switch parent := g.Symbol(s.Parent); {
		case s.Flags&(graph.Test|graph.Decorated|graph.Abstract) != 0, overrides[s.Key], s.Namesake > 0:
		case g.File(s.File).Cause == graph.BuildExcluded, variants[[2]string{g.File(s.File).Package, s.Qualified}] > 1:
		case s.Flags&graph.Exported != 0 && (!closed[s.File] && !unimported[s.File] || s.Kind == graph.KindMethod): // reflection and templates reach exported methods
		case g.File(s.File).Lang().IsHook(s.Name), strings.HasPrefix(s.Name, "_") && strings.HasSuffix(s.Name, "_"), isEntryFunction(g, g.File(s.File).Lang().Conventions, s):
		case !isPlainName(s.Name), g.File(s.File).Lang().Stored:
		case slices.ContainsFunc(strings.Fields(s.Signature), isOutsideModifier):
		case parent.Kind.IsType():
			suspect[s.Key] = !open[parent.Key] && !lexical.Among(s.Name, g.File(s.File).Lang().Implicit)
		default:
			suspect[s.Key] = s.Kind == graph.KindFunction && (parent.Kind == graph.KindFile || parent.Kind == graph.KindModule)
		}
	}
	return suspect
}

// openTypes says, by key, which types have a part that the graph cannot see into, and that may call any method.
func openTypes(g *graph.Graph) []bool {
	open, hasBase, gems := make([]bool, len(g.Symbols)+1), make([]bool, len(g.Symbols)+1), findLibraries(g)
	inherits := func(r graph.Relation) bool {
		return r.Kind <= graph.Implements && !g.File(max(g.Symbol(r.From).File, 1)).Lang().ImplicitInterfaces
	}
	for _, r := range g.Relations {
		hasBase[r.From] = hasBase[r.From] || inherits(r)
	}
	for i := range g.Symbols {
		t := &g.Symbols[i]
		open[t.Key] = t.External()
		if t.Kind == graph.KindClass && !t.External() {
			_, rest, _ := strings.Cut(t.Signature, t.Name)
			open[t.Key] = !hasBase[t.Key] && (strings.ContainsAny(rest, "(:<") || strings.Contains(rest, "extends")) || gems.mayReopen(g, t)
		}
	}
	for _, r := range g.Relations { // they are closed, so one pass reaches every descendant
		open[r.From] = open[r.From] || inherits(r) && open[r.To]
	}
	return open
}

func isPlainName(name string) bool { return name != "" && nameLength([]byte(name)) == len(name) }

func isOutsideModifier(word string) bool {
	return slices.Contains([]string{"override", "protected", "operator", "extern", "native", "declare", "partial"}, word)
}

// namedUnseen returns the suspects that a possible place may mean.
func namedUnseen(g *graph.Graph, suspect []bool) (named []graph.Key) {
	origins := map[graph.FileKey]*spelling.Origin{}
	mayMean := func(name string, t *spelling.Traits) bool {
		from, _ := slices.BinarySearchFunc(g.Spellings, name, func(s graph.Spelling, name string) int { return strings.Compare(s.Name, name) })
		for _, s := range g.Spellings[from:] {
			if s.Name != name {
				break
			}
			if origins[s.File] == nil {
				origins[s.File] = new(spelling.OriginOf(g.File(s.File), ""))
			}
			if s.Form != graph.FormEcho && t.Fit(s.Form, origins[s.File]) {
				return true
			}
		}
		return false
	}
	called := map[string]bool{} // where types fit by shape, a call of one method may run any of its name
	for i := range g.Occurrences {
		if s := g.Symbol(g.Occurrences[i].Symbol); s.Kind == graph.KindMethod && !suspect[s.Key] {
			called[s.Name] = true
		}
	}
	for key, is := range suspect {
		if !is {
			continue
		}
		s := g.Symbol(graph.Key(key))
		t := spelling.TraitsOf(s, g.Symbol(s.Parent), g.File(s.File))
		if mayMean(s.Name, &t) || mayMean(spelling.UnreadName(t.Language.Family), &t) || mayMean(spelling.UnreadName(""), &t) ||
			s.Kind == graph.KindMethod && t.Language.ByShape && called[s.Name] {
			named = append(named, s.Key)
		}
	}
	return named
}

func isRemark(line []byte) bool {
	return slices.ContainsFunc([]string{"// ", "/// ", "# ", "* ", "/** "}, func(mark string) bool { return bytes.HasPrefix(line, []byte(mark)) })
}
