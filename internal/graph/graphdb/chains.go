package graphdb

import (
	"cmp"
	"database/sql"
	"fmt"
	"slices"

	"example.com/codegraph/internal/graph"
)

// chainsTable holds the chains of each file in order of position: a posting, as in
// postings.go, and then a formula, as in formulas.go.
const chainsTable = `CREATE TABLE chains(file INTEGER PRIMARY KEY, packed BLOB)`

// typingsTable holds a formula in value, followed by the receiver's if there is one, and a series of them in bases.
// Either may be NULL.
const typingsTable = `CREATE TABLE typings(symbol INTEGER PRIMARY KEY, value BLOB, bases BLOB, shape INT)`

func writeChains(in *inserter, g *graph.Graph) {
	in.into("chains")
	p, prev := formulaPacker{}, &graph.Occurrence{}
	for i := range g.Chains {
		c := &g.Chains[i]
		p.packed, prev = appendPosting(p.packed, prev, &c.Occurrence), &c.Occurrence
		p.add(c.Formula)
		if i+1 == len(g.Chains) || g.Chains[i+1].File != c.File {
			in.row(int64(c.File), p.packed)
			p, prev = formulaPacker{}, &graph.Occurrence{}
		}
	}
}

func writeTypings(in *inserter, g *graph.Graph) {
	in.into("typings")
	for _, t := range g.Typings {
		value := []*graph.Formula{t.Value}
		if t.Receiver != nil {
			value = append(value, t.Receiver)
		}
		in.row(int64(t.Symbol), packFormulas(value...), packFormulas(t.Bases...), int64(t.Shape))
	}
}

func (r *formulaReader) chains() (all []graph.Chain) {
	var c graph.Chain
	for len(r.rest) > 0 {
		c.Occurrence = r.posting(&c.Occurrence)
		c.Formula = r.formula(0)
		all = append(all, c)
	}
	return all
}

func (r *formulaReader) damage() error {
	if r.short {
		return fmt.Errorf("%w: a formula cannot be read", ErrDamaged)
	}
	return nil
}

// KeepsChains reports whether the graph's writer recorded chains and typings.
func (d *DB) KeepsChains() (bool, error) { return d.keepsChains() }

// EachChain passes every chain to a function, in order of position. It holds those of one file at a time.
func (d *DB) EachChain(visit func(*graph.Chain)) error {
	if has, err := d.KeepsChains(); !has {
		return err
	}
	blobs, err := list(d, scanOne[[]byte], "SELECT packed FROM chains ORDER BY file")
	for _, packed := range blobs {
		r := formulaReader{varints: varints{rest: packed}}
		chains := r.chains()
		if r.short {
			return r.damage()
		}
		for i := range chains {
			visit(&chains[i])
		}
	}
	return err
}

const selectTypings = "SELECT symbol, value, bases, shape FROM typings "

func scanTyping(rows *sql.Rows, t *graph.Typing) error {
	var value, bases formulaReader
	var shape int64
	err := rows.Scan(num(&t.Symbol), &value.rest, &bases.rest, &shape)
	both := append(value.formulas(), nil, nil)
	t.Value, t.Receiver = both[0], both[1]
	t.Bases, t.Shape = bases.formulas(), uint32(shape)
	return cmp.Or(err, value.damage(), bases.damage())
}

// Typings returns those that some symbols have, by symbol.
func (d *DB) Typings(symbols []graph.Key) ([]graph.Typing, error) {
	if has, err := d.KeepsChains(); !has {
		return nil, err
	}
	return listAmong(d, scanTyping, selectTypings+"WHERE symbol"+among+"ORDER BY symbol", symbols)
}

// TypingsWithBases returns those that have a base. It reads all typings.
func (d *DB) TypingsWithBases() ([]graph.Typing, error) {
	if has, err := d.KeepsChains(); !has {
		return nil, err
	}
	return list(d, scanTyping, selectTypings+"WHERE length(bases) > 0 ORDER BY symbol")
}

func (a *audit) chains() error {
	if has, err := a.KeepsChains(); !has {
		return err
	}
	isSound := func(r *formulaReader) bool {
		return !slices.ContainsFunc(r.finished, func(f *graph.Formula) bool { return f.Symbol != 0 && !a.isSymbol(f.Symbol) })
	}
	return cmp.Or(
		a.holds("typings", symbols("symbol")+"typeof(shape) = 'integer'"),
		a.blobs("SELECT value FROM typings UNION ALL SELECT bases FROM typings", func(packed []byte) error {
			r := &formulaReader{varints: varints{rest: packed}}
			r.formulas()
			return verdict(r.damage(), isSound(r), "typings")
		}),
		a.blobs("SELECT packed FROM chains", func(packed []byte) error {
			r := &formulaReader{varints: varints{rest: packed}}
			placed := every(r.chains(), func(c graph.Chain) bool { return a.isPlaced(c.Occurrence) })
			return verdict(r.damage(), placed && isSound(r), "chains")
		}))
}
