package conformance

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"acdream/content/dat"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/tests/fixture"
)

// peerKinds has the peers' names for kinds, where they differ from ours.
var peerKinds = map[string]string{"pal_set": "palette_set"}

func TestRecordsMatchThePeers(t *testing.T) {
	expected := fixture.JSON[struct {
		Dats map[string]map[string]map[id.Record]json.RawMessage
	}](t, "world/records.json")
	seen := map[record.Kind]bool{}
	for name, types := range expected.Dats {
		file := embeddedDat(t, name)
		for kindName, records := range types {
			if slices.Contains([]string{"wave", "sound_table", "string_table"}, kindName) {
				continue // the client has no use for them
			}
			for which, text := range records {
				var got peerObject
				if kindName == "iteration" {
					got = peerIteration(file.Iteration())
				} else {
					kind := record.KindOf(file.Kind(), which)
					if kind.String() != kindName && kind.String() != peerKinds[kindName] {
						t.Fatalf("%v is a %v, want %s", which, kind, kindName)
					}
					got, seen[kind] = peerForm(decodeStored(t, file, which)), true
				}
				var want any
				decoder := json.NewDecoder(bytes.NewReader(text))
				decoder.UseNumber()
				if err := decoder.Decode(&want); err != nil {
					t.Fatal(err)
				}
				matchPeer(t, kindName+" "+which.String(), got, want)
			}
		}
	}
	if len(seen) != int(record.KindPhysicsScriptTable) {
		t.Errorf("only %d kinds were compared", len(seen))
	}
}

func decodeStored(t *testing.T, file *dat.File, which id.Record) record.Record {
	t.Helper()
	stored, err := file.Read(which)
	if err != nil {
		t.Fatal(err)
	}
	r, err := record.Decode(record.KindOf(file.Kind(), which), stored)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// The encoder must write what DatReaderWriter wrote, or the generated world would
// prove only that we can read ourselves.
func TestRecordsEncodeToThePeersBytes(t *testing.T) {
	named := fixture.JSON[struct {
		Records map[string]id.Record `json:"named_records"`
	}](t, "world/manifest.json").Records
	for _, name := range []string{"client_portal.dat", "client_cell_1.dat", "client_highres.dat"} {
		file := embeddedDat(t, name)
		for entry, err := range file.All() {
			if err != nil {
				t.Fatal(err)
			}
			if record.KindOf(file.Kind(), entry.ID) == record.Unknown || entry.ID == named["sparse_keys_beyond_retail"] {
				continue
			}
			r := decodeStored(t, file, entry.ID)
			if !json.Valid([]byte(record.Describe(r))) {
				t.Errorf("the description of %v is not JSON", entry.ID)
			}
			got, err := record.Encode(r)
			if err != nil {
				t.Fatal(err)
			}
			want, err := file.ReadEntry(entry)
			if err != nil || len(got) != len(want.Data) {
				t.Fatalf("%v: %d bytes, want %d (%v)", entry.ID, len(got), len(want.Data), err)
			}
			// The peers' padding holds garbage, and ours zeros. It is padding if it changes nothing.
			again, err := record.Decode(record.KindOf(file.Kind(), entry.ID), dat.Record{ID: entry.ID, Data: got})
			if err != nil || !reflect.DeepEqual(again, r) {
				t.Errorf("%v does not survive encoding: %v", entry.ID, err)
			}
			for i := range got {
				if got[i] != want.Data[i] && got[i] != 0 {
					t.Errorf("%v differs at offset %d of %d: %02X, want %02X", entry.ID, i, len(got), got[i], want.Data[i])
					break
				}
			}
		}
	}
}

// peerObject is a record, or a part of one, under the keys of records.json.
type peerObject = map[string]any

// matchPeer compares exactly and both ways. The peers leave out what is empty.
func matchPeer(t *testing.T, path string, got, want any) {
	switch g := got.(type) {
	case geom.Vec3:
		got = g.Array()
	case geom.Frame:
		got = []float32{g.Origin.X, g.Origin.Y, g.Origin.Z, g.Rotation.W, g.Rotation.X, g.Rotation.Y, g.Rotation.Z}
	case geom.Sphere:
		got = []float32{g.Center.X, g.Center.Y, g.Center.Z, g.Radius}
	case geom.Plane:
		got = []float32{g.Normal.X, g.Normal.Y, g.Normal.Z, g.D}
	case record.UV:
		got = []float32{g.U, g.V}
	case bool:
		got = peerBit(1, g)
	}
	v := reflect.ValueOf(got)
	list := v.Kind() == reflect.Slice || v.Kind() == reflect.Array
	same := false
	switch want := want.(type) {
	case nil:
		same = got == nil || (list || v.Kind() == reflect.Map) && v.Len() == 0
	case peerObject:
		var object peerObject
		object, same = got.(peerObject)
		for key := range want {
			if _, ok := object[key]; !ok {
				t.Errorf("%s lacks %s", path, key)
			}
		}
		for key, member := range object {
			matchPeer(t, path+"."+key, member, want[key])
		}
	case []any:
		if same = list && v.Len() == len(want); same {
			for i := range want {
				matchPeer(t, path+"."+strconv.Itoa(i), v.Index(i).Interface(), want[i])
			}
		}
	case bool:
		same = got == peerBit(1, want)
	case string:
		same = fmt.Sprint(got) == want
	case json.Number:
		if v.CanFloat() {
			number, err := strconv.ParseFloat(want.String(), v.Type().Bits())
			same = err == nil && number == v.Float()
		} else {
			same = fmt.Sprintf("%d", got) == want.String()
		}
	}
	if !same {
		t.Errorf("%s = %.80v, want %.80v", path, fmt.Sprint(got), fmt.Sprint(want))
	}
}

func peerBit(mask int, on bool) int {
	if on {
		return mask
	}
	return 0
}

// peerIf is for parts that the peers leave out.
func peerIf(present bool, v any) any {
	if present {
		return v
	}
	return nil
}

func peerList[T, U any](items []T, form func(T) U) (list []U) {
	for _, item := range items {
		list = append(list, form(item))
	}
	return list
}

func peerTable[T any](items []T, form func(T) (key, value any)) peerObject {
	table := peerObject{}
	for _, item := range items {
		key, value := form(item)
		table[fmt.Sprint(key)] = value
	}
	return table
}
