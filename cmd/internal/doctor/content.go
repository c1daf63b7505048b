package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"acdream/content/builtin"
	"acdream/content/dat"
	"acdream/content/fingerprint"
	"acdream/content/gamefiles"
	"acdream/content/pak"
	"acdream/content/record"
)

const copyAgain = "Copy the DAT files again from an installation of the game's last client, or name that folder with --dat-dir."

// Content reads all of the DATs and of their pak. It makes neither.
func Content(ctx context.Context, at gamefiles.Location) Checks {
	dir, mend := at.DatDir, copyAgain
	if at.BuiltIn() {
		var err error
		if dir, err = builtin.Dir(); err != nil {
			return Checks{{"dats", Fault, err.Error(), "Set HOME or XDG_CACHE_HOME."}}
		}
		mend = "Delete " + dir + ", and it is made again."
	}
	dats, err := dat.Open(dir)
	switch {
	case err != nil && at.BuiltIn():
		return Checks{
			{"dats", OK, "the built-in world will be made in " + dir + " at the first run", installed()},
			{"pak", OK, "it will be baked at the first run", ""},
		}
	case err != nil:
		return Checks{
			{"dats", Fault, err.Error(), cmp.Or(installed(), mend)},
			{"pak", Warning, "not checked", "Mend the DATs first."},
		}
	}
	defer dats.Close() //nolint:errcheck // only read
	baked := checkPak(ctx, dats, at.PakPath(dats), at.BuiltIn())
	return Checks{checkDATs(ctx, dats, mend), baked}
}

// installed points to the game's DATs, if they are in one of the usual places.
func installed() string {
	for _, dir := range dat.UsualDirs() {
		if dats, err := dat.Open(dir); err == nil && dats.Close() == nil {
			return fmt.Sprintf(`The game is installed here: --dat-dir "%s"`, dir)
		}
	}
	return ""
}

func checkDATs(ctx context.Context, dats *dat.Set, mend string) Check {
	lines := []string{dats.Dir()}
	for _, f := range dats.Files() {
		lines = append(lines, fmt.Sprintf("%s: iteration %d, %d bytes", filepath.Base(f.Path()), f.Iteration().Count, f.Header().FileSize))
	}
	if dats.File(dat.HighRes) == nil {
		lines = append(lines, "there is no high-res file, so some textures are coarser")
	}
	found := strings.Join(lines, "\n")
	report, err := record.Verify(ctx, dats.Files())
	if err == nil && len(report.Failures) > 0 {
		first := report.Failures[0]
		err = fmt.Errorf("%d records do not decode, and acdream dat verify lists them; the first is %v of %s: %s",
			len(report.Failures), first.ID, first.File, first.Error)
	}
	if err != nil {
		return Check{"dats", Fault, found + "\n" + err.Error(), mend}
	}
	return Check{"dats", OK, fmt.Sprintf("%s\nall %d records decode", found, report.Records), ""}
}

func checkPak(ctx context.Context, dats *dat.Set, path string, builtIn bool) Check {
	failed := func(err error) Check {
		advice, _ := strings.CutPrefix(pak.Explain(err, dats.Dir(), path).Error(), err.Error())
		return Check{"pak", Fault, err.Error(), cmp.Or(strings.TrimSpace(advice), "Make the file readable, or name another with --pak.")}
	}
	source, err := fingerprint.Afresh(dats)
	if err != nil {
		return Check{"pak", Warning, "not checked: " + err.Error(), "Mend the DATs first."}
	}
	reader, err := pak.OpenFor(path, source)
	if builtIn && pak.Mendable(err) {
		return Check{"pak", OK, path + " will be baked at the next run", ""}
	} else if err != nil {
		return failed(err)
	}
	info := reader.Info()
	faults, err := reader.Verify(ctx, func(int, int) {})
	if err = errors.Join(err, reader.Close()); err != nil {
		return failed(err)
	}
	if len(faults) > 0 {
		return failed(fmt.Errorf("%s %w in %d places; the first: %w", path, pak.ErrDamaged, len(faults), faults[0]))
	}
	return Check{"pak", OK, fmt.Sprintf("%s\nall %d bytes are sound; %d records were left out; baked by %s", path, info.Bytes, info.Skipped, info.Build), ""}
}
