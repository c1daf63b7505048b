package serverlist

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// fileNames are the lists' names, in any letter case. The player's own list comes first.
var fileNames = []string{
	"UserServerList.xml", "Servers.xml",
	// ThwargLauncher's copies of what is published.
	"PublishedWildWestServerList.xml", "PublishedACEACServerList.xml", "PublishedGDLServerList.xml", "PublishedDFACServerList.xml",
}

// UsualDirs returns the player's Downloads folder, and the folders in which
// ThwargLauncher keeps its lists, on Windows and under Wine.
func UsualDirs() (dirs []string) {
	launcher := filepath.Join("ThwargLauncher", "Servers")
	if config, err := os.UserConfigDir(); err == nil {
		dirs = append(dirs, filepath.Join(config, launcher))
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return dirs
	}
	users := filepath.Join(cmp.Or(os.Getenv("WINEPREFIX"), filepath.Join(home, ".wine")), "drive_c", "users")
	entries, _ := os.ReadDir(users) // most players have no Wine
	for _, user := range entries {
		dirs = append(dirs, filepath.Join(users, user.Name(), "AppData", "Roaming", launcher))
	}
	return append(dirs, filepath.Join(home, "Downloads"))
}

// Find reads every list that the folders hold, and gives each address once.
// Having no list is no error, and a list with a fault hides no other.
func Find(dirs ...string) (found []Server, err error) {
	seen := map[string]bool{}
	for _, path := range listsIn(dirs) {
		list, failure := load(path)
		err = cmp.Or(err, failure)
		for _, s := range list {
			if address := strings.ToLower(s.Address.String()); !seen[address] {
				seen[address] = true
				found = append(found, s)
			}
		}
	}
	return found, err
}

func listsIn(dirs []string) []string {
	byName := make([][]string, len(fileNames))
	for _, dir := range dirs {
		entries, _ := os.ReadDir(dir) // one that cannot be listed holds none
		for _, entry := range entries {
			if i := slices.IndexFunc(fileNames, func(name string) bool { return strings.EqualFold(name, entry.Name()) }); i >= 0 {
				byName[i] = append(byName[i], filepath.Join(dir, entry.Name()))
			}
		}
	}
	return slices.Concat(byName...)
}

func load(path string) ([]Server, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	list, err := Read(f)
	err = errors.Join(err, f.Close())
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return list, err
}
