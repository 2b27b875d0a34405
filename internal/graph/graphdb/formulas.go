package graphdb

import (
	"encoding/binary"

	"example.com/codegraph/internal/graph"
)

// A formula is packed as signed varints. The first is 0 for none, and −n for the
// one that was the nth last to be finished in the same blob. Otherwise:
//
//	op × 8, plus 1 if it has a symbol, 2 if it has a number, and 4 if it has a name
//	the symbol, the number, and the name's length followed by its bytes, each if it has one
//	the number of operands, and each of them
const (
	withSymbol = 1 << iota
	withNumber
	withName
	opShift = iota
)

// A formulaPacker fills one blob.
type formulaPacker struct {
	packed   []byte
	finished map[*graph.Formula]int
}

func (p *formulaPacker) number(n int) { p.packed = binary.AppendVarint(p.packed, int64(n)) }

func (p *formulaPacker) add(f *graph.Formula) {
	if f == nil {
		p.number(0)
		return
	}
	if place, ok := p.finished[f]; ok {
		p.number(place - len(p.finished))
		return
	}
	head, rest := int(f.Op)<<opShift, make([]int, 0, 3)
	for i, n := range [...]int{int(f.Symbol), int(f.N), len(f.Name)} {
		if n != 0 {
			head, rest = head|1<<i, append(rest, n)
		}
	}
	p.number(head)
	for _, n := range rest {
		p.number(n)
	}
	p.packed = append(p.packed, f.Name...)
	p.number(len(f.Of))
	for _, operand := range f.Of {
		p.add(operand)
	}
	if p.finished == nil {
		p.finished = map[*graph.Formula]int{}
	}
	p.finished[f] = len(p.finished)
}

// packFormulas returns nil if none is known.
func packFormulas(all ...*graph.Formula) []byte {
	var p formulaPacker
	for _, f := range all {
		p.add(f)
	}
	if p.finished == nil {
		return nil
	}
	return p.packed
}

// A formulaReader reads one blob. It is short if that makes no sense.
type formulaReader struct {
	varints
	finished []*graph.Formula
}

// count reads a number of things that must still fit in the blob.
func (r *formulaReader) count() int {
	n := r.next()
	if n < 0 || n > int64(len(r.rest)) {
		r.rest, r.short = nil, true
		return 0
	}
	return int(n)
}

func (r *formulaReader) formula(depth int) *graph.Formula {
	head := r.next()
	switch {
	case head == 0:
		return nil
	case head < -int64(len(r.finished)), head > 0 && depth == graph.MaxFormulaDepth:
		r.rest, r.short = nil, true
		return nil
	case head < 0:
		return r.finished[len(r.finished)+int(head)]
	}
	f := &graph.Formula{Op: graph.FormulaOp(head >> opShift)}
	if head&withSymbol != 0 {
		f.Symbol = graph.Key(r.next())
	}
	if head&withNumber != 0 {
		f.N = int32(r.next())
	}
	if head&withName != 0 {
		length := r.count()
		f.Name, r.rest = string(r.rest[:length]), r.rest[length:]
	}
	for n := r.count(); n > 0 && !r.short; n-- {
		f.Of = append(f.Of, r.formula(depth+1))
	}
	r.finished = append(r.finished, f)
	return f
}

// formulas reads the rest of the blob.
func (r *formulaReader) formulas() (all []*graph.Formula) {
	for len(r.rest) > 0 {
		all = append(all, r.formula(0))
	}
	return all
}
