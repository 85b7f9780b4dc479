package gen

import (
	"go/ast"
	"go/token"
	"strings"

	"github.com/dave/jennifer/jen"
)

// deadIf reports whether node is an if statement on a field that no value sets.
func (k *kernels) deadIf(node ast.Node, used map[string]bool) bool {
	stmt, ok := node.(*ast.IfStmt)
	if !ok {
		return false
	}
	for cond := stmt.Cond; ; {
		switch c := cond.(type) {
		case *ast.BinaryExpr:
			if c.Op != token.LAND && c.Op != token.NEQ {
				return false
			}
			cond = c.X
		case *ast.SelectorExpr:
			return k.fields[c.Sel.Name] != nil && !used[c.Sel.Name]
		default:
			return false
		}
	}
}

// reach returns the declarations and fields that the used names lead to.
func (k *kernels) reach(used map[string]bool) map[ast.Node]bool {
	reached := map[ast.Node]bool{}
	var visit func(name string)
	visit = func(name string) {
		for _, root := range k.needs[name] {
			if reached[root] {
				continue
			}
			reached[root] = true
			ast.Inspect(root, func(node ast.Node) bool {
				if id, ok := node.(*ast.Ident); ok {
					visit(id.Name)
				}
				_, isStruct := node.(*ast.StructType) // a field is kept only if named
				return !isStruct && !k.deadIf(node, used)
			})
		}
	}
	for name := range used {
		visit(name)
	}
	return reached
}

// copy returns the source that the used names need, comments and all. It edits
// the text, because go/printer misplaces the comments of an edited tree.
func (k *kernels) copy(used map[string]bool, rename func(string) string) jen.Code {
	out, reached := jen.Null(), k.reach(used)
	dead := func(node ast.Node) bool {
		if field, ok := node.(*ast.Field); ok && len(field.Names) > 0 {
			return k.fields[field.Names[0].Name] == field && !reached[field]
		}
		return k.deadIf(node, used)
	}
	for _, decl := range k.decls {
		if !reached[decl] {
			continue
		}
		out.Id(k.doc(decl, rename))
		file := k.files.File(decl.Pos())
		text, done := k.text[file.Name()], decl.Pos()
		// replace copies the text up to a span, and puts code in the span's place.
		replace := func(from, to token.Pos, code jen.Code) {
			out.Id(text[file.Offset(done):file.Offset(from)]).Add(code)
			done = to
		}
		ast.Inspect(decl, func(node ast.Node) bool {
			if dead(node) {
				replace(file.LineStart(file.Line(node.Pos())), file.LineStart(file.Line(node.End())+1), jen.Null())
				return false
			}
			switch node := node.(type) {
			case *ast.SelectorExpr:
				if pkg, ok := node.X.(*ast.Ident); ok && k.imports[pkg.Name] != "" {
					replace(node.Pos(), node.End(), jen.Qual(k.imports[pkg.Name], node.Sel.Name))
					return false
				}
			case *ast.Ident:
				replace(node.Pos(), node.End(), jen.Id(rename(node.Name)))
			}
			return true
		})
		replace(decl.End(), decl.End(), jen.Line().Line())
	}
	return out
}

// doc returns a declaration's comment, with the name it starts with renamed.
func (k *kernels) doc(decl ast.Decl, rename func(string) string) string {
	var group *ast.CommentGroup
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		group = decl.Doc
	case *ast.GenDecl:
		group = decl.Doc
	}
	name, rest, ok := strings.Cut(group.Text(), " ")
	if !ok {
		return ""
	}
	var b strings.Builder
	for _, line := range strings.SplitAfter(strings.TrimSuffix(rename(name)+" "+rest, "\n"), "\n") {
		b.WriteString("// " + line)
	}
	return b.String() + "\n"
}
