//go:build ignore

// Run each test of a Go module alone under coverage, and record which functions it runs. traced.py has the format.
//
//	go run go_trace.go ROOT ORACLE
//
// What also runs with no test selected, as in init and TestMain, counts for no test.
package main

import (
	"compress/gzip"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A line of a profile: the file, the block's first line, and how often it ran.
var block = regexp.MustCompile(`(?m)^(.+\.go):(\d+)\.\d+,\S+ \d+ (\d+)$`)

type function struct {
	name        string
	first, last int
}

type module struct {
	root, name string
	scratch    string
	functions  map[string][]function // by the path from the root
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func goOutput(folder string, arguments ...string) string {
	command := exec.Command("go", arguments...)
	command.Dir, command.Stderr = folder, os.Stderr
	return strings.TrimSpace(string(must(command.Output())))
}

func receiverName(expression ast.Expr) string {
	switch typed := expression.(type) {
	case *ast.StarExpr:
		return receiverName(typed.X)
	case *ast.IndexExpr:
		return receiverName(typed.X)
	case *ast.IndexListExpr:
		return receiverName(typed.X)
	}
	return fmt.Sprint(expression)
}

func (m *module) functionsIn(path string) []function {
	if found, isKnown := m.functions[path]; isKnown {
		return found
	}
	positions := token.NewFileSet()
	var found []function
	for _, declaration := range must(parser.ParseFile(positions, filepath.Join(m.root, path), nil, 0)).Decls {
		if declared, isFunction := declaration.(*ast.FuncDecl); isFunction {
			name := declared.Name.Name
			if declared.Recv != nil {
				name = receiverName(declared.Recv.List[0].Type) + "." + name
			}
			first, last := positions.Position(declared.Pos()).Line, positions.Position(declared.End()).Line
			found = append(found, function{name, first, last})
		}
	}
	m.functions[path] = found
	return found
}

// counts says how many blocks of each function ran under the tests that the pattern selects.
func (m *module) counts(binary, folder, pattern string) map[string]int {
	profile := filepath.Join(m.scratch, "profile")
	os.Remove(profile)
	command := exec.Command(binary, "-test.run", pattern, "-test.coverprofile", profile, "-test.timeout", "2m")
	command.Dir = folder
	if err := command.Run(); err != nil {
		log.Printf("%s: %v; what it ran still counts", pattern, err)
	}
	// A test that panics leaves no profile.
	text, _ := os.ReadFile(profile)
	counts := map[string]int{}
	for _, match := range block.FindAllStringSubmatch(string(text), -1) {
		path, line := strings.TrimPrefix(match[1], m.name+"/"), must(strconv.Atoi(match[2]))
		for _, own := range m.functionsIn(path) {
			if own.first <= line && line <= own.last {
				counts[path+"::"+own.name] += must(strconv.Atoi(match[3]))
			}
		}
	}
	return counts
}

func (m *module) trace(folder string, testFiles []string, rows map[string]bool) {
	binary := filepath.Join(m.scratch, "tests")
	goOutput(folder, "test", "-c", "-vet=off", "-covermode=atomic", "-coverpkg="+m.name+"/...", "-o", binary)
	withoutTests := m.counts(binary, folder, "^$")
	for _, file := range testFiles {
		path := filepath.ToSlash(must(filepath.Rel(m.root, filepath.Join(folder, file))))
		for _, test := range m.functionsIn(path) {
			if !strings.HasPrefix(test.name, "Test") || test.name == "TestMain" || strings.Contains(test.name, ".") {
				continue
			}
			for name, count := range m.counts(binary, folder, "^"+test.name+"$") {
				if count > withoutTests[name] {
					rows[fmt.Sprintf("ran\t%s::%s\t%s\t\t0\t0\n", path, test.name, name)] = true
				}
			}
		}
	}
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: go run go_trace.go ROOT ORACLE")
	}
	root := must(filepath.EvalSymlinks(must(filepath.Abs(os.Args[1]))))
	m := module{root, goOutput(root, "list", "-m"), must(os.MkdirTemp("", "trace")), map[string][]function{}}
	defer os.RemoveAll(m.scratch)

	rows := map[string]bool{}
	listing := "{{.Dir}}{{range .TestGoFiles}}\t{{.}}{{end}}{{range .XTestGoFiles}}\t{{.}}{{end}}"
	for _, line := range strings.Split(goOutput(root, "list", "-f", listing, "./..."), "\n") {
		if fields := strings.Split(line, "\t"); len(fields) > 1 {
			m.trace(fields[0], fields[1:], rows)
		}
	}
	if len(rows) == 0 {
		log.Fatal("No test of the project ran.")
	}
	file := must(os.Create(os.Args[2]))
	defer file.Close()
	packed := gzip.NewWriter(file)
	defer packed.Close()
	must(fmt.Fprint(packed, "kind\tsource\ttarget\thow\tline\tcolumn\n", strings.Join(slices.Sorted(maps.Keys(rows)), "")))
	fmt.Printf("rows=%d\n", len(rows))
}
