package doctor

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"acdream/net/serverlist"
	"acdream/render/settings"
)

// Settings reads the settings, and the lists of servers. It also
// returns the DAT folder that the player last chose, or "".
func Settings() (checks Checks, datDir string) {
	path, err := settings.Path()
	if err != nil {
		return Checks{{"settings", Warning, err.Error(), "Set HOME or XDG_CONFIG_HOME."}}, ""
	}
	kept, err := settings.Load(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		checks = Checks{{"settings", OK, "the defaults; there is no " + path, ""}}
	case err != nil:
		checks = Checks{{"settings", Fault, err.Error(), "Correct the file, or delete it. Until then the defaults are used, and no change is saved."}}
	default:
		checks = Checks{{"settings", OK, fmt.Sprintf("%s\n%+v", path, kept.Display), ""}}
	}
	if list, err := serverlist.Find(append([]string{filepath.Dir(path)}, serverlist.UsualDirs()...)...); err != nil {
		checks = append(checks, Check{"servers", Warning, err.Error(), "Correct the file, or replace it with a fresh copy."})
	} else if list != nil {
		checks = append(checks, Check{"servers", OK, fmt.Sprintf("your lists name %d", len(list)), ""})
	}
	return checks, kept.Last.Folder
}
