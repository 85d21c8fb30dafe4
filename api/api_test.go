// Package api compares the public packages and the command's flags with the record in api.txt.
// A recorded line is promised for good. "go test ./api -update" records additions.
package api

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/internal/commandtest"
)

const module = "github.com/gridstamp/gridstamp/"

var update = flag.Bool("update", false, "record additions in api.txt")

func TestTheRecordHolds(t *testing.T) {
	offered := commandLines(commandtest.Commands(t))
	packages := importer.ForCompiler(token.NewFileSet(), "gc", exportData)
	for _, name := range []string{"grid", "gridio", "place", "toggle"} {
		pkg, err := packages.Import(module + name)
		if err != nil {
			t.Fatal(err)
		}
		offered = append(offered, packageLines(pkg)...)
	}
	slices.Sort(offered)
	text, err := os.ReadFile("api.txt")
	if err != nil {
		t.Fatal(err)
	}
	recorded := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range recorded {
		if !slices.Contains(offered, line) {
			t.Errorf("a promise is broken: %s", line)
		}
	}
	for _, line := range offered {
		if !*update && !slices.Contains(recorded, line) {
			t.Errorf("not recorded (run go test ./api -update): %s", line)
		}
	}
	if *update && !t.Failed() {
		if err := os.WriteFile("api.txt", []byte(strings.Join(offered, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func exportData(path string) (io.ReadCloser, error) {
	file, err := exec.Command("go", "list", "-export", "-f", "{{.Export}}", path).Output()
	if err != nil {
		return nil, err
	}
	return os.Open(strings.TrimSpace(string(file)))
}

func commandLines(commands []commandtest.Command) (lines []string) {
	for _, command := range commands {
		lines = append(lines, command.Path)
		for _, flag := range command.Flags {
			lines = append(lines, command.Path+" "+flag)
		}
	}
	return lines
}

func packageLines(pkg *types.Package) (lines []string) {
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		name = pkg.Name() + "." + name
		switch object := object.(type) {
		case *types.Const:
			lines = append(lines, fmt.Sprintf("const %s %s = %s", name, describe(object.Type()), object.Val()))
		case *types.TypeName:
			lines = append(lines, typeLines(name, object.Type())...)
		case *types.Func:
			lines = append(lines, "func "+name+strings.TrimPrefix(describe(object.Type()), "func"))
		default:
			lines = append(lines, "var "+name+" "+describe(object.Type()))
		}
	}
	return lines
}

// typeLines gives a struct a line for each field, since it may gain some, and an interface only one.
func typeLines(name string, t types.Type) []string {
	lines := []string{"type " + name + " " + describe(t.Underlying())}
	if fields, ok := t.Underlying().(*types.Struct); ok {
		lines = []string{"type " + name + " struct"}
		for i := range fields.NumFields() {
			if field := fields.Field(i); field.Exported() {
				lines = append(lines, strings.TrimSpace(fmt.Sprintf("field %s.%s %s %s",
					name, field.Name(), describe(field.Type()), fields.Tag(i))))
			}
		}
	}
	onValues := types.NewMethodSet(t)
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if object, receiver := method.Obj(), "(*"+name+")"; object.Exported() {
			if onValues.Lookup(object.Pkg(), object.Name()) != nil {
				receiver = name
			}
			lines = append(lines,
				"method "+receiver+"."+object.Name()+strings.TrimPrefix(describe(object.Type()), "func"))
		}
	}
	return lines
}

// describe leaves out the names of parameters, which no caller depends on.
func describe(t types.Type) string {
	if f, ok := t.(*types.Signature); ok {
		t = types.NewSignatureType(nil, nil, nil, unnamed(f.Params()), unnamed(f.Results()), f.Variadic())
	}
	return types.TypeString(t, (*types.Package).Name)
}

func unnamed(list *types.Tuple) *types.Tuple {
	var vars []*types.Var
	for v := range list.Variables() {
		vars = append(vars, types.NewParam(token.NoPos, nil, "", v.Type()))
	}
	return types.NewTuple(vars...)
}
