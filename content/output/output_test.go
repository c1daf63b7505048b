//go:build unix

package output

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const aReport = "{\n  \"state_hash\": \"1\"\n}\n"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func expectFiles(t *testing.T, want ...string) {
	t.Helper()
	if got, err := filepath.Glob("*"); fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("the folder holds %v (%v), want %v", got, err, want)
	}
}

func TestOnlyAnEmptyFileOrOneOfTheSameKindIsReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	for old, replaced := range map[string]bool{
		"": true, aReport: true, `{"state_hash":"2"}`: true,
		"{": false, `{"name": "state_hash"}`: false, "ACDJOURN": false, "\x89PNG\r\n\x1a\n": false, "\x00\x00": false,
	} {
		must(t, os.WriteFile("out", []byte(old), 0o644))
		_, errBegin := Trace.Begin("out")
		if old != "" && !errors.Is(errBegin, ErrOtherKind) {
			t.Errorf("a trace over %q: %v", old, errBegin)
		}
		for _, err := range []error{Report.Check("out"), Report.WriteBytes("out", []byte(aReport))} {
			if replaced && err != nil || !replaced && (!errors.Is(err, ErrOtherKind) || !strings.HasPrefix(err.Error(), "out is not a report")) {
				t.Errorf("over %q: %v", old, err)
			}
		}
		expect(t, "out", map[bool]string{true: aReport, false: old}[replaced])
		expectFiles(t, "out")
	}
}

func TestWhatCannotBeWrittenIsRefusedByName(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, errors.Join(os.Mkdir("dir", 0o755), os.WriteFile("kept", []byte(aReport), 0o444), os.Symlink("loop", "loop")))
	for path, want := range map[string]string{
		"dir": "dir is a folder", "new/": "new/ is a folder", "": "is empty", "none/r": "there is no folder none to write r in",
		"kept": "kept is read-only", "kept/r": "kept/r cannot be written", "loop": "loop cannot be written",
	} {
		for _, err := range []error{Report.Check(path), Report.WriteBytes(path, nil)} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: got %v, want %q", path, err, want)
			}
		}
	}
	must(t, Journal.Check("a/b/run.acj"))
	expectFiles(t, "dir", "kept", "loop")
}

func TestAFailedWriteLeavesWhatIsThere(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Report.WriteBytes("r", []byte(aReport)))
	err := Report.Write("r", func(w io.Writer) error {
		_, err := io.WriteString(w, "half")
		return errors.Join(err, syscall.ENOSPC)
	})
	if !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("got %v", err)
	}
	expect(t, "r", aReport)
	if err := Report.Write("r", func(io.Writer) error { return os.WriteFile("r", []byte("saved meanwhile"), 0o644) }); !errors.Is(err, ErrOtherKind) {
		t.Errorf("got %v", err)
	}
	expect(t, "r", "saved meanwhile")
	expectFiles(t, "r")
}

func TestModes(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"report", "journal", "log", "png", "screenshot"} {
		must(t, errors.Join(os.WriteFile(name, nil, 0o600), os.Chmod(name, 0o664)))
	}
	journal, errJournal := Journal.Begin("journal")
	log, errLog := Log.Append("log")
	must(t, errors.Join(errJournal, errLog, Report.WriteBytes("report", nil), PNG.WriteBytes("png", nil), Journal.WriteBytes("new/j", nil)))
	must(t, errors.Join(journal.Close(), log.Close(), Screenshot.WritePicture("screenshot", image.NewGray(image.Rect(0, 0, 1, 1)))))
	for name, want := range map[string]fs.FileMode{"report": 0o600, "journal": 0o600, "log": 0o600, "png": 0o664, "screenshot": 0o600, "new": 0o700} {
		if info, err := os.Stat(name); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: %v, %v; want %v", name, info.Mode(), err, want)
		}
	}
}

func TestALinkIsFollowedAndStays(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, errors.Join(os.MkdirAll("a/b", 0o755), os.Symlink("a/b", "deep"), os.Symlink("../r", "a/b/link")))
	for _, text := range []string{aReport, aReport + "\n"} { // first to nothing, and then to a file
		must(t, Report.WriteBytes("deep/link", []byte(text)))
		expect(t, "a/r", text)
	}
	if to, err := os.Readlink("a/b/link"); to != "../r" {
		t.Errorf("the link leads to %q, %v", to, err)
	}
}

func TestAStreamIsWrittenToDirectly(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, syscall.Mkfifo("pipe", 0o600))
	must(t, Report.Check("pipe")) // with no reader yet
	written := make(chan error)
	go func() { written <- Report.WriteBytes("pipe", []byte(aReport)) }()
	expect(t, "pipe", aReport)
	must(t, errors.Join(<-written, Report.WriteBytes(os.DevNull, []byte(aReport))))

	must(t, os.WriteFile("redirected", []byte("before\n"), 0o644))
	redirected, err := os.OpenFile("redirected", os.O_WRONLY|os.O_APPEND, 0)
	must(t, err)
	must(t, errors.Join(Report.WriteBytes(fmt.Sprint("/dev/fd/", redirected.Fd()), []byte(aReport)), redirected.Close()))
	expect(t, "redirected", "before\n"+aReport)
}

func TestSameGoesByIdentity(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	must(t, errors.Join(os.MkdirAll("a/b", 0o755), os.WriteFile("old", nil, 0o644), os.Link("old", "hard"),
		os.Symlink("a/b", "deep"), os.Symlink("new", "dangling"), os.Symlink("later", "soon")))
	for pair, want := range map[[2]string]bool{
		{"new", dir + "/new"}: true, {"new", "./a/../new"}: true, {"old", "hard"}: true, {"new", "dangling"}: true,
		{"deep/x", "a/b/x"}: true, {"deep/../x", "a/x"}: true, {"deep/c/x", dir + "/a/b/c/x"}: true, {"soon/x", "later/x"}: true,
		{"deep/../x", "x"}: false, {"new", "old"}: false, {"new", "a/new"}: false, {"c/x", "d/x"}: false,
	} {
		if Same(pair[0], pair[1]) != want || Same(pair[1], pair[0]) != want {
			t.Errorf("%q: want %v", pair, want)
		}
	}
}

func TestALockHasOneHolder(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, errors.Join(os.Symlink("run", "alias"), os.WriteFile("Cargo.lock", []byte("mine"), 0o644)))
	first, err := TryLock("run")
	must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := WaitLock(ctx, "alias", cancel); !errors.Is(err, ErrInUse) {
		t.Errorf("got %v", err)
	}
	second, err := WaitLock(t.Context(), "alias", func() { must(t, first.Release()) })
	must(t, err)
	other, err := TryLock("Cargo")
	must(t, err)
	must(t, errors.Join(second.Release(), other.Release()))
	expectFiles(t, "Cargo.lock", "alias")
}

func TestAPlanRefusesAnOutputThatMeetsAnotherFile(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	must(t, errors.Join(os.WriteFile("empty script", nil, 0o644), os.Symlink("run", "alias")))
	var plan Plan
	plan.Reads("empty script")
	must(t, errors.Join(plan.Writes(Journal, "run"), plan.Writes(Report, "r"), plan.Writes(Report, "./r"),
		plan.Writes(Report, os.DevNull), plan.Writes(PNG, os.DevNull)))
	for path, want := range map[string]string{
		dir + "/run": "both an acdream journal and a PNG", "alias": "are one file", "r": "both a report", "./empty script": "being read", "no/p": "no folder",
	} {
		if err := plan.Writes(PNG, path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
	expectFiles(t, "alias", "empty script")
}
