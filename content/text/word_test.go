package text

import (
	"os/exec"
	"path/filepath"
	"testing"
)

func TestAWordOnWindowsKeepsItsBackslashes(t *testing.T) {
	for path, want := range map[string]string{
		`D:\AC`: `D:\AC`, `C:\Turbine\Asheron's Call`: `"C:\Turbine\Asheron's Call"`, `D:\a b\`: `"D:\a b\\"`,
	} {
		if got := wordOn("windows", path); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestQuotingSurvivesAShell(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil || filepath.Separator != '/' {
		t.Skip("skipped: no POSIX shell")
	}
	for _, path := range []string{"Asheron's Call", `$HOME's "games"`, `a\b`, "~/*", "Dereth (é)!"} {
		got, err := exec.Command("sh", "-c", "printf %s "+wordOn("linux", path)).Output()
		if err != nil || string(got) != path {
			t.Errorf("the shell read %q as %q (%v)", path, got, err)
		}
	}
}
