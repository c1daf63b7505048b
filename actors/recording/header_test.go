package recording

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"acdream/actors/runtime/journal"
	"acdream/content/dat"
	"acdream/content/fingerprint"
	"acdream/content/pak"
	"acdream/tests/fixture"
)

func TestOldAndNewJournalsWarnOfALargeDATOnlyOnceItIsEdited(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	dir := fixture.World(t)
	cell, recorded := filepath.Join(dir, dat.Cell.FileName()), time.Now().Add(-time.Hour)
	must(t, os.Truncate(cell, dat.SmallFile+1))
	must(t, os.Chtimes(cell, time.Time{}, recorded.Add(-time.Hour)))
	dats, err := dat.Open(dir)
	must(t, err)
	defer func() { must(t, dats.Close()) }()
	source, err := fingerprint.Of(dats)
	must(t, err)
	current := Content{Iterations: source.Iterations, Fingerprint: source.Fingerprint, HashedWhole: true, BakeVersion: pak.BakeVersion}
	// This is what the first release records for these files.
	released := Content{Iterations: source.Iterations, Fingerprint: 0xFB2841F5FB683C3F, BakeVersion: pak.BakeVersion}
	warnings := func(content Content) string {
		found, err := Header{Header: journal.Header{Started: recorded}, Content: content}.Warnings(journal.Build{}, dats, dir)
		must(t, err)
		return fmt.Sprint(found)
	}
	if found := warnings(current) + warnings(released); found != "[][]" {
		t.Errorf("before any edit: %s", found)
	}
	file, err := os.OpenFile(cell, os.O_WRONLY, 0)
	must(t, err)
	_, err = file.WriteAt([]byte{1}, dat.SmallFile/2)
	must(t, err)
	must(t, file.Close())
	if !strings.Contains(warnings(current), "other DATs") || !strings.Contains(warnings(released), "edited or copied since") {
		t.Errorf("after an edit: %s and %s", warnings(current), warnings(released))
	}
}
