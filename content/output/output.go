// Package output is the one way in which the program writes a file that a user names.
//
// A file is written under a temporary name beside its own and then renamed, so a
// failure leaves the old file whole. Only an empty file, or one of the same kind,
// is replaced. A symbolic link is followed and stays a link. A pipe, a terminal or
// /dev/stdout is written to directly.
package output

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Check returns the error that writing to path would meet, so that a command can
// refuse before its work starts. It leaves nothing behind.
func (k Kind) Check(path string) error {
	t, err := k.inspect(path)
	if err != nil || t.stream {
		return err
	}
	dir := filepath.Dir(t.path)
	for k.MakesFolders && missing(dir) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	probe, err := k.createDraft(dir)
	if err != nil {
		return cannotWrite(path, err)
	}
	if err := errors.Join(probe.Close(), os.Remove(probe.Name())); err != nil || t.old == nil {
		return err
	}
	release, err := k.prepare(t)
	if err != nil {
		return err
	}
	return release()
}

// Write puts what write writes at path, or else leaves path as it was.
func (k Kind) Write(path string, write func(io.Writer) error) error {
	t, err := k.inspect(path)
	if err != nil {
		return err
	}
	if t.stream {
		stream, err := t.open()
		if err != nil {
			return err
		}
		return errors.Join(write(stream), stream.Close())
	}
	release, err := k.prepare(t)
	if err != nil {
		return err
	}
	return errors.Join(k.replace(t, write), release())
}

// WriteBytes is Write of what is in memory already.
func (k Kind) WriteBytes(path string, data []byte) error {
	return k.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Begin puts an empty file at path, for output that must be readable while it grows.
func (k Kind) Begin(path string) (io.WriteCloser, error) {
	t, err := k.inspect(path)
	if err != nil {
		return nil, err
	}
	if t.stream {
		return t.open()
	}
	release, err := k.prepare(t)
	if err != nil {
		return nil, err
	}
	var file *os.File
	err = k.replace(t, func(io.Writer) error { return nil })
	if err == nil {
		file, err = os.OpenFile(t.path, os.O_WRONLY|os.O_APPEND, 0)
	}
	if err != nil {
		return nil, errors.Join(err, release())
	}
	return growing{file, release}, nil
}

// growing is a file that keeps its lock until it is closed.
type growing struct {
	*os.File
	release func() error
}

func (g growing) Close() error { return errors.Join(g.File.Close(), g.release()) }

// Append opens path to add to what it holds.
func (k Kind) Append(path string) (io.WriteCloser, error) {
	t, err := k.inspect(path)
	if err != nil {
		return nil, err
	}
	if t.stream {
		return t.open()
	}
	if t.old == nil {
		// Another run may be first to make it.
		empty, err := k.create(t.path)
		if err == nil {
			err = empty.Close()
		}
		if err != nil && !errors.Is(err, fs.ErrExist) {
			return nil, cannotWrite(path, err)
		}
	}
	file, err := os.OpenFile(t.path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return nil, cannotWrite(path, err)
	}
	if k.Private {
		if err := ignoreNoModes(file.Chmod(k.mode())); err != nil {
			return nil, errors.Join(cannotWrite(path, err), file.Close())
		}
	}
	return file, nil
}

// prepare makes the target's folder and takes its lock, where the kind asks for those.
func (k Kind) prepare(t target) (release func() error, err error) {
	if k.MakesFolders {
		if err := os.MkdirAll(filepath.Dir(t.path), k.mode()|k.mode()>>2&0o111); err != nil {
			return nil, cannotWrite(t.name, err)
		}
	}
	if !k.Locked {
		return func() error { return nil }, nil
	}
	lock, err := TryLock(t.name)
	if err != nil {
		return nil, err
	}
	return lock.Release, nil
}

// replace fills a draft and, once that is on the disk, renames it. With any error it removes the draft.
func (k Kind) replace(t target, write func(io.Writer) error) error {
	draft, err := k.createDraft(filepath.Dir(t.path))
	if err != nil {
		return cannotWrite(t.name, err)
	}
	err = errors.Join(k.fill(draft, t, write), draft.Close())
	if err == nil {
		// Another file may have taken the name while this one was written.
		_, err = k.inspect(t.name)
	}
	if err == nil {
		err = os.Rename(draft.Name(), t.path)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("%s was not written: %w", t.name, err), os.Remove(draft.Name()))
	}
	return nil
}

func (k Kind) fill(draft *os.File, t target, write func(io.Writer) error) error {
	if t.old != nil && !k.Private {
		if err := ignoreNoModes(draft.Chmod(t.old.Mode().Perm())); err != nil {
			return err
		}
	}
	if err := write(draft); err != nil {
		return err
	}
	return draft.Sync()
}

func (k Kind) createDraft(dir string) (*os.File, error) {
	return k.create(filepath.Join(dir, ".acdream-"+rand.Text()[:10]+".tmp"))
}

// create makes a file that does not exist yet.
func (k Kind) create(path string) (*os.File, error) {
	if k.Private {
		return createPrivate(path)
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, k.mode())
}

// ignoreNoModes forgives a disk that keeps no modes, as FAT does, and a file of another owner.
func ignoreNoModes(err error) error {
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, errors.ErrUnsupported) {
		return nil
	}
	return err
}

func missing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// cannotWrite names the user's file, and not the draft or the link's end.
func cannotWrite(name string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no folder %s to write %s in", filepath.Dir(Resolve(name)), filepath.Base(name))
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("%s cannot be written: %w", name, err)
}
