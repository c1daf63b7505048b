package saves

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"acdream/content/rules"
	"acdream/content/worldgen"
	"acdream/net/server"
	"acdream/net/server/island"
	"acdream/net/server/realm"
	"acdream/tests/worlds"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"go.etcd.io/bbolt"
)

func must(t testing.TB, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

// sample returns a save of format 1: an account with three characters, of whom one has been shopping.
func sample(t testing.TB) []byte { return unpack(t, "testdata/format1.save.gz") }

func unpack(t testing.TB, path string) []byte {
	packed, err := os.ReadFile(path)
	must(t, err)
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	must(t, err)
	data, err := io.ReadAll(reader)
	must(t, err)
	return data
}

func folderWith(t testing.TB, data []byte) string {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, FileName), data, 0o600))
	return dir
}

func load(dir string) (server.Saved, error) {
	f, err := Open(dir)
	if err != nil {
		return server.Saved{}, err
	}
	all, err := f.Load()
	return all, errors.Join(err, f.Close())
}

func TestFormatOneOpensWhole(t *testing.T) {
	all, err := load(folderWith(t, sample(t)))
	must(t, err)
	if len(all.Accounts) != 1 || len(all.Accounts[0].Characters) != 3 || len(all.Characters) != 3 {
		t.Fatalf("it holds %+v", all)
	}
	shopper := all.Characters[2]
	helmet := slices.ContainsFunc(shopper.Belongings, func(b realm.Belonging) bool { return b.Class == 75 && b.WornAt == rules.SlotHead })
	packed := slices.ContainsFunc(shopper.Belongings, func(b realm.Belonging) bool { return len(b.Contents) == 1 && len(b.Contents[0].Pages) == 3 })
	if !strings.HasPrefix(shopper.Name, "Mara ") || shopper.Stats.Int(rules.IntCoins) != 1625 || !helmet || !packed {
		t.Errorf("the last character is %+v", shopper)
	}
}

func TestFormatTwoOpensWhole(t *testing.T) {
	all, err := load(folderWith(t, unpack(t, "testdata/format2.save.gz")))
	must(t, err)
	var holders []string
	for _, left := range all.Surroundings.Leavings {
		if len(left.Items) > 0 {
			holders = append(holders, left.Holder)
		}
	}
	slices.Sort(holders)
	if c := all.Characters[0]; !slices.Equal(holders, []string{"", "Chest", "Corpse of " + c.Name}) || len(c.Stats.Spellbook) != 1 || c.DiedAt.Cell == 0 {
		t.Errorf("things lie in %q, and the character is %+v", holders, c)
	}
}

func TestFormatThreeOpensWhole(t *testing.T) {
	all, err := load(folderWith(t, unpack(t, "testdata/format3.save.gz")))
	must(t, err)
	s, mace := all.Surroundings, all.Characters[0].Belongings[0]
	if mace.Charm.Amount != 3 || mace.Charm.Left.Round(time.Second) != 1739*time.Second || s.LastCharacter != all.Characters[0].ID+1 {
		t.Errorf("the mace is %+v, and the last guid %v", mace, s.LastCharacter)
	}
	if len(s.Dens) != 2 || s.Dens[0].Charm.Amount != -25 || s.Dens[1].ReturnsIn.Round(time.Second) != 37*time.Second {
		t.Errorf("the dens are %+v", s.Dens)
	}
	if len(s.Portals) != 1 || s.Portals[0].Name != "Portal to Saltmarket" || s.Portals[0].Left.Round(time.Second) != 59*time.Second {
		t.Errorf("the portals are %+v", s.Portals)
	}
	if len(s.Leavings) != 4 || s.Leavings[0].RefillsIn.Round(time.Second) != 46*time.Second || !s.Leavings[3].OfMonster {
		t.Errorf("the leavings are %+v", s.Leavings)
	}
}

