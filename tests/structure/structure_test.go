package structure

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

type pkg struct {
	ImportPath, Dir, Doc             string
	Imports, Deps, GoFiles, CgoFiles []string
	TestImports, XTestImports        []string
	TestGoFiles, XTestGoFiles        []string
}

func (p pkg) name() string { return strings.TrimPrefix(p.ImportPath, "acdream/") }

func goTool(t *testing.T, env []string, args ...string) []byte {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Env = append(os.Environ(), env...)
	var out, errs bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &errs
	if err := cmd.Run(); err != nil {
		t.Fatalf("go %v: %v\n%.2000s", args, err, errs.String())
	}
	if args[0] == "build" {
		return errs.Bytes()
	}
	return out.Bytes()
}

func packages(t *testing.T) (all []pkg) {
	for list := json.NewDecoder(bytes.NewReader(goTool(t, []string{"CGO_ENABLED=1"}, "list", "-json", "acdream/..."))); list.More(); {
		var p pkg
		if err := list.Decode(&p); err != nil {
			t.Fatal(err)
		}
		// Reading the folder tells the test cache that the result depends on it.
		if _, err := os.ReadDir(p.Dir); err != nil {
			t.Fatal(err)
		}
		all = append(all, p)
	}
	return all
}

func under(path string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return path == root || strings.HasPrefix(path, root+"/") })
}

var fiveActors = []string{"actors/world", "actors/streamer", "actors/datactor", "actors/pakactor", "actors/session"}

func TestTheRuntimeImportsNothingElseOfOurs(t *testing.T) {
	var found []string
	for _, p := range packages(t) {
		if !under(p.name(), "actors/runtime") {
			continue
		}
		found = append(found, filepath.Base(p.Dir))
		for _, path := range slices.Concat(p.Imports, p.TestImports, p.XTestImports) {
			if path, ours := strings.CutPrefix(path, "acdream/"); ours && !under(path, "actors/runtime") {
				t.Errorf("%s imports %s", p.name(), path)
			}
		}
	}
	if want := strings.Fields("digest explore host journal kernel remote replay sim snapshot sometimes"); !slices.Equal(found, want) {
		t.Errorf("the runtime is %v, want %v", found, want)
	}
}

// handlerCode returns the packages whose code runs inside a handler.
func handlerCode(t *testing.T) []pkg {
	all := packages(t)
	roles := all[slices.IndexFunc(all, func(p pkg) bool { return p.name() == "actors/roles" })]
	return slices.DeleteFunc(all, func(p pkg) bool { return !slices.Contains(roles.Deps, p.ImportPath) })
}

func TestHandlersHaveNoClockGoroutineLockOrGlobalRandomness(t *testing.T) {
	forbidden := regexp.MustCompile(`^(time\.(Now|Since|Until|After|AfterFunc|Sleep|Tick|NewT\w+)|sync\.(RW)?Mutex|` +
		`rand\.(Int|Uint|Float|N$|Perm|Shuffle|Read|Text)\w*|math\.(A?(Sin|Cos|Tan|sin|cos|tan)\w*|Exp\w*|Log\w*|Pow|Hypot|Cbrt))$`)
	// The baker's half of a package is not run by handlers.
	exempt := []string{"content/pak/writer.go", "content/dat/writer.go"}
	for _, p := range handlerCode(t) {
		for _, name := range p.GoFiles {
			if slices.Contains(exempt, p.name()+"/"+name) {
				continue
			}
			files := token.NewFileSet()
			file, err := parser.ParseFile(files, filepath.Join(p.Dir, name), nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			for node := range ast.Preorder(file) {
				switch node := node.(type) {
				case *ast.GoStmt:
					t.Errorf("%v: a goroutine", files.Position(node.Pos()))
				case *ast.SelectorExpr:
					if from, ok := node.X.(*ast.Ident); ok && forbidden.MatchString(from.Name+"."+node.Sel.Name) {
						t.Errorf("%v: %s.%s", files.Position(node.Pos()), from.Name, node.Sel.Name)
					}
				}
			}
		}
	}
}

// On arm64 Go fuses a*b+c wherever it may, and that rounds differently.
func TestNoArithmeticIsFused(t *testing.T) {
	args := []string{"build", "-gcflags=-S", "acdream/content/worldgen/...", "acdream/content/extract", "acdream/net/server/..."}
	for _, p := range handlerCode(t) {
		args = append(args, p.ImportPath)
	}
	assembly := goTool(t, []string{"GOARCH=arm64", "GOOS=linux", "CGO_ENABLED=0"}, args...)
	if !bytes.Contains(assembly, []byte("FMULS")) {
		t.Fatal("the compiler listed no arithmetic")
	}
	for line := range bytes.Lines(assembly) {
		if bytes.Contains(line, []byte("\tF")) && fused.Match(line) {
			t.Errorf("round the product with float32(a*b): %s", bytes.TrimSpace(line))
		}
	}
}

var fused = regexp.MustCompile(`\tFN?M(ADD|SUB)[SD]\t`)
