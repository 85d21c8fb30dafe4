package api

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// layers lists the folders from the bottom up. One may import what lies inside it and the layers
// below, and not its neighbours in its own layer.
var layers = [][]string{
	{"grid internal"},
	{"toggle", "place"},
	{"gridio"},
	{"cmd/internal/render", "cmd/internal/page", "cmd/internal/intake"},
	{"cmd/internal/judge", "cmd/internal/puzzle", "cmd/internal/shard"},
	{"cmd/internal/job"},
	{"cmd/internal/web", "cmd/internal/wasm"},
	{"cmd/internal/cli"},
	{"cmd/gridstamp", "cmd/internal/reference", "scripts", "bench"},
}

// ownerOf returns the layer of a folder, and its place in that layer.
func ownerOf(t *testing.T, folder string) (layer, owner int) {
	isInside := func(top string) bool { return strings.HasPrefix(folder+"/", top+"/") }
	for layer, owners := range layers {
		for owner, tops := range owners {
			if slices.ContainsFunc(strings.Fields(tops), isInside) {
				return layer, owner
			}
		}
	}
	t.Fatalf("%s belongs to no layer", folder)
	return 0, 0
}

// eachSource visits the module's Go files, tests aside, by their paths from its top.
func eachSource(t *testing.T, visit func(name string, file *ast.File)) {
	err := filepath.WalkDir("..", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata" || entry.Name() == "node_modules" || entry.Name() == ".git" && entry.IsDir():
			return filepath.SkipDir
		case filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err == nil {
			visit(strings.TrimPrefix(filepath.ToSlash(name), "../"), file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestImportsPointDown(t *testing.T) {
	eachSource(t, func(name string, file *ast.File) {
		layer, owner := ownerOf(t, path.Dir(name))
		for _, spec := range file.Imports {
			imported, isOurs := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module)
			if !isOurs {
				continue
			}
			if theirLayer, theirOwner := ownerOf(t, imported); theirLayer > layer ||
				theirLayer == layer && theirOwner != owner {
				t.Errorf("%s imports %s, which doesn't lie below it", name, imported)
			}
		}
	})
}

// The page and the library have no flags, so a message from below the command names an option instead.
// The help in the tags of a job is for the command alone.
func TestOnlyTheCommandNamesFlags(t *testing.T) {
	flag := regexp.MustCompile(` --[a-z]{2}|^--[a-z-]{2,}[ :]`)
	jobLayer, _ := ownerOf(t, "cmd/internal/job")
	eachSource(t, func(name string, file *ast.File) {
		if layer, _ := ownerOf(t, path.Dir(name)); layer > jobLayer {
			return
		}
		for node := range ast.Preorder(file) {
			literal, ok := node.(*ast.BasicLit)
			if !ok || literal.Kind != token.STRING || strings.Contains(literal.Value, ` help:"`) {
				continue
			}
			if text, _ := strconv.Unquote(literal.Value); flag.MatchString(text) {
				t.Errorf("%s names a flag: %s", name, literal.Value)
			}
		}
	})
}

// Package puzzle answers for each kind of puzzle and each outline. Its types for the kinds aren't exported,
// so what is left to hold is that no job and no command reads a kind off the rules or the moves.
func TestFrontEndsAskForNoKind(t *testing.T) {
	telling := strings.Fields(`Counters Pieces Buttons OnCells Graph Indents GridHex GridSquare
		MoveKind StampMove CellMove ButtonMove PieceMove Plain StreamedCells`)
	eachSource(t, func(name string, file *ast.File) {
		if folder := path.Dir(name); folder != "cmd/internal/job" && folder != "cmd/internal/cli" {
			return
		}
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.SelectorExpr:
				if slices.Contains(telling, node.Sel.Name) {
					t.Errorf("%s asks for %s; let puzzle.Puzzle answer", name, types.ExprString(node))
				}
			case *ast.TypeAssertExpr:
				if strings.HasSuffix(types.ExprString(node.X), "Puzzle") ||
					node.Type != nil && strings.Contains(types.ExprString(node.Type), "puzzle.") {
					t.Errorf("%s asks for the type of %s", name, types.ExprString(node.X))
				}
			}
		}
	})
}
