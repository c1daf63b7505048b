package gamefiles

import (
	"context"
	"errors"
	"os"
	"slices"
	"testing"

	"acdream/content/bake"
	"acdream/content/pak"
	"acdream/tests/fixture"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open opens and closes a world, and returns where it was, and whether it was baked.
func open(t *testing.T, at Location, options Options) (opened Location, baked bool, err error) {
	options.Baked = func(*bake.Result) { baked = true }
	files, err := at.Open(t.Context(), options)
	if err != nil {
		return at, baked, err
	}
	return files.Location, baked, files.Close()
}

func privateCache(t *testing.T) {
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(variable, t.TempDir())
	}
}

func TestAPakIsBakedOnlyWhenAskedAndNeeded(t *testing.T) {
	privateCache(t)
	at := Location{DatDir: fixture.World(t)}
	if _, _, err := open(t, at, Options{}); !errors.Is(err, pak.ErrNoPak) {
		t.Errorf("before a bake: %v", err)
	}
	var stages []Stage
	show := func(ctx context.Context, stage Stage, job Job) error {
		stages = append(stages, stage)
		return job(ctx, func(int, int) {})
	}
	for _, want := range []bool{true, false} {
		if _, baked, err := open(t, at, Options{Bake: true, Show: show}); err != nil || baked != want {
			t.Errorf("baked: %v, want %v; %v", baked, want, err)
		}
	}
	if !slices.Equal(stages, []Stage{Baking, Baking}) {
		t.Errorf("it showed %v", stages)
	}
}

func TestAStageThatIsGivenUpEndsTheOpening(t *testing.T) {
	giveUp := func(context.Context, Stage, Job) error { return context.Canceled }
	for _, at := range []Location{{}, {DatDir: fixture.World(t)}} {
		if _, _, err := open(t, at, Options{Show: giveUp}); !errors.Is(err, context.Canceled) {
			t.Errorf("%+v: %v", at, err)
		}
	}
}

func TestAPakInTheCacheIsFoundUntilThereIsOneBesideTheDATs(t *testing.T) {
	privateCache(t)
	at := Location{DatDir: fixture.World(t)}
	dats, err := at.OpenDATs(t.Context(), nil)
	check(t, err)
	defer func() { check(t, dats.Close()) }()
	cached, err := cachedPak(dats)
	check(t, err)
	_, _, err = open(t, Location{DatDir: at.DatDir, Pak: cached}, Options{Bake: true})
	check(t, err)
	if _, baked, err := open(t, at, Options{}); err != nil || baked {
		t.Errorf("with a pak in the cache, baked: %v; %v", baked, err)
	}
	beside := pak.DefaultPath(dats.Dir())
	check(t, os.WriteFile(beside, nil, 0o644))
	if got := at.PakPath(dats); got != beside {
		t.Errorf("the pak is %s", got)
	}
}

func TestReadOnlyDATsAreBakedIntoTheCacheOnlyWhenAsked(t *testing.T) {
	privateCache(t)
	at := Location{DatDir: fixture.World(t)}
	check(t, os.Chmod(at.DatDir, 0o555))
	defer func() { check(t, os.Chmod(at.DatDir, 0o755)) }()
	if _, _, err := open(t, at, Options{Bake: true}); err == nil {
		t.Skip("skipped: this user may write to a read-only folder")
	}
	if opened, baked, err := open(t, at, Options{Bake: true, CacheIfReadOnly: true}); err != nil || !baked || opened.Pak == "" {
		t.Errorf("it opened %+v, baked: %v; %v", opened, baked, err)
	}
}
