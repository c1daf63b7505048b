package pak

import (
	"errors"
	"fmt"
	"path/filepath"

	"acdream/content/text"
)

// What can be wrong with a pak as a whole. Each follows the file's name.
var (
	ErrNoPak        = errors.New("has not been baked yet")
	ErrOtherDATs    = errors.New("was baked from other DATs")
	ErrOtherVersion = errors.New("was baked by another version of acdream")
	ErrDamaged      = errors.New("is damaged")
	ErrNotOurs      = errors.New("is not a pak of this program (an earlier client used the same file name)")
)

// DefaultPath returns where the pak of a DAT folder is, unless a player says otherwise.
func DefaultPath(datDir string) string { return filepath.Join(datDir, "acdream.pak") }

// OpenFor opens a pak to play with. Beyond Open's errors, it refuses payloads
// of another version, and gives ErrOtherDATs if the pak was not baked from source.
func OpenFor(path string, source Source) (*Reader, error) {
	r, err := Open(path)
	if err != nil {
		return nil, err
	}
	if err := r.header.match(source); err != nil {
		return nil, errors.Join(fmt.Errorf("%s %w", path, err), r.Close())
	}
	return r, nil
}

func (h *header) match(source Source) error {
	if h.Bake != BakeVersion {
		return fmt.Errorf("%w: its bake version is %d, and this build needs %d", ErrOtherVersion, h.Bake, BakeVersion)
	}
	was, is := h.Source.Iterations, source.Iterations
	for _, file := range []struct {
		name    string
		was, is uint32
	}{
		{"portal", was.Portal, is.Portal},
		{"cell", was.Cell, is.Cell},
		{"high-res", was.HighRes, is.HighRes},
		{"language", was.Language, is.Language},
	} {
		if file.was != file.is {
			return fmt.Errorf("%w: the %s DAT was %s, and is now %s", ErrOtherDATs, file.name, iteration(file.was), iteration(file.is))
		}
	}
	if h.Source.Fingerprint != source.Fingerprint {
		return fmt.Errorf("%w: they have the same iterations, but have been edited", ErrOtherDATs)
	}
	return nil
}

func iteration(n uint32) string {
	if n == 0 {
		return "absent"
	}
	return fmt.Sprintf("at iteration %d", n)
}

// Mendable reports whether a plain bake cures err.
func Mendable(err error) bool {
	return errors.Is(err, ErrNoPak) || errors.Is(err, ErrOtherDATs) || errors.Is(err, ErrOtherVersion) ||
		errors.Is(err, ErrDamaged) || errors.Is(err, ErrCorrupt)
}

// Explain adds to err the command that mends the pak at path, if one does.
// datDir is "" for the built-in world.
func Explain(err error, datDir, path string) error {
	command := bakeCommand(datDir, path)
	switch {
	case errors.Is(err, ErrNotOurs):
		return fmt.Errorf("%w\nTo keep it, name another file with --pak. To replace it, run:\n  %s --force", err, command)
	case Mendable(err):
		return fmt.Errorf("%w\nTo mend this, run:\n  %s", err, command)
	}
	return err
}

func bakeCommand(datDir, path string) string {
	command := "acdream bake"
	if datDir != "" {
		command += " --dat-dir " + text.Word(filepath.Clean(datDir))
	}
	if datDir == "" || filepath.Clean(path) != DefaultPath(datDir) {
		command += " --pak " + text.Word(path)
	}
	return command
}
