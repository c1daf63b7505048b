package msg_test

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/digest"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
)

// storedFields lists every value within a t, as a journal's CBOR has it.
func storedFields(path string, t reflect.Type) []string {
	switch t.Kind() {
	case reflect.Pointer:
		return storedFields(path, t.Elem())
	case reflect.Slice, reflect.Array:
		return storedFields(path+"[]", t.Elem())
	case reflect.Interface: // a command, whose fields depend on its verb
		var lines []string
		for row := range command.All() {
			if row.By == command.World || row.Command == (command.Shot{}) {
				lines = append(lines, storedFields(fmt.Sprintf("%s<%s>", path, row.Verb()), reflect.TypeOf(row.Command))...)
			}
		}
		return lines
	case reflect.Struct:
		lines := []string{path}
		for f := range t.Fields() {
			if f.Anonymous && f.Type.Kind() == reflect.Struct {
				lines = append(lines, storedFields(path, f.Type)[1:]...)
				continue
			}
			if !f.IsExported() {
				lines = append(lines, path+"."+f.Name+" is not exported, so it is lost")
			}
			// CBOR goes by these tags before the field's name.
			name, _, _ := strings.Cut(cmp.Or(f.Tag.Get("cbor"), f.Tag.Get("json"), f.Name), ",")
			lines = append(lines, storedFields(path+"."+name, f.Type)...)
		}
		return lines
	}
	return []string{fmt.Sprintf("%s %v", path, t.Kind())}
}

func TestInputsKeepTheNamesAndFieldsThatJournalsHold(t *testing.T) {
	text, err := os.ReadFile("testdata/inputs.txt")
	if err != nil {
		t.Fatal(err)
	}
	pinned := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(text), "\r", "")), "\n")
	have := storedFields("Tick", reflect.TypeFor[kernel.Tick]())
	for name, m := range msg.Vocabulary.Inputs {
		have = append(have, storedFields(name, reflect.TypeOf(m))...)
	}
	slices.Sort(have)
	for _, line := range have {
		if !slices.Contains(pinned, line) {
			t.Errorf("new, so add it to testdata/inputs.txt: %s", line)
		}
	}
	for _, line := range pinned {
		if !slices.Contains(have, line) {
			t.Errorf("old journals hold this, so it must stay: %s", line)
		}
	}
}

func TestEveryMessageHasAWholeDigest(t *testing.T) {
	checked := map[string]bool{}
	check := func(m kernel.Message) {
		checked[kernel.Name(m)] = true
		if err := digest.Check(reflect.TypeOf(m)); err != nil {
			t.Error(err)
		}
	}
	for _, m := range msg.Vocabulary.Inputs {
		check(m)
	}
	for _, m := range []kernel.Message{
		kernel.Crashed{}, msg.RegionJob{}, msg.LandblockJob{}, msg.ForecastJob{}, msg.ModelJob{}, msg.AssetJob{}, msg.Request{}, msg.Cancel{},
		msg.Answer{}, msg.Work{}, msg.Worked{}, view.Done{}, msg.Ticked{}, msg.Reported{}, view.Heard{}, view.LoadFailed{}, msg.Apply{}, msg.Draw{},
		msg.Transmit{}, msg.FromServer{}, msg.ToServer{}, msg.ServerTime{}, msg.Traffic{}, msg.SessionState{}, msg.Begin{},
		msg.Focus{}, msg.Unfocus{}, msg.WantModel{}, msg.ReleaseModel{}, msg.Credit{}, msg.Begun{}, msg.RegionLoaded{},
		msg.AssetLoaded{}, msg.AssetFreed{}, msg.LandblockLoaded{}, msg.LandblockUnloaded{}, msg.LandblockMissed{},
		msg.ArrivalJob{}, msg.Ground{}, msg.ModelReady{}, msg.Idle{}, msg.Census{}, msg.Spawn{}, msg.Spawned{}, msg.Receipt{}, msg.Cache{},
		msg.Notify{}, msg.Patches{}, msg.WantLandblocks{}, msg.LandblockFetched{}, msg.KeepPatch{}, msg.PatchedJob{},
	} {
		check(m)
	}
	files, _ := filepath.Glob("*.go")
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			if f, ok := declaration.(*ast.FuncDecl); ok && f.Name.Name == "About" {
				if m := fmt.Sprint(f.Recv.List[0].Type); !checked[m] {
					t.Errorf("%s is a message, so add it to this test's list", m)
				}
			}
		}
	}
}
