package gen

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"strings"

	"github.com/percent/percent/codec/portable"
)

// kernels is package portable's source, to prune and rename. It goes by names
// alone, with no type checker; portable's doc has the rules that allow this.
type kernels struct {
	files    *token.FileSet
	text     map[string]string     // by file name
	decls    []ast.Decl            // in order
	imports  map[string]string     // package name to path
	topLevel map[string]bool       // constants, variables, types and functions
	fields   map[string]*ast.Field // of struct types
	// needs gives the declarations that come with a name. An exported method
	// comes with its type.
	needs map[string][]ast.Node
}

func parseKernels() (*kernels, error) {
	k := &kernels{
		files:    token.NewFileSet(),
		text:     map[string]string{},
		imports:  map[string]string{},
		topLevel: map[string]bool{},
		fields:   map[string]*ast.Field{},
		needs:    map[string][]ast.Node{},
	}
	dir, err := portable.Source.ReadDir(".")
	if err != nil {
		return nil, err
	}
	for _, entry := range dir {
		text, err := portable.Source.ReadFile(entry.Name())
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(k.files, entry.Name(), text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		k.text[entry.Name()] = string(text)
		for _, decl := range file.Decls {
			k.index(decl)
		}
	}
	return k, nil
}

func (k *kernels) index(decl ast.Decl) {
	k.decls = append(k.decls, decl)
	comesWith := func(name string) { k.needs[name] = append(k.needs[name], decl) }
	declares := func(id *ast.Ident) {
		k.topLevel[id.Name] = true
		comesWith(id.Name)
	}
	ast.Inspect(decl, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.ImportSpec:
			importPath := strings.Trim(node.Path.Value, `"`)
			k.imports[path.Base(importPath)] = importPath
		case *ast.FuncDecl:
			switch {
			case node.Recv == nil:
				declares(node.Name)
			case node.Name.IsExported():
				comesWith(firstName(node.Recv.List[0].Type))
			default:
				comesWith(node.Name.Name)
			}
			return false
		case *ast.ValueSpec:
			for _, id := range node.Names {
				declares(id)
			}
		case *ast.TypeSpec:
			declares(node.Name)
		case *ast.Field:
			name := node.Names[0].Name
			k.fields[name], k.needs[name] = node, []ast.Node{node}
		}
		return true
	})
}

func firstName(expr ast.Expr) string {
	for node := range ast.Preorder(expr) {
		if id, ok := node.(*ast.Ident); ok {
			return id.Name
		}
	}
	return ""
}
