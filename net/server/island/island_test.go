package island

import (
	"testing"

	"acdream/content/landblock"
	"acdream/content/physics"
	"acdream/content/rules"
	"acdream/content/worldgen"
	"acdream/net/server/realm"
	"acdream/tests/worlds"
)

func TestEveryDenHasItsMonsterOnDryGround(t *testing.T) {
	loader, err := landblock.NewLoader(worlds.BuiltIn(t).DATs)
	if err != nil {
		t.Fatal(err)
	}
	land := realm.NewLand(loader, nil)
	for _, den := range worldgen.NewAtlas(0).Dens {
		at := land.Stand(den.At)
		block, err := loader.Load(at.Cell.Landblock(), landblock.Near)
		if _, known := Monster(den.Monster); !known || err != nil {
			t.Fatalf("%s: %v", den.Monster, err)
		}
		space := physics.NewSpace()
		space.Add(block.Collision)
		ground, _ := block.Terrain.Ground(at.Origin.X, at.Origin.Y)
		wet := !at.Cell.Interior() && at.Origin.Z < ground-0.05
		if wet || space.Stuck(&physics.Body{Position: at}) || den.At.Cell.Interior() && at.Cell != den.At.Cell {
			t.Errorf("the %s of %s stands at %s; in water: %v", den.Monster, den.At.Loc(), at.Loc(), wet)
		}
	}
}

func TestTheTablesAgree(t *testing.T) {
	tables, err := rules.Load(worlds.BuiltIn(t).DATs)
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range tables.Spells {
		if spell := rules.SpellID(row.ID); spell != rules.VitaeSpell && (grimoire[spell] == nil || scrolls[spell] == nil) {
			t.Errorf("%s does nothing, or has no scroll", row.Name)
		}
	}
	classes := map[uint32]*realm.Kind{}
	for _, k := range kinds {
		if classes[k.Class] != nil {
			t.Errorf("%s has the class of %s", k.Name, classes[k.Class].Name)
		}
		classes[k.Class] = k
	}
	for name, m := range bestiary {
		for _, drop := range m.Loot {
			if classes[drop.Class] != drop.Kind || drop.Count > max(1, int(drop.MaxStack)) {
				t.Errorf("the %s that a %s drops could not be saved", drop.Name, name)
			}
		}
	}
	for _, r := range worldgen.NewAtlas(0).Residents {
		if r.Role != "" && dialogue[r.Name] == nil {
			t.Errorf("%s has nothing to say", r.Name)
		}
	}
}
