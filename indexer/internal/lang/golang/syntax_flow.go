package golang

import (
	"go/ast"
	"go/token"

	"example.com/codegraph/indexer/internal/syntax"
)

// addRegions records what one node means for data flow. It suits [ast.Inspect].
func (w *walker) addRegions(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.FuncDecl:
		w.functionRegions(n, n.Type)
		if n.Recv != nil {
			w.region(n.Recv, syntax.Region{Kind: syntax.InReceiver})
		}
	case *ast.FuncLit:
		w.functionRegions(n, n.Type)
	case *ast.CallExpr:
		for i, argument := range n.Args {
			w.region(argument, syntax.Region{Kind: syntax.InArgument, Index: int32(i), To: w.at(n.End())})
		}
	case *ast.ReturnStmt:
		w.region(n, syntax.Region{Kind: syntax.AtReturn})
		w.region(n, syntax.Region{Kind: syntax.InResult})
	case *ast.AssignStmt:
		assignmentRegions(w, n.Lhs, n.Rhs)
	case *ast.ValueSpec:
		assignmentRegions(w, n.Names, n.Values)
	case *ast.IncDecStmt:
		w.region(n.X, syntax.Region{Kind: syntax.InTarget})
	case *ast.RangeStmt:
		w.region(n, syntax.Region{Kind: syntax.InLoop})
		if n.Key != nil {
			w.region(n.X, syntax.Region{Kind: syntax.InValue, To: w.at(n.Key.Pos())})
		}
	case *ast.ForStmt:
		w.region(n, syntax.Region{Kind: syntax.InLoop})
	case *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
		w.region(n, syntax.Region{Kind: syntax.InSwitch})
	case *ast.LabeledStmt:
		w.region(n, syntax.Region{Kind: syntax.InLabel, Label: n.Label.Name})
	case *ast.DeferStmt:
		w.region(n, syntax.Region{Kind: syntax.AtSuspend})
	case *ast.BranchStmt:
		r := syntax.Region{Kind: syntax.AtBreak}
		if n.Label != nil {
			r.Label = n.Label.Name
		} else if n.Tok == token.CONTINUE {
			r.Kind = syntax.AtContinue
		}
		w.region(n, r)
	}
	return true
}

func (w *walker) region(n ast.Node, r syntax.Region) {
	r.Start, r.End = w.at(n.Pos()), w.at(n.End())
	w.AddRegion(r)
}

func (w *walker) functionRegions(whole ast.Node, signature *ast.FuncType) {
	w.region(whole, syntax.Region{Kind: syntax.InFunction})
	i := int32(0)
	for _, field := range signature.Params.List {
		kind := syntax.InParameter
		if _, variadic := field.Type.(*ast.Ellipsis); variadic {
			kind = syntax.InRest
		}
		for _, name := range field.Names {
			w.region(name, syntax.Region{Kind: kind, Index: i})
			i++
		}
	}
}

func assignmentRegions[T ast.Node](w *walker, targets []T, values []ast.Expr) {
	for _, target := range targets {
		w.region(target, syntax.Region{Kind: syntax.InTarget})
	}
	for i, value := range values[:min(len(values), len(targets))] {
		w.region(value, syntax.Region{Kind: syntax.InValue, To: w.at(targets[i].Pos())})
	}
}
