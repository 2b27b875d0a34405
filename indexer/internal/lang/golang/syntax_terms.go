package golang

import (
	"go/ast"
	"go/token"

	"example.com/codegraph/indexer/internal/syntax"
)

// addTerms records the terms and the branch that one node makes. It suits [ast.PreorderStack].
func (w *walker) addTerms(n ast.Node, around []ast.Node) bool {
	kind := termOf(n)
	if kind > syntax.Wrapper || len(around) > 0 && isPart(n, around[len(around)-1]) {
		w.AddTerm(kind, w.at(n.Pos()), w.at(n.End()))
	}
	switch n := n.(type) {
	case *ast.CallExpr:
		w.AddTerm(syntax.Arguments, w.at(n.Lparen), w.at(n.End()))
	case *ast.FuncType:
		w.AddTerm(syntax.Parameters, w.at(n.Params.Pos()), w.at(n.Params.End()))
		for _, field := range n.Params.List {
			for _, name := range field.Names {
				w.AddTerm(syntax.Plain, w.at(name.Pos()), w.at(name.End()))
			}
		}
	}
	if pos := branchOf(n); pos.IsValid() {
		w.Branch(w.at(pos))
	}
	return true
}

func termOf(n ast.Node) syntax.TermKind {
	switch n := n.(type) {
	case *ast.BasicLit:
		if n.Kind == token.STRING {
			return syntax.String
		}
	case *ast.BinaryExpr:
		if n.Op == token.ADD {
			return syntax.Sum
		}
		return syntax.Computed
	case *ast.ParenExpr:
		return syntax.Wrapper
	case *ast.CompositeLit:
		return syntax.Items
	case *ast.FuncLit:
		return syntax.Function
	case *ast.BlockStmt, *ast.CaseClause:
		return syntax.Block
	case *ast.ReturnStmt:
		return syntax.Result
	case *ast.KeyValueExpr, *ast.ValueSpec, *ast.AssignStmt:
		if valueOf(n) != nil {
			return syntax.Pair
		}
	}
	return syntax.Plain
}

// valueOf returns the one value that a node gives to a name, or nil.
func valueOf(n ast.Node) ast.Node {
	switch n := n.(type) {
	case *ast.KeyValueExpr:
		return n.Value
	case *ast.ValueSpec:
		if len(n.Values) == 1 {
			return n.Values[0]
		}
	case *ast.AssignStmt:
		if len(n.Rhs) == 1 && (n.Tok == token.DEFINE || n.Tok == token.ASSIGN) {
			return n.Rhs[0]
		}
	}
	return nil
}

func isPart(n, of ast.Node) bool {
	switch of := of.(type) {
	case *ast.CallExpr:
		return n != of.Fun
	case *ast.CompositeLit:
		return n != of.Type
	case *ast.BinaryExpr:
		return of.Op == token.ADD
	case *ast.ParenExpr, *ast.ReturnStmt:
		return true
	}
	return n == valueOf(of)
}

// branchOf returns where a node adds a path through its function, if it does.
func branchOf(n ast.Node) token.Pos {
	switch n := n.(type) {
	case *ast.IfStmt, *ast.ForStmt, *ast.RangeStmt:
		return n.Pos()
	case *ast.CaseClause:
		if n.List != nil {
			return n.Pos()
		}
	case *ast.CommClause:
		if n.Comm != nil {
			return n.Pos()
		}
	case *ast.BinaryExpr:
		if n.Op == token.LAND || n.Op == token.LOR {
			return n.OpPos
		}
	}
	return token.NoPos
}
