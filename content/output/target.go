package output

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// maxLinks is how many symbolic links Linux follows.
const maxLinks = 40

// descriptor matches the names of a process's open files, to which /dev/stdout leads.
var descriptor = regexp.MustCompile(`^(/dev|/proc/\d+(/task/\d+)?)/fd/\d+$`)

// target is where a name leads.
type target struct {
	name   string      // as the user gave it
	path   string      // with its links followed
	old    fs.FileInfo // nil if nothing is there
	stream bool        // a pipe, a device or an open descriptor, which is never replaced
}

func find(name string) (target, error) {
	t := target{name: name, path: Resolve(name)}
	old, err := os.Stat(name)
	switch {
	case name == "":
		return t, errors.New("the file's name is empty")
	case err == nil && old.IsDir(), os.IsPathSeparator(name[len(name)-1]):
		return t, fmt.Errorf("%s is a folder; name a file", name)
	case errors.Is(err, fs.ErrNotExist):
		return t, nil
	case err != nil:
		return t, cannotWrite(name, err)
	case old.Mode().Type() == fs.ModeDevice:
		return t, fmt.Errorf("%s is a disk, so %w", name, ErrOtherKind)
	}
	t.old, t.stream = old, !old.Mode().IsRegular() || descriptor.MatchString(t.path)
	return t, nil
}

// open opens the target to add to it.
func (t target) open() (io.WriteCloser, error) {
	// Opened again, a redirected stream would have a second position, and what
	// the command prints would overwrite this.
	for _, standard := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := standard.Stat(); err == nil && descriptor.MatchString(t.path) && os.SameFile(info, t.old) {
			return keptOpen{standard}, nil
		}
	}
	file, err := os.OpenFile(t.name, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return nil, cannotWrite(t.name, err)
	}
	return file, nil
}

type keptOpen struct{ io.Writer }

func (keptOpen) Close() error { return nil }

// IsStream reports whether path is a pipe, a device or an open descriptor.
func IsStream(path string) bool {
	t, err := find(path)
	return err == nil && t.stream
}

// Resolve follows the links in a path whose end need not exist yet.
func Resolve(path string) string {
	for range maxLinks {
		// Nothing is cleaned first, since "link/.." is not ".".
		dir, base := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(dir); dir != "" && err == nil {
			dir = resolved
		} else if parent := strings.TrimRight(filepath.FromSlash(dir), string(filepath.Separator)); parent != "" && errors.Is(err, fs.ErrNotExist) {
			dir = Resolve(parent)
		}
		path = filepath.Join(dir, base)
		next, err := os.Readlink(path)
		if err != nil || descriptor.MatchString(path) {
			break
		}
		if !filepath.IsAbs(next) && dir != "" {
			next = dir + string(filepath.Separator) + next
		}
		path = next
	}
	return path
}

// Same reports whether two paths lead to one file, or will once it is written.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil || errB == nil {
		return errA == nil && errB == nil && os.SameFile(infoA, infoB)
	}
	a, b = Resolve(a), Resolve(b)
	nameA, nameB := filepath.Base(a), filepath.Base(b)
	ignoresCase := runtime.GOOS == "windows" || runtime.GOOS == "darwin"
	if nameA != nameB && (!ignoresCase || !strings.EqualFold(nameA, nameB)) {
		return false
	}
	return a == b || a != filepath.Dir(a) && Same(filepath.Dir(a), filepath.Dir(b))
}
