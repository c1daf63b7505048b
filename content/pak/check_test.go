package pak

import (
	"os"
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
	for _, test := range [][3]string{
		{"dats", DefaultPath("dats"), `acdream bake --dat-dir dats`},
		{"Asheron's Call", "a b.pak", `acdream bake --dat-dir "Asheron's Call" --pak "a b.pak"`},
		{"", "x.pak", `acdream bake --pak x.pak`},
	} {
		if got := bakeCommand(test[0], test[1]); got != test[2] {
			t.Errorf("got %s, want %s", got, test[2])
		}
	}
}
