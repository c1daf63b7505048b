package dat

import (
	"errors"
	"fmt"
	"path/filepath"

	"acdream/content/id"
)

// Set is the DATs of one installation.
//
// It has two spaces of ids, which overlap: 0x01000100 is a GfxObj among the
// assets, and a room of landblock 0100 among the cells. Whoever knows which is
// meant calls ReadAsset or ReadCell.
type Set struct {
	dir   string
	files [kindCount]*File
}

// Open opens the DATs in a folder, given in any form that FindDir takes. Only the
// high-res file may be missing.
func Open(dir string) (*Set, error) {
	dir, err := FindDir(dir)
	if err != nil {
		return nil, err
	}
	paths, err := findFiles(dir)
	if err != nil {
		return nil, err
	}
	s := &Set{dir: dir}
	for kind := range kindCount {
		if paths[kind] == "" {
			continue
		}
		f, err := OpenFile(paths[kind])
		s.files[kind] = f
		if err == nil && f.kind != kind {
			err = &Error{File: f.path, Err: fmt.Errorf("%w: this is a %v DAT renamed as the %v DAT; its own name is %s",
				ErrUnsupported, f.kind, kind, f.kind.FileName())}
		}
		if err != nil {
			if kind == HighRes {
				err = fmt.Errorf("%w (or remove it: the game runs without)", err)
			}
			return nil, errors.Join(err, s.Close())
		}
	}
	return s, nil
}

// Dir returns the folder, as an absolute path.
func (s *Set) Dir() string { return s.dir }

// File returns the file of one kind: nil for HighRes where there is none.
func (s *Set) File(kind Kind) *File { return s.files[kind] }

// Files returns the files that there are, in the order of lookup.
func (s *Set) Files() []*File {
	var files []*File
	for _, f := range s.files {
		if f != nil {
			files = append(files, f)
		}
	}
	return files
}

// Iterations returns each file's iteration, indexed by Kind: 0 for a missing HighRes.
func (s *Set) Iterations() (counts [4]int) {
	for _, f := range s.Files() {
		counts[f.kind] = f.iteration.Count
	}
	return counts
}

// Lookup returns the first file that has a record, in the order Portal, HighRes,
// Language, Cell; or nil. It allocates nothing.
func (s *Set) Lookup(record id.Record) (*File, Entry, error) { return lookup(s.files[:], record) }

// Has reports whether any file has a record.
func (s *Set) Has(record id.Record) (bool, error) {
	f, _, err := s.Lookup(record)
	return f != nil, err
}

// HasAsset is Has without the cell file.
func (s *Set) HasAsset(record id.Record) (bool, error) {
	f, _, err := lookup(s.files[:Cell], record)
	return f != nil, err
}

// Read returns the record that Lookup finds.
func (s *Set) Read(record id.Record) (Record, error) { return read(nil, s.files[:], s.dir, record) }

// ReadAsset is Read without the cell file.
func (s *Set) ReadAsset(record id.Record) (Record, error) { return s.ReadAssetInto(nil, record) }

// ReadAssetInto is ReadAsset that uses the buffer's memory if there is enough of it.
func (s *Set) ReadAssetInto(buffer []byte, record id.Record) (Record, error) {
	return read(buffer, s.files[:Cell], s.files[Portal].path, record)
}

// ReadCell reads from the cell file alone.
func (s *Set) ReadCell(record id.Record) (Record, error) { return s.files[Cell].Read(record) }

// Cells returns a landblock's interior cells in order. It goes by the directory,
// because the count in a LandBlockInfo is wrong in 38 retail landblocks.
func (s *Set) Cells(block id.Landblock) ([]id.Cell, error) {
	var cells []id.Cell
	for entry, err := range s.files[Cell].Range(block.Cell(id.FirstInterior).Record(), block.Cell(id.LastInterior).Record()) {
		if err != nil {
			return nil, err
		}
		cells = append(cells, id.Cell(entry.ID))
	}
	return cells, nil
}

// Close closes every file. Closing twice is safe.
func (s *Set) Close() error {
	var errs []error
	for _, f := range s.Files() {
		if err := f.Close(); err != nil {
			errs = append(errs, fmt.Errorf("closing %s: %w", filepath.Base(f.path), err))
		}
	}
	return errors.Join(errs...)
}

func lookup(files []*File, record id.Record) (*File, Entry, error) {
	for _, f := range files {
		if f == nil {
			continue
		}
		switch entry, found, err := f.Lookup(record); {
		case err != nil:
			return nil, Entry{}, err
		case found:
			return f, entry, nil
		}
	}
	return nil, Entry{}, nil
}

func read(buffer []byte, files []*File, where string, record id.Record) (Record, error) {
	f, entry, err := lookup(files, record)
	if err != nil {
		return Record{}, err
	}
	if f == nil {
		return Record{}, &Error{where, record, ErrNotFound}
	}
	return f.ReadEntryInto(buffer, entry)
}
