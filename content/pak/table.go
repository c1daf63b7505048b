package pak

import (
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"sync/atomic"

	"acdream/content/asset"
)

const (
	pageSize = 4096
	pageBody = pageSize - crcSize
)

var errPage = fmt.Errorf("%w: a page of its table fails its CRC", ErrCorrupt)

type row interface {
	entry | alias
	key() asset.Key
}

func perPage[R row]() int { return pageBody / sizeOf[R]() }

func pagesFor[R row](rows int) int { return (rows + perPage[R]() - 1) / perPage[R]() }

// pageSum mixes in the page's number, so that a sound page in the wrong place fails.
func pageSum(page []byte, number int) uint32 { return checksum(page[:pageBody]) ^ uint32(number) }

// table is a sorted run of rows in the mapped file.
type table[R row] struct {
	data    []byte
	rows    int
	checked []atomic.Uint64 // a bit for each page whose CRC has been found right
}

func newTable[R row](data []byte, rows int) table[R] {
	return table[R]{data, rows, make([]atomic.Uint64, (pagesFor[R](rows)+63)/64)}
}

func (t *table[R]) page(number int) []byte { return t.data[number*pageSize:][:pageSize] }

func (t *table[R]) intact(number int) bool {
	page := t.page(number)
	return pageSum(page, number) == binary.LittleEndian.Uint32(page[pageBody:])
}

// rowsIn returns a page's rows, and the padding after them.
func (t *table[R]) rowsIn(number int) ([]R, []byte) {
	return view[R](t.page(number)[:pageBody], min(perPage[R](), t.rows-number*perPage[R]()))
}

// find searches by page. A bad page is stepped over, so that it costs only the
// keys that it may hold.
func (t *table[R]) find(key asset.Key) (found R, err error) {
	err = ErrMissing
	low, high := 0, pagesFor[R](t.rows)
	for low < high {
		middle := (low + high) / 2
		next := middle
		for next < high && !t.trusted(next) {
			next++
		}
		if next == high {
			high, err = middle, errPage
			continue
		}
		rows, _ := t.rowsIn(next)
		switch {
		case key.Compare(rows[0].key()) < 0:
			high, err = middle, ErrMissing
			if next > middle {
				err = errPage
			}
		case key.Compare(rows[len(rows)-1].key()) > 0:
			low = next + 1
		default:
			if i, ok := slices.BinarySearchFunc(rows, key, func(r R, key asset.Key) int { return r.key().Compare(key) }); ok {
				return rows[i], nil
			}
			return found, ErrMissing
		}
	}
	return found, err
}

// trusted checks a page on first use. A file cut while it is mapped reads as
// zeros up to the end of a page of memory, so a zero CRC is always checked again.
func (t *table[R]) trusted(number int) bool {
	word, bit := &t.checked[number/64], uint64(1)<<(number%64)
	if word.Load()&bit != 0 && binary.LittleEndian.Uint32(t.page(number)[pageBody:]) != 0 {
		return true
	}
	if !t.intact(number) {
		return false
	}
	word.Or(bit)
	return true
}

func writeTable[R row](w io.Writer, rows []R) error {
	page := make([]byte, pageSize)
	number := 0
	for chunk := range slices.Chunk(rows, perPage[R]()) {
		clear(page[copy(page, sliceBytes(chunk)):])
		binary.LittleEndian.PutUint32(page[pageBody:], pageSum(page, number))
		if _, err := w.Write(page); err != nil {
			return err
		}
		number++
	}
	return nil
}
