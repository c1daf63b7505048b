package realm

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"testing"
)

func TestNoEventDeclaresAPointerOrAFunction(t *testing.T) {
	names, err := filepath.Glob("*.go")
	must(t, err)
	declared := map[string]ast.Expr{}
	var events []string
	for _, name := range names {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		must(t, err)
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.TypeSpec:
				declared[node.Name.Name] = node.Type
			case *ast.FuncDecl:
				if node.Name.Name == "happen" {
					events = append(events, types.ExprString(node.Recv.List[0].Type))
				}
			}
		}
	}
	equal(t, "events were found", len(events) > 0, true)
	for _, event := range events {
		equal(t, event+" is a value", declared[event] != nil, true)
		for node := range ast.Preorder(declared[event]) {
			switch node.(type) {
			case *ast.StarExpr, *ast.FuncType, *ast.InterfaceType:
				t.Errorf("%s could not be saved", event)
			}
		}
	}
}
