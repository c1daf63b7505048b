package pak

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestHeaderMismatches(t *testing.T) {
	tests := []struct {
		change func(*header)
		want   error
		says   string
	}{
		{func(h *header) { h.Format++ }, ErrOtherVersion, "its format is"},
		{func(h *header) { h.Bake++ }, ErrOtherVersion, "its bake version is"},
		{func(h *header) { h.Source.Iterations.Portal = 7 }, ErrOtherDATs, "portal DAT was at iteration 7, and is now at iteration 2072"},
		{func(h *header) { h.Source.Iterations.Cell++ }, ErrOtherDATs, "cell DAT"},
		{func(h *header) { h.Source.Iterations.HighRes = 0 }, ErrOtherDATs, "high-res DAT was absent"},
		{func(h *header) { h.Source.Iterations.Language++ }, ErrOtherDATs, "language DAT"},
		{func(h *header) { h.Source.Fingerprint++ }, ErrOtherDATs, "have been edited"},
		{func(h *header) { h.Aliases = 1<<32 - 1 }, ErrDamaged, "impossible size"},
		{func(h *header) { h.Blobs[0] = 1<<32 - 1 }, ErrDamaged, "impossible size"},
		{func(h *header) { h.BlobEnd = 1 << 63 }, ErrDamaged, "impossible size"},
		{func(h *header) { h.BlobEnd += 1 << 30 }, ErrDamaged, "its header says"},
		{func(h *header) { copy(h.Magic[:], "ACPK") }, ErrNotOurs, "--force"},
	}
	for _, test := range tests {
		path := write(t, 1)
		edit(t, path, func(_ []byte, h *header) { test.change(h); h.CRC = h.sum() })
		_, err := OpenFor(path, source)
		wantError(t, err, test.want)
		text := Explain(err, "dats", path).Error()
		if !strings.HasPrefix(text, path) || !strings.Contains(text, test.says) || !strings.Contains(text, "acdream bake --dat-dir dats --pak ") {
			t.Errorf("got %q, want it to say %q", text, test.says)
		}
	}
}

func TestAnotherBuildsPakIsKept(t *testing.T) {
	path := write(t, 1)
	edit(t, path, func(_ []byte, h *header) { h.Build[0]++; h.CRC = h.sum() })
	r, err := OpenFor(path, source)
	check(t, err)
	check(t, r.Close())
}

func TestNoPak(t *testing.T) {
	dir := t.TempDir()
	_, err := Open(DefaultPath(dir))
	wantError(t, err, ErrNoPak)
	if _, err := Open(dir); err == nil || Mendable(err) {
		t.Errorf("a folder: got %v", err)
	}
	check(t, os.WriteFile(DefaultPath(dir), []byte("notes"), 0o644))
	_, err = Open(DefaultPath(dir))
	wantError(t, err, ErrNotOurs)
}

func TestBakeCommand(t *testing.T) {
	const game = `C:\Turbine\Asheron's Call`
	for _, test := range [][4]string{
		{"linux", "dats", DefaultPath("dats"), `acdream bake --dat-dir dats`},
		{"linux", "Asheron's Call", "a b.pak", `acdream bake --dat-dir "Asheron's Call" --pak "a b.pak"`},
		{"linux", "", "x.pak", `acdream bake --pak x.pak`},
		{"windows", game, DefaultPath(game), `acdream bake --dat-dir "C:\Turbine\Asheron's Call"`},
		{"windows", `D:\AC`, `D:\a b\`, `acdream bake --dat-dir D:\AC --pak "D:\a b\\"`},
	} {
		if got := bakeCommand(test[0], test[1], test[2]); got != test[3] {
			t.Errorf("got %s, want %s", got, test[3])
		}
	}
}

func TestQuotingSurvivesAShell(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil || filepath.Separator != '/' {
		t.Skip("skipped: no POSIX shell")
	}
	for _, path := range []string{"Asheron's Call", `$HOME's "games"`, `a\b`, "~/*", "Dereth (é)!"} {
		got, err := exec.Command("sh", "-c", "printf %s "+quote("linux", path)).Output()
		check(t, err)
		if string(got) != path {
			t.Errorf("the shell read %q as %q", path, got)
		}
	}
}