func TestEachFormatIsWholeAfterAServerHasSavedItAgain(t *testing.T) {
	config, err := server.ConfigFor(worlds.BuiltIn(t).DATs, nil)
	must(t, err)
	config.Population = island.Population(worldgen.NewAtlas(0))
	for format := 1; format <= Format; format++ {
		f, err := Open(folderWith(t, unpack(t, fmt.Sprintf("testdata/format%d.save.gz", format))))
		must(t, err)
		was, err := f.Load()
		must(t, err)
		config.Store = f
		s, err := server.New(config)
		must(t, err)
		s.Shutdown()
		is, err := f.Load()
		must(t, errors.Join(err, s.Err(), f.db.View(func(tx *bbolt.Tx) error {
			if stated := string(tx.Bucket(metaBucket).Get(formatKey)); stated != strconv.Itoa(Format) {
				return fmt.Errorf("format %d became %s", format, stated)
			}
			return nil
		}), f.Close()))

		// The world adds its chests to an older sample, and lays on the ground what was in a chest that it lacks.
		if format < 3 {
			for _, left := range was.Surroundings.Leavings {
				for _, item := range left.Items {
					holds := func(l realm.Leaving) bool {
						return l.Owner == left.Owner && slices.ContainsFunc(l.Items, func(b realm.Belonging) bool { return cmp.Equal(b, item) })
					}
					if !slices.ContainsFunc(is.Surroundings.Leavings, holds) {
						t.Errorf("format %d lost %+v", format, item)
					}
				}
			}
			was.Surroundings = &realm.Surroundings{Leavings: is.Surroundings.Leavings, LastCharacter: was.Characters[len(was.Characters)-1].ID}
		}
		if diff := cmp.Diff(was, is, cmpopts.EquateApprox(0, 1e-6)); diff != "" {
			t.Errorf("format %d changed by %s", format, diff)
		}
	}
}

func TestWhatCannotBeReadIsRefusedAndLeftAsItIs(t *testing.T) {
	whole := sample(t)
	newer := folderWith(t, whole)
	db, err := bbolt.Open(filepath.Join(newer, FileName), 0o600, nil)
	must(t, err)
	must(t, errors.Join(db.Update(func(tx *bbolt.Tx) error { return tx.Bucket(metaBucket).Put(formatKey, []byte(strconv.Itoa(Format+1))) }), db.Close()))
	for dir, words := range map[string]string{
		newer:              "takes a newer acdream",
		folderWith(t, nil): "it is empty; put back a copy",
		folderWith(t, []byte(strings.Repeat("my notes\n", 2000))):              "is not a save",
		folderWith(t, whole[:3*4096]):                                          "damaged",
		folderWith(t, bytes.ReplaceAll(whole, []byte("1625"), []byte("9625"))): "checksum",
	} {
		before, errBefore := os.ReadFile(filepath.Join(dir, FileName))
		_, err := load(dir)
		after, errAfter := os.ReadFile(filepath.Join(dir, FileName))
		must(t, errors.Join(errBefore, errAfter))
		if err == nil || !strings.Contains(err.Error(), words) || !bytes.Equal(before, after) {
			t.Errorf("want %q, got %v; unchanged: %t", words, err, bytes.Equal(before, after))
		}
	}
}

func TestASaveThatIsNotWhereItIsSoughtIsNoticed(t *testing.T) {
	dir := folderWith(t, sample(t))
	if _, err := Open(filepath.Join(dir, FileName)); err == nil || !strings.Contains(err.Error(), "name the folder") {
		t.Errorf("the file in the place of its folder: %v", err)
	}
	must(t, os.Rename(filepath.Join(dir, FileName), filepath.Join(dir, "acdream (1).save")))
	for _, want := range []bool{true, false} {
		f, err := Open(dir)
		must(t, err)
		must(t, f.Close())
		if f.New != want {
			t.Errorf("New is %t", f.New)
		}
	}
}

// FuzzCharacter gives a realm any record that has the right checksum.
func FuzzCharacter(f *testing.F) {
	all, err := load(folderWith(f, sample(f)))
	must(f, err)
	for _, c := range all.Characters {
		text, err := json.Marshal(c)
		must(f, err)
		f.Add(text)
	}
	config, err := server.ConfigFor(worlds.BuiltIn(f).DATs, nil)
	must(f, err)
	config.Population = island.Population(worldgen.NewAtlas(0))
	f.Fuzz(func(t *testing.T, text []byte) {
		c, err := decode[realm.Character](seal(text))
		if err != nil {
			return
		}
		s, err := server.New(config)
		must(t, err)
		if first, second := s.Realm.Restore(c), s.Realm.Restore(c); first == nil && second == nil {
			t.Error("a character was taken in twice")
		}
	})
}
