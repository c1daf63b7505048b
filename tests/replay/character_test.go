package replay_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"acdream/actors/report"
	"acdream/content/id"
	"acdream/tests/fixture"
	"acdream/tests/worlds"
)

// truth is a character as ACE's own objects had it.
type truth struct {
	report.Character
	Attributes map[string]report.Trait `json:"attributes"`
	Skills     map[string]report.Trait `json:"skills"`
	Vitals     map[string]report.Vital `json:"vitals"`
	Items      []struct {
		report.Item
		Slot     *int
		PackSlot bool `json:"is_pack_slot"`
	} `json:"items"`
}

// firstRecords cuts a little-endian pcap.
func firstRecords(capture []byte, n int) []byte {
	const fileHeader, recordHeader = 24, 16
	end := fileHeader
	for range n {
		end += recordHeader + int(binary.LittleEndian.Uint32(capture[end+8:]))
	}
	return capture[:end]
}

func TestTheCharacterIsTheServersAtEveryCheckpoint(t *testing.T) {
	read := func(name string) []byte {
		data, err := os.ReadFile(fixture.External(t, name))
		must(t, err)
		return data
	}
	dir := fixture.World(t)
	must(t, os.WriteFile(filepath.Join(dir, "client_portal.dat"), read("dat/rules/client_portal.dat"), 0o600))
	content := worlds.Open(t, dir)
	for _, name := range []string{"1_items", "2_fights", "3_death", "4_trade_a", "4_trade_b"} {
		type checkpoint struct {
			After   string
			Packets int
			Truth   truth
		}
		var session struct {
			Packets     int
			Final       truth
			Checkpoints []checkpoint
		}
		must(t, json.Unmarshal(read("play/"+name+".json"), &session))
		for _, at := range append(session.Checkpoints, checkpoint{"all", session.Packets, session.Final}) {
			last, _ := imported(t, content, firstRecords(read("play/"+name+".pcap"), at.Packets))
			if diff := at.Truth.diff(last.Character); diff != "" {
				t.Errorf("%s, after %s (-ACE +ours):\n%s", name, at.After, diff)
			}
			if last.Traffic.MalformedMessages > 0 || last.Traffic.UnknownMessages > 0 {
				t.Errorf("%s, after %s: %+v", name, at.After, last.Traffic)
			}
		}
	}
}

// diff also demands ACE's order within each pack.
func (want truth) diff(got *report.Character) string {
	c := want.Character
	c.Attributes, c.Vitals, c.Skills = slices.Collect(maps.Values(want.Attributes)), slices.Collect(maps.Values(want.Vitals)), slices.Collect(maps.Values(want.Skills))
	for i := range c.Enchantments {
		if e := &c.Enchantments[i]; e.Spell == 666 {
			e.Layer = 0 // ACE stores vitae in layer 1, and tells every client 0
		}
	}
	type list struct {
		container id.Object
		packs     bool
	}
	places, order := map[id.Object]list{}, map[list][]id.Object{}
	for _, item := range want.Items {
		c.Items = append(c.Items, item.Item)
		if item.Slot != nil && item.Container != nil {
			places[item.GUID] = list{*item.Container, item.PackSlot}
		}
	}
	for _, item := range got.Items {
		if in, listed := places[item.GUID]; listed {
			order[in] = append(order[in], item.GUID)
		}
	}
	for _, item := range want.Items {
		if in, listed := places[item.GUID]; listed && slices.Index(order[in], item.GUID) != *item.Slot {
			return fmt.Sprintf("%s is in slot %d, and ACE has it in %d", item.Name, slices.Index(order[in], item.GUID), *item.Slot)
		}
	}
	return cmp.Diff(&c, got, cmpopts.EquateEmpty(), cmpopts.IgnoreFields(report.Trait{}, "Name"), cmpopts.IgnoreFields(report.Vital{}, "Name"),
		cmpopts.SortSlices(func(x, y report.Trait) bool { return x.ID < y.ID }), cmpopts.SortSlices(func(x, y report.Vital) bool { return x.ID < y.ID }),
		cmpopts.SortSlices(func(x, y report.Item) bool { return x.GUID < y.GUID }),
		cmpopts.SortSlices(func(x, y report.Enchantment) bool {
			return x.Spell < y.Spell || x.Spell == y.Spell && x.Layer < y.Layer
		}))
}
