package conformance

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"path/filepath"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/tests/fixture"
)

func sha256Hex(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

func embeddedDat(t testing.TB, name string) *dat.File {
	t.Helper()
	file, err := dat.FromBytes(name, fixture.Bytes(t, "world/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

type indexedRecord struct {
	ID                      id.Record
	Offset, Size, Iteration uint32
	SHA256                  string
}

type indexedHeader struct {
	Magic         id.Record
	BlockSize     uint32    `json:"block_size"`
	FileSize      uint32    `json:"file_size"`
	DataSet       uint32    `json:"data_set"`
	DataSubset    id.Record `json:"data_subset"`
	FreeHead      uint32    `json:"free_head"`
	FreeTail      uint32    `json:"free_tail"`
	FreeCount     uint32    `json:"free_count"`
	Root          uint32    `json:"btree_root"`
	EngineVersion uint32    `json:"engine_version"`
	GameVersion   uint32    `json:"game_version"`
	VersionMajor  string    `json:"version_major"`
	VersionMinor  uint32    `json:"version_minor"`
	Iteration     int
	RecordCount   int `json:"record_count"`
	Records       []indexedRecord
}

type containerIndex struct{ Dats map[string]indexedHeader }

// indexOf walks the directory, and reads each record by a search of its own.
func indexOf(t *testing.T, file *dat.File) (records []indexedRecord) {
	t.Helper()
	for entry, err := range file.All() {
		stored, readErr := file.Read(entry.ID)
		if err := errors.Join(err, readErr); err != nil {
			t.Error(err)
		}
		records = append(records, indexedRecord{entry.ID, entry.Offset, entry.Size, entry.Iteration, sha256Hex(stored.Data)})
	}
	return records
}

func TestContainersMatchTheIndex(t *testing.T) {
	index := fixture.JSON[containerIndex](t, "world/index.json")
	files := fixture.Open(t, fixture.World(t)).Files()
	if len(files) != len(index.Dats) {
		t.Fatalf("opened %d files of %d", len(files), len(index.Dats))
	}
	for _, file := range files {
		h, records := file.Header(), indexOf(t, file)
		got := indexedHeader{
			id.Record(h.Magic), h.BlockSize, h.FileSize, h.DataSet, id.Record(h.DataSubset), h.FreeHead, h.FreeTail, h.FreeCount,
			h.Root, h.EngineVersion, h.GameVersion, hex.EncodeToString(h.VersionMajor[:]), h.VersionMinor,
			file.Iteration().Count, len(records), records,
		}
		if diff := cmp.Diff(index.Dats[filepath.Base(file.Path())], got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", file.Path(), diff)
		}
	}
}

func TestContainerWithCommunityLeaves(t *testing.T) {
	want := fixture.JSON[struct{ Records []indexedRecord }](t, "world/extra/index.json").Records
	file := embeddedDat(t, "extra/community_leaves.dat")
	var got []indexedRecord
	for _, r := range indexOf(t, file) {
		got = append(got, indexedRecord{ID: r.ID, Size: r.Size, SHA256: r.SHA256})
		// Only a search that misses reaches a leaf's branches.
		if _, _, err := file.Lookup(r.ID + 1); err != nil {
			t.Error(err)
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestManyReadersShareOneDat(t *testing.T) {
	index := fixture.JSON[containerIndex](t, "world/index.json")
	set := fixture.Open(t, fixture.World(t))
	var readers sync.WaitGroup
	for reader := range 16 {
		readers.Go(func() {
			for _, kind := range []dat.Kind{dat.Portal, dat.Cell} {
				records := index.Dats[kind.FileName()].Records
				for i := range 250 {
					want := records[(i*(reader+1)+reader)%len(records)]
					stored, err := set.File(kind).Read(want.ID)
					if known := record.KindOf(kind, want.ID); err == nil && known != record.Unknown {
						_, err = record.Decode(known, stored)
					}
					if err != nil || sha256Hex(stored.Data) != want.SHA256 {
						t.Errorf("reader %d got other bytes for %v: %v", reader, want.ID, err)
					}
				}
			}
		})
	}
	readers.Wait()
}
