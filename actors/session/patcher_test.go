package session

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/zeebo/xxh3"

	"acdream/actors/msg"
	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/patch"
	"acdream/content/record"
	"acdream/net/message"
)

func describe(c patch.Change) string {
	switch {
	case c.Revision != nil:
		return fmt.Sprintf("%v %d, %d records", c.Revision.File, c.Revision.Iteration, len(c.Revision.Records))
	case c.Landblock != nil:
		return fmt.Sprintf("landblock %04X, %d records", uint16(c.Landblock.ID), len(c.Landblock.Records))
	}
	return "reset"
}

var offer = &message.DatPatch{Bytes: 300, Revisions: []message.DatRevision{
	{File: message.DatPortal, Iteration: 2073, Download: []id.Record{1, dat.IterationID}},
	{File: message.DatPortal, Iteration: 2074, Download: []id.Record{2, 3}},
	{File: message.DatCell, Iteration: 983, Purge: []id.Record{0xA9B40100}},
}}

func asset(which id.Record) *message.DatData {
	return &message.DatData{File: message.DatPortal, Record: which, Data: make([]byte, 100)}
}

func TestAPatchIsKeptAnIterationAtATime(t *testing.T) {
	p := reach(t, greeting, msg.Login{Dats: dats})
	p.say(list, &message.DatInterrogation{})
	p.say(offer)
	p.expect("server DatVersions{1 [{{0 1} 2072}]}", "keep cell 983, 0 records", "state connecting")
	p.wait(100 * time.Second)
	p.say(asset(2), asset(2), asset(9))
	p.expect("state connecting")
	if p.state.Patch != (msg.Progress{Done: 100, Total: 300}) {
		t.Errorf("%+v", p.state)
	}
	p.wait(100 * time.Second)
	p.say(asset(1))
	p.expect("keep portal 2073, 1 records", "state connecting")
	p.say(asset(3))
	p.say(&message.DatsAccepted{})
	p.expect("keep portal 2074, 2 records", "state list", "server DatsDone{}")
	if s := p.patches; !s.HasAsset(3) || s.HasAsset(9) || !s.Stale(0xA9B4) || s.Iteration(dat.Portal) != 2074 {
		t.Errorf("World has %+v", s)
	}
}

// stored returns a play, and a login that names a store with one revision.
func stored(t *testing.T) (*play, msg.Login) {
	p := newPlay(t)
	frame, err := patch.Frame(patch.Change{Revision: &patch.Revision{File: dat.Portal, Iteration: 2073, Records: []patch.Record{{ID: 1}}}})
	p.must(err)
	data := append(patch.Header(), frame...)
	p.must(os.WriteFile(filepath.Join(p.patchDir, "store"), append(data, "and what came later"...), 0o600))
	return p, msg.Login{Account: "tester", Dats: dats, Patches: patch.Ref{Name: "store", Bytes: int64(len(data)), Sum: xxh3.Hash(data)}}
}

func TestStoredPatchesCountUntilTheServerDropsThem(t *testing.T) {
	tooNew := &message.Booted{Reason: " because your DAT files are newer than expected"}
	refusedOnce := func() *play {
		p, login := stored(t)
		p.tell(login)
		p.say(list, &message.DatInterrogation{})
		p.say(tooNew)
		p.wait(redialDelay)
		p.say(list, &message.DatInterrogation{})
		p.expect("state connecting", `login tester ""`, "server DatVersions{1 [{{0 1} 2073}]}", "goodbye", `login tester ""`, "server DatVersions{1 [{{0 1} 2072}]}")
		return p
	}
	p := refusedOnce()
	p.say(&message.DatsAccepted{})
	p.expect("keep reset", "state list", "server DatsDone{}")
	if p.patches != nil {
		t.Errorf("World has %+v", p.patches)
	}

	p = refusedOnce()
	p.say(tooNew)
	p.expect("goodbye", "state disconnected") // and the store is left as it is

	p, login := stored(t)
	login.Patches.Sum++
	p.tell(login)
	p.expect("state disconnected")
	if !strings.Contains(p.state.Failure, `"store" cannot be read`) {
		t.Errorf("%+v", p.state)
	}
}

func (p *play) cellRecord(r record.Record) *message.DatData {
	data, err := record.Encode(r)
	p.must(err)
	return &message.DatData{File: message.DatCell, Record: record.IDOf(r), Data: data}
}

func TestALandblockIsFetchedWholeThoughItsCountOfCellsIsWrong(t *testing.T) {
	p := reach(t, playing, msg.Login{})
	terrain := p.cellRecord(&record.LandBlock{ID: 0xA9B4FFFF, HasInfo: true})
	room := func(which id.Cell, visible ...uint16) *message.DatData {
		return p.cellRecord(&record.EnvCell{ID: which, Environment: 0x0D000001, VisibleCells: visible})
	}
	p.tell(msg.WantLandblocks{IDs: []id.Landblock{0xA9B4, 0x2020}})
	p.expect("server DatRequest{1 0xA9B4FFFF}", "server DatRequest{1 0x2020FFFF}")
	p.say(p.cellRecord(&record.LandBlockInfo{ID: 0xA9B4FFFE, NumCells: 2}), terrain)
	p.expect("server DatRequest{3 0xA9B40100}", "server DatRequest{3 0xA9B40101}", "server DatRequest{1 0xA9B4FFFF}")
	p.say(room(0xA9B40100, 0x0107), terrain)
	p.expect("server DatRequest{3 0xA9B40107}", "server DatRequest{1 0xA9B4FFFF}")
	p.say(room(0xA9B40107, 0x0100), room(0x11110100), terrain)
	p.expect("keep landblock A9B4, 4 records", "fetched A9B4 true")

	p.say(terrain)
	p.wait(time.Minute)
	p.expect("fetched 2020 false")
	p.say(p.cellRecord(&record.LandBlock{ID: 0x2020FFFF}))
	p.expect("keep landblock 2020, 1 records", "fetched 2020 true")
}

func TestATeleportOvertakesALargeDungeon(t *testing.T) {
	p := reach(t, playing, msg.Login{})
	first := func(block id.Landblock, cells uint32) {
		p.say(p.cellRecord(&record.LandBlockInfo{ID: block.Info(), NumCells: cells}), p.cellRecord(&record.LandBlock{ID: block.Terrain()}))
	}
	p.tell(msg.WantLandblocks{IDs: []id.Landblock{0x0101}})
	first(0x0101, 4000)
	if len(p.lines) != 3+cellsAtOnce || !strings.Contains(p.lines[1], "4000 rooms") {
		t.Fatalf("%d lines: %q", len(p.lines), p.lines[:3])
	}
	p.lines = nil
	p.tell(msg.WantLandblocks{IDs: []id.Landblock{0x0202, 0x0101}})
	first(0x0202, 1)
	p.expect("server DatRequest{1 0x0202FFFF}")
	first(0x0101, 4000)
	p.expect("server DatRequest{3 0x02020100}", "server DatRequest{1 0x0202FFFF}")
}
