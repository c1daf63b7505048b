// Package record gives meaning to the records of the DATs. Each type has a file,
// with its struct and one layout method that both decodes and encodes it.
//
// A record is decoded to its last byte or not at all. Every index that one part of
// a record holds into another is checked, unless its comment says otherwise.
// Floats are passed on as they are, because retail files hold garbage in some.
// A decoded record is never changed, so any number of goroutines may share it.
package record

import (
	"fmt"

	"acdream/content/dat"
	"acdream/content/id"
)

// Record is a pointer to any of this package's record types.
type Record interface {
	// key points to the record's ID field.
	key() *uint32
	// layout passes over the fields in the order of the file.
	layout(c *codec)
}

// Source is where records come from; a *dat.Set is one. A missing record is an
// error that wraps dat.ErrNotFound.
type Source interface {
	ReadAsset(id.Record) (dat.Record, error)
	ReadCell(id.Record) (dat.Record, error)
}

// IDOf returns the id under which a record is stored.
func IDOf(r Record) id.Record { return id.Record(*r.key()) }

// Encode returns a record's bytes as a DAT holds them. Flags that tell of optional
// parts follow from the parts themselves.
func Encode(r Record) ([]byte, error) {
	c := codec{writing: true, data: make([]byte, 0, 256)}
	r.layout(&c)
	if c.err != nil {
		return nil, fmt.Errorf("encoding record %v: %w", IDOf(r), c.err)
	}
	return c.data, nil
}

// Write encodes a record and adds it to a DAT.
func Write(w *dat.Writer, r Record) error {
	data, err := Encode(r)
	if err != nil {
		return err
	}
	return w.Add(IDOf(r), data)
}

// decode fills r, which must be thrown away if there is an error.
func decode(r Record, stored dat.Record, s *Scratch) error {
	c := s.codec(stored.Data)
	*r.key() = uint32(stored.ID)
	r.layout(&c)
	if c.err == nil && c.left() > 0 {
		c.failf("%d bytes are left over", c.left())
	}
	if c.err != nil {
		return stored.Fault(c.err)
	}
	return nil
}

type pointerTo[T any] interface {
	*T
	Record
}

func load[T any, P pointerTo[T]](stored dat.Record, err error) (*T, error) {
	return loadIn[T, P](nil, stored, err)
}

func loadIn[T any, P pointerTo[T]](s *Scratch, stored dat.Record, err error) (*T, error) {
	if err != nil {
		return nil, err
	}
	r := new(T)
	if err := decode(P(r), stored, s); err != nil {
		return nil, err
	}
	return r, nil
}

func loadAsset[T any, P pointerTo[T]](src Source, kind Kind, record id.Record) (*T, error) {
	return loadAssetIn[T, P](nil, src, kind, record)
}

// loadAssetIn refuses an id of another kind: a Surface has no header to give that away.
func loadAssetIn[T any, P pointerTo[T]](s *Scratch, src Source, kind Kind, record id.Record) (*T, error) {
	stored, err := s.readAsset(src, record)
	if err == nil && KindOf(dat.Portal, record) != kind {
		err = stored.Fault(dat.Corruptf("another record refers to it as a %v, which it is not", kind))
	}
	return loadIn[T, P](s, stored, err)
}
