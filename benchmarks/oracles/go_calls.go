//go:build ignore

// Print the oracle of every Go module under a folder, from go/types.
// Usage: go run go_calls.go ROOT. Nothing is compiled: dependencies are checked from source, without their bodies.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const columns = "path line column callee caller caller_line caller_end decorates status " +
	"target_path target_line target_end target_name"

// listed is a package as `go list` describes it.
type listed struct {
	ImportPath, Dir   string
	GoFiles, CgoFiles []string
	ImportMap         map[string]string
	DepOnly           bool
}

type declaration struct {
	node         ast.Node
	name, status string
}

type importer func(path string) (*types.Package, error)

func (find importer) Import(path string) (*types.Package, error) { return find(path) }

var (
	root     string
	files    = token.NewFileSet()
	parsed   = map[string]*ast.File{}
	printed  = map[*ast.File]bool{}
	declared = map[token.Pos]declaration{}
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: go run go_calls.go ROOT")
	}
	root, _ = filepath.Abs(os.Args[1])
	fmt.Println(strings.ReplaceAll(columns, " ", "\t"))
	filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "go.mod" {
			checkModule(filepath.Dir(path))
		}
		return err
	})
}

func checkModule(folder string) {
	list := exec.Command("go", "list", "-e", "-deps", "-test", "-json", "./...")
	list.Dir, list.Stderr = folder, os.Stderr
	output, err := list.Output()
	if err != nil {
		log.Printf("left out %s: %v", folder, err)
		return
	}
	checked := map[string]*types.Package{"unsafe": types.Unsafe}
	// A package is listed after those that it imports.
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var pkg listed
		if err := decoder.Decode(&pkg); err != nil {
			log.Fatal(err)
		}
		if pkg.ImportPath != "unsafe" && !strings.HasSuffix(pkg.ImportPath, ".test") {
			checked[pkg.ImportPath] = checkPackage(pkg, checked)
		}
	}
}

func checkPackage(pkg listed, checked map[string]*types.Package) *types.Package {
	var trees []*ast.File
	for _, name := range append(pkg.GoFiles, pkg.CgoFiles...) {
		trees = append(trees, parse(filepath.Join(pkg.Dir, name)))
	}
	find := func(path string) (*types.Package, error) {
		if mapped, ok := pkg.ImportMap[path]; ok {
			path = mapped
		}
		if found := checked[path]; found != nil {
			return found, nil
		}
		return nil, fmt.Errorf("no package %s", path)
	}
	config := types.Config{Importer: importer(find), IgnoreFuncBodies: pkg.DepOnly, FakeImportC: true, Error: func(error) {}}
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	result, _ := config.Check(strings.Fields(pkg.ImportPath)[0], files, trees, info)
	for _, tree := range trees {
		if !pkg.DepOnly && !printed[tree] {
			printed[tree] = true
			printSites(tree, info)
		}
	}
	return result
}

func parse(path string) *ast.File {
	if parsed[path] == nil {
		parsed[path], _ = parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if strings.HasPrefix(path, root+string(filepath.Separator)) {
			ast.Inspect(parsed[path], declare)
		}
	}
	return parsed[path]
}

func declare(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.FuncDecl:
		declared[node.Name.Pos()] = declaration{node, functionName(node), "internal"}
	case *ast.TypeSpec:
		declared[node.Name.Pos()] = declaration{node, node.Name.Name, "optional"}
		if body, ok := node.Type.(*ast.InterfaceType); ok {
			for _, method := range body.Methods.List {
				for _, name := range method.Names {
					declared[name.Pos()] = declaration{method, node.Name.Name + "." + name.Name, "internal"}
				}
			}
		}
	case *ast.FuncType:
		for _, parameter := range node.Params.List {
			for _, name := range parameter.Names {
				declared[name.Pos()] = declaration{status: "parameter"}
			}
		}
	}
	return true
}

func functionName(function *ast.FuncDecl) string {
	if function.Recv != nil && len(function.Recv.List) > 0 {
		if owner := nameIn(function.Recv.List[0].Type); owner != nil {
			return owner.Name + "." + function.Name.Name
		}
	}
	return function.Name.Name
}

// nameIn finds `F` in `(*pkg.F[T])`.
func nameIn(expression ast.Expr) *ast.Ident {
	switch node := ast.Unparen(expression).(type) {
	case *ast.Ident:
		return node
	case *ast.SelectorExpr:
		return node.Sel
	case *ast.StarExpr:
		return nameIn(node.X)
	case *ast.IndexExpr:
		return nameIn(node.X)
	case *ast.IndexListExpr:
		return nameIn(node.X)
	}
	return nil
}

func printSites(tree *ast.File, info *types.Info) {
	for _, top := range tree.Decls {
		caller := "\t\t"
		if function, ok := top.(*ast.FuncDecl); ok {
			caller = functionName(function) + "\t" + lines(function)
		}
		ast.Inspect(top, func(node ast.Node) bool {
			if call, ok := node.(*ast.CallExpr); ok {
				printSite(nameIn(call.Fun), call.Lparen, caller, info)
			} else if literal, ok := node.(*ast.CompositeLit); ok && nameIn(literal.Type) != nil {
				printSite(nameIn(literal.Type), literal.Lbrace, caller, info)
			}
			return true
		})
	}
}

func printSite(name *ast.Ident, at token.Pos, caller string, info *types.Info) {
	callee, status, target := "", "unknown", "\t\t\t"
	if name != nil {
		callee, at = name.Name, name.Pos()
	}
	if object := info.Uses[name]; object != nil {
		if found, ok := declared[object.Pos()]; ok {
			status = found.status
			if found.node != nil {
				target = pathOf(object.Pos()) + "\t" + lines(found.node) + "\t" + found.name
			}
		} else if _, isVariable := object.(*types.Var); !isVariable && !filepath.IsLocal(pathOf(object.Pos())) {
			status = "external"
		}
	}
	place := files.PositionFor(at, false)
	fmt.Printf("%s\t%d\t%d\t%s\t%s\t\t%s\t%s\n", pathOf(at), place.Line, place.Column, callee, caller, status, target)
}

func pathOf(at token.Pos) string {
	path, _ := filepath.Rel(root, files.PositionFor(at, false).Filename)
	return filepath.ToSlash(path)
}

func lines(node ast.Node) string {
	return fmt.Sprintf("%d\t%d", files.PositionFor(node.Pos(), false).Line, files.PositionFor(node.End(), false).Line)
}
