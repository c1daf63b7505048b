package worldgen

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"acdream/content/anim"
	"acdream/content/appearance"
	"acdream/content/dat"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/record"
	"acdream/content/worldgen/land"
)

// hashes holds the built-in world of each Version. Caches are named by the
// Version, so a world that changes needs a new one.
var hashes = map[string]string{"world-5": "2b0a44b556d3ae43", "world-6": "72f90cfe6d8a3101", "world-7": "6ce1ef43b06a4aed", "world-8": "046610d411b6662b", "world-9": "816d549d88da63a9"}

// demo is the built-in world, which all tests share.
var demo struct {
	dir      string
	dats     *dat.Set
	progress [][2]int
}

func TestMain(m *testing.M) {
	var err error
	demo.dir, err = os.MkdirTemp("", "worldgen")
	if err == nil {
		err = Generate(context.Background(), demo.dir, Options{Progress: func(done, total int) {
			demo.progress = append(demo.progress, [2]int{done, total})
		}})
	}
	if err == nil {
		demo.dats, err = dat.Open(demo.dir)
	}
	status := 1
	if err == nil {
		status = m.Run()
		err = demo.dats.Close()
	}
	err = errors.Join(err, os.RemoveAll(demo.dir))
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		status = 1
	}
	os.Exit(status)
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func hashOf(t *testing.T, dir string) string {
	sum := sha256.New()
	for kind := range dat.Kind(fileCount) {
		sum.Write(must(os.ReadFile(filepath.Join(dir, kind.FileName())))(t))
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:8])
}

func names(t *testing.T, dir string) (list []string) {
	for _, entry := range must(os.ReadDir(dir))(t) {
		list = append(list, entry.Name())
	}
	return list
}

func TestTheWorldIsThatOfItsVersion(t *testing.T) {
	if got := hashOf(t, demo.dir); got != hashes[Version] {
		t.Errorf("the world's hash is %s, and that of %s is %s: give a changed world a new Version", got, Version, hashes[Version])
	}
}

func TestProgressRisesToItsTotal(t *testing.T) {
	last := demo.progress[len(demo.progress)-1]
	if last[0] != last[1] || !slices.IsSortedFunc(demo.progress, func(a, b [2]int) int { return a[0] - b[0] }) {
		t.Errorf("progress was %v", demo.progress)
	}
}

func TestEveryRecordDecodes(t *testing.T) {
	report := must(record.Verify(t.Context(), demo.dats.Files()))(t)
	if len(report.Failures) > 0 || report.Kinds["land_block"] != islandBlocks*islandBlocks+1 {
		t.Errorf("got %+v", report)
	}
}

func TestTheIslandIsLargeAndRingedBySea(t *testing.T) {
	loader := must(landblock.NewLoader(demo.dats))(t)
	dry := 0
	for i := range islandBlocks * islandBlocks {
		x, y := i/islandBlocks, i%islandBlocks
		block := must(loader.Load(islandFirst+id.Landblock(x<<8+y), landblock.Far))(t)
		if !block.Terrain.DeepSea() {
			dry++
			if margin := min(x, y, islandBlocks-1-x, islandBlocks-1-y); margin < 6 {
				t.Errorf("%v is land, %d landblocks from the map's edge", block.ID, margin)
			}
		}
	}
	if dry < 32*32 {
		t.Errorf("the island has %d landblocks", dry)
	}
}

func TestAnySeedJoinsItsTowns(t *testing.T) {
	for seed := range uint64(4) {
		if m, err := islandMap(fold(seed + 1)); err != nil || m.Height(geom.V(96, 96, 0)) != land.Level(towns[0].level) {
			t.Errorf("seed %d: %v", seed+1, err)
		}
	}
}

func TestEveryLookComposes(t *testing.T) {
	atlas := NewAtlas(0)
	descs := atlas.Looks
	for _, resident := range atlas.Residents {
		if resident.Setup == HumanSetup {
			descs = append(descs, resident.Look)
		}
	}
	for _, desc := range descs {
		look := must(appearance.Compose(demo.dats, HumanSetup, desc))(t)
		if len(look.Problems) > 0 || len(look.Textures) == 0 {
			t.Errorf("%+v gives %d dyed textures, and problems %v", desc, len(look.Textures), look.Problems)
		}
	}
}

func TestPeopleRunAndDoorsOpen(t *testing.T) {
	play := func(setup id.Setup, motions id.MotionTable) *anim.Player {
		return anim.NewPlayer(must(anim.Load(demo.dats, anim.NewCache(1<<20), setup, motions))(t), anim.State{})
	}
	forward := func(command anim.Command) anim.State { return anim.State{Forward: anim.Motion{Command: command}} }
	human := play(HumanSetup, HumanMotions)
	for _, emote := range []record.Command{Wave, Bow, LifestoneRecall, MarketplaceRecall} {
		if !human.Act(anim.Motion{Command: anim.Command(emote)}) {
			t.Errorf("a human cannot do %v", emote)
		}
	}
	for _, runner := range []*anim.Player{play(HumanSetup, HumanMotions), play(SheepSetup, SheepMotions)} {
		runner.Set(forward(0x07))
		runner.Advance(1, nil)
		if runner.Pace().Velocity.Sub(geom.V(0, 4, 0)).Len() > 1e-4 {
			t.Errorf("running gives %+v", runner.Pace())
		}
	}

	door := play(DoorSetup, DoorMotions)
	for _, move := range []struct {
		command  anim.Command
		ethereal uint32
	}{{0x0B, 1}, {0x0C, 0}} {
		door.Set(forward(move.command))
		if fired := door.Advance(2, nil); len(fired) != 2 || fired[0].Effect != (record.Switch{On: move.ethereal}) || fired[1].Type != record.HookSound {
			t.Errorf("command %#x fires %+v", move.command, fired)
		}
	}
}

func TestAnotherProgramsFilesAreKept(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "Client_Cell_1.DAT")
	if err := os.WriteFile(path, []byte("precious"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := Generate(t.Context(), dir, Options{}); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v, want an error that names the file", err)
	}
	if got := names(t, dir); len(got) != 1 || string(must(os.ReadFile(path))(t)) != "precious" {
		t.Errorf("the folder now has %v", got)
	}
}

func TestAWorldIsReplacedWhollyOrNotAtAll(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(demo.dir)); err != nil {
		t.Fatal(err)
	}
	files, hash := names(t, dir), hashOf(t, dir)
	ctx, cancel := context.WithCancel(t.Context())
	if err := Generate(ctx, dir, Options{Seed: 1, Scale: Retail, Progress: func(int, int) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gives %v", err)
	}
	if !slices.Equal(names(t, dir), files) || hashOf(t, dir) != hash {
		t.Errorf("a cancelled run changed the folder, which has %v", names(t, dir))
	}
	if err := Generate(t.Context(), dir, Options{Seed: 1}); err != nil || !slices.Equal(names(t, dir), files) || hashOf(t, dir) == hash {
		t.Errorf("another seed gives %v, and leaves %v", err, names(t, dir))
	}
}

func TestAnUnknownScaleWritesNothing(t *testing.T) {
	dir := t.TempDir()
	if err := Generate(t.Context(), dir, Options{Scale: "vast"}); err == nil || len(names(t, dir)) > 0 {
		t.Errorf("got %v, and files %v", err, names(t, dir))
	}
}
