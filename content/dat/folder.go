package dat

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// FindDir returns the absolute path of the folder that a person meant. It takes
// spaces or quotes left around the path, a leading ~, a last name in the wrong
// letter case, and the path of a file in the folder. A path that exists as it is
// written always means itself.
func FindDir(typed string) (string, error) {
	path, info, err := locate(typed)
	if err != nil {
		return "", fmt.Errorf("DAT folder: %w; name the folder that holds %s", err, Portal.FileName())
	}
	if !info.IsDir() {
		path = filepath.Dir(path)
	}
	return filepath.Abs(path)
}

// FindFile is FindDir for the path of one DAT.
func FindFile(typed string) (string, error) {
	path, _, err := locate(typed)
	return path, err
}

// TidyPath is FindDir for any file or folder, which need not exist yet.
func TidyPath(typed string) string {
	path, _, _ := firstReading(typed) // whoever opens the path meets the error
	return path
}

// firstReading returns the first reading of typed that exists, or else the tidiest.
func firstReading(typed string) (path string, info fs.FileInfo, err error) {
	trimmed := strings.TrimSpace(typed)
	// Windows turns "C:\folder\" into C:\folder", so quotes need not come in pairs.
	bare := strings.Trim(trimmed, "\"'“”‘’")
	// A terminal escapes a path that is dropped on it.
	unescaped := strings.NewReplacer(`'\''`, `'`, `\ `, ` `, `\'`, `'`).Replace(bare)
	for _, reading := range []string{typed, trimmed, unescaped, bare} {
		path = expandHome(reading)
		info, err = os.Stat(path)
		if err == nil {
			break
		}
	}
	return path, info, err
}

// locate is firstReading that also takes the last name in another letter case.
func locate(typed string) (path string, info fs.FileInfo, err error) {
	path, info, err = firstReading(typed)
	if err == nil {
		return path, info, nil
	}
	if names, listErr := fileNames(filepath.Dir(path)); listErr == nil {
		if name := pick(names, filepath.Base(path)); name != "" {
			path = filepath.Join(filepath.Dir(path), name)
			info, err = os.Stat(path)
		}
	}
	return path, info, err
}

func expandHome(path string) string {
	rest, tilde := strings.CutPrefix(path, "~")
	if !tilde || rest != "" && !os.IsPathSeparator(rest[0]) {
		return path
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return path
	}
	return home + rest
}

func fileNames(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}

// pick returns want if it is among names, or else the first that differs only in case.
func pick(names []string, want string) (found string) {
	for _, name := range names {
		if name == want || found == "" && strings.EqualFold(name, want) {
			found = name
		}
	}
	return found
}

func anyLanguage(names []string) string {
	for _, name := range names {
		if lower := strings.ToLower(name); strings.HasPrefix(lower, "client_local_") && strings.HasSuffix(lower, ".dat") {
			return name
		}
	}
	return ""
}

// findFiles returns the path of each kind of file, or "" for a missing HighRes.
func findFiles(dir string) (paths [kindCount]string, err error) {
	names, err := fileNames(dir)
	if err != nil {
		return paths, fmt.Errorf("DAT folder: %w", err)
	}
	var missing []string
	for kind := range kindCount {
		name := pick(names, kind.FileName())
		if kind == Language {
			name = cmp.Or(name, anyLanguage(names))
		}
		if name != "" {
			paths[kind] = filepath.Join(dir, name)
		} else if kind != HighRes {
			missing = append(missing, kind.FileName())
		}
	}
	if len(missing) == 0 {
		return paths, nil
	}
	if old := pick(names, "portal.dat"); old != "" && paths[Portal] == "" {
		f, err := OpenFile(filepath.Join(dir, old))
		if err == nil {
			err = f.Close()
		}
		if err != nil {
			return paths, err
		}
	}
	return paths, fmt.Errorf("%s in %s: %w; name the folder where Asheron's Call is installed, or copy what is missing from there",
		strings.Join(missing, ", "), dir, fs.ErrNotExist)
}

// UsualDirs returns the folders where the game is commonly installed on this
// system, likeliest first. They need not exist.
func UsualDirs() []string {
	const game = "Asheron's Call"
	var dirs []string
	if runtime.GOOS == "windows" {
		dirs = append(dirs, `C:\Turbine\`+game)
	} else if prefix := os.Getenv("WINEPREFIX"); prefix != "" {
		dirs = append(dirs, filepath.Join(prefix, "drive_c", "Turbine", game))
	}
	if home, err := os.UserHomeDir(); err == nil {
		dirs = append(dirs, filepath.Join(home, "Documents", game))
		if runtime.GOOS != "windows" {
			dirs = append(dirs, filepath.Join(home, ".wine", "drive_c", "Turbine", game))
		}
	}
	return dirs
}
