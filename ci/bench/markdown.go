//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"
)

var toolOrder = []string{cgName, serveName, briefName, syntaxName, codegraphName, gitnexusName, networkName, grepName}

func (b *book) markdown() string {
	var out strings.Builder
	fmt.Fprintf(&out, "Measured on %s. The best of each column is bold.\n", b.Machine)
	for _, checkout := range distinct(b.Results, func(r *result) string { return r.Checkout }) {
		p := page{b, checkout}
		fmt.Fprintf(&out, "\n### %s\n", checkout)
		for _, part := range []string{
			p.table(timeColumns), p.table(memoryColumns), p.table(answerColumns),
			p.ownShare(), p.ratios(), p.losses(), p.versions(), p.notes(),
		} {
			if part != "" {
				out.WriteString("\n" + part)
			}
		}
	}
	return out.String()
}

// distinct lists what describe says of the results, each once, in their order.
func distinct(results []*result, describe func(*result) string) (list []string) {
	for _, r := range results {
		if text := describe(r); text != "" && !slices.Contains(list, text) {
			list = append(list, text)
		}
	}
	return list
}

// A page is the part of a book that is about one checkout.
type page struct {
	*book
	checkout string
}

func (p page) results() []*result {
	return slices.DeleteFunc(slices.Clone(p.Results), func(r *result) bool { return r.Checkout != p.checkout })
}

func (p page) value(tool string, c column) (float64, bool) {
	r := p.find(p.checkout, tool, c.measure)
	if r == nil || len(r.Runs) == 0 {
		return 0, false
	}
	return c.value(r.Runs), true
}

// best returns the first of the tools that no other beats, or "".
func (p page) best(c column, tools []string) (winner string, best float64) {
	for _, tool := range tools {
		if value, ok := p.value(tool, c); ok && (winner == "" || c.better(value, best)) {
			winner, best = tool, value
		}
	}
	return winner, best
}

func (p page) cell(tool string, c column) string {
	r := p.find(p.checkout, tool, c.measure)
	switch {
	case r == nil:
		return ""
	case strings.Contains(r.Failure, errTimedOut.Error()+" after"):
		return errTimedOut.Error()
	case len(r.Runs) == 0:
		return "failed"
	}
	value := c.value(r.Runs)
	if _, best := p.best(c, toolOrder); c.better(best, value) {
		return c.show(value)
	}
	return "**" + c.show(value) + "**"
}

func (p page) table(columns []column) string {
	head := []string{"Tool"}
	for _, c := range columns {
		head = append(head, c.title)
	}
	var rows [][]string
	for _, tool := range toolOrder {
		var cells []string
		for _, c := range columns {
			cells = append(cells, p.cell(tool, c))
		}
		if strings.Join(cells, "") != "" {
			rows = append(rows, append([]string{tool}, cells...))
		}
	}
	return grid(head, rows)
}

func grid(head []string, rows [][]string) string {
	if len(rows) == 0 {
		return ""
	}
	line := func(cells []string) string { return "| " + strings.Join(cells, " | ") + " |\n" }
	text := line(head) + "|" + strings.Repeat("---|", len(head)) + "\n"
	for _, row := range rows {
		text += line(row)
	}
	return text
}

// ownShare sets cg's process apart from the indexers that it starts.
func (p page) ownShare() string {
	r := p.find(p.checkout, cgName, cold)
	if r == nil || len(r.Runs) == 0 {
		return ""
	}
	of := func(name string) float64 { return median(name)(r.Runs) }
	return fmt.Sprintf("In a cold run `cg`'s own process works alone for %s, which is %.2f of the time. It takes %s of CPU, which is %.2f of all, and %s.\n",
		showTime(of(aloneSeconds)), of(aloneSeconds)/of(seconds),
		showTime(of(ownCPUSeconds)), of(ownCPUSeconds)/of(cpuSeconds), showBytes(of(ownPeakBytes)))
}

func (p page) ratios() string {
	var rows [][]string
	for _, ratio := range []struct {
		column
		above, below string
	}{
		{coldTime, cgName, codegraphName},
		{coldTime, codegraphName, syntaxName},
		{coldMemory, syntaxName, codegraphName},
		{editTime, cgName, codegraphName},
		{packedSize, cgName, codegraphName},
		{queryTime, codegraphName, cgName},
		{queryTime, cgName, grepName},
		{queryTime, serveName, grepName},
	} {
		above, _ := p.value(ratio.above, ratio.column)
		below, _ := p.value(ratio.below, ratio.column)
		if above > 0 && below > 0 {
			rows = append(rows, []string{ratio.title, ratio.above + " / " + ratio.below, showNumber(above / below)})
		}
	}
	return grid([]string{"Measure", "Tools", "Ratio"}, rows)
}

// losses lists where another tool beats cg at its precise tier.
func (p page) losses() string {
	var rows [][]string
	for _, c := range slices.Concat(timeColumns, memoryColumns, answerColumns) {
		ours, ok := p.value(cgName, c)
		if winner, theirs := p.best(c, toolOrder[slices.Index(toolOrder, codegraphName):]); ok && winner != "" && c.better(theirs, ours) {
			rows = append(rows, []string{c.title, c.show(ours), winner + ", " + c.show(theirs)})
		}
	}
	return grid([]string{"Where `cg` loses", "`cg`", "Best other"}, rows)
}

func (p page) versions() string {
	return "Versions: " + strings.Join(distinct(p.results(), func(r *result) string {
		if strings.HasPrefix(r.Tool, cgName+"-") {
			return cgName + " " + r.Version
		}
		return r.Tool + " " + r.Version
	}), ", ") + ".\n"
}

func (p page) notes() string {
	return strings.Join(distinct(p.results(), func(r *result) string {
		text, _, _ := strings.Cut(r.Failure+r.Note, "\n")
		if text == "" {
			return ""
		}
		return fmt.Sprintf("- %s: %s\n", r.Tool, text)
	}), "")
}
