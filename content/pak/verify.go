package pak

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"acdream/content/asset"
)

// Verify reads every byte of the pak and returns each fault that it finds; Open
// has checked the header. progress, if not nil, hears how many blobs are done.
// The error says why Verify could not finish.
func (r *Reader) Verify(ctx context.Context, progress func(done, total int)) (faults []error, err error) {
	v := &verifier{ctx: ctx}
	err = r.use(func() error {
		tables, _, _ := r.header.layout()
		if !allZero(r.mapped[r.header.BlobEnd:tables]) {
			v.fault("the padding at offset %d is not zero", r.header.BlobEnd)
		}
		if err := v.assets(r, progress); err != nil {
			return err
		}
		_, err := walk(v, "alias", &r.aliases, func(a alias) error {
			if _, err := r.assets.find(asset.EnvCell(asset.Geometry(a.geometry()))); errors.Is(err, ErrMissing) {
				v.fault("cell 0x%08X is an alias of a mesh that is not there", a.Cell)
			}
			return nil
		})
		return err
	})
	return v.faults, err
}

type verifier struct {
	ctx    context.Context
	faults []error
}

func (v *verifier) fault(format string, args ...any) {
	v.faults = append(v.faults, fmt.Errorf(format, args...))
}

// assets checks each blob, and that the blobs leave no byte between them.
func (v *verifier) assets(r *Reader, progress func(done, total int)) error {
	var counts [kinds]uint32
	var front, back run // the meshes and large levels; the images' blobs
	front.add(0, uint64(headerSize))
	done := 0
	whole, err := walk(v, "asset", &r.assets, func(e entry) error {
		done++
		if progress != nil {
			progress(done, r.assets.rows)
		}
		if e.key().Kind == asset.Texture {
			front.add(e.Large, e.LargeSize)
			back.add(e.Offset, uint64(e.Size))
		} else {
			front.add(e.Offset, uint64(e.Size))
		}
		if e.Kind == 0 || e.Kind > uint32(kinds) {
			v.fault("%v is of no kind that a pak holds", e.key())
			return nil
		}
		counts[e.Kind-1]++
		_, err := r.load(e, false)
		switch {
		case errors.Is(err, ErrCorrupt):
			v.fault("%v: %w", e.key(), err)
		case err != nil:
			return err
		}
		return nil
	})
	if back.begun {
		front.add(back.start, back.end-back.start)
	}
	if whole && (front.gap || back.gap || front.end != r.header.BlobEnd) {
		v.fault("the blobs do not lie back to back")
	}
	if whole && counts != r.header.Blobs {
		v.fault("the header counts %v blobs, and the table %v", r.header.Blobs, counts)
	}
	return err
}

// run is a part of the file whose pieces should follow one another.
type run struct {
	start, end uint64
	begun, gap bool
}

func (r *run) add(offset, size uint64) {
	if !r.begun {
		r.start, r.end, r.begun = offset, offset, true
	}
	r.gap, r.end = r.gap || offset != r.end, offset+size
}

// walk visits the rows of each sound page, and reports whether that was all of them.
func walk[R row](v *verifier, name string, t *table[R], visit func(R) error) (whole bool, err error) {
	whole = true
	var last asset.Key
	for number := range pagesFor[R](t.rows) {
		if !t.intact(number) {
			v.fault("page %d of the %s table fails its CRC", number, name)
			whole = false
			continue
		}
		rows, padding := t.rowsIn(number)
		if !allZero(padding) {
			v.fault("page %d of the %s table has padding that is not zero", number, name)
		}
		for _, r := range rows {
			if r.key().Compare(last) <= 0 {
				v.fault("page %d of the %s table is out of order at %v", number, name, r.key())
			}
			last = r.key()
			if err := errors.Join(v.ctx.Err(), visit(r)); err != nil {
				return false, err
			}
		}
	}
	return whole, nil
}

func allZero(data []byte) bool {
	return !slices.ContainsFunc(data, func(b byte) bool { return b != 0 })
}
