package patch

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"

	"github.com/fxamacker/cbor/v2"
	"github.com/zeebo/xxh3"
)

// A store is the changes of one server in one file, little-endian:
//
//	"ACDPATCH", the format in 4 bytes, and then for each change:
//	its size in 4 bytes, its CRC-32 in 4, and the Change as a CBOR map by field name
//
// It is only added to, so any earlier state is the start of the file, and a journal
// need name no more than that. It ends before a change that is cut off or damaged.
const (
	// Format is the version of the store's layout.
	Format    = 1
	Extension = ".acp"

	magic     = "ACDPATCH"
	frameSize = 8
)

var le = binary.LittleEndian

// Header returns the bytes that a store begins with.
func Header() []byte { return le.AppendUint32([]byte(magic), Format) }

// Frame returns a change as a store holds it.
func Frame(c Change) ([]byte, error) {
	body, err := cbor.Marshal(c)
	return frameOf(body), err
}

func frameOf(body []byte) []byte {
	return append(le.AppendUint32(le.AppendUint32(nil, uint32(len(body))), crc32.ChecksumIEEE(body)), body...)
}

// SplitHeader returns what follows a store's header.
func SplitHeader(data []byte) ([]byte, error) {
	size := len(Header())
	if len(data) < size || !bytes.HasPrefix(data, []byte(magic)) {
		return nil, errors.New("it is not a store of patches")
	}
	if format := le.Uint32(data[len(magic):]); format != Format {
		return nil, fmt.Errorf("it has format %d, and this acdream reads format %d: use a newer one", format, Format)
	}
	return data[size:], nil
}

// SplitFrames returns the bodies of the sound frames at the start of data, and the bytes that those frames take.
func SplitFrames(data []byte) (bodies [][]byte, used int) {
	for rest := data; len(rest) > frameSize; rest = data[used:] {
		size := uint64(le.Uint32(rest))
		if size == 0 || size > uint64(len(rest)-frameSize) {
			break
		}
		body := rest[frameSize:][:size]
		if crc32.ChecksumIEEE(body) != le.Uint32(rest[4:]) {
			break
		}
		bodies, used = append(bodies, body), used+frameSize+len(body)
	}
	return bodies, used
}

// Decode returns the Set that a store's bytes hold. All of them must be sound.
func Decode(data []byte) (*Set, error) {
	frames, err := SplitHeader(data)
	if err != nil {
		return nil, err
	}
	bodies, used := SplitFrames(frames)
	if used != len(frames) {
		return nil, fmt.Errorf("it is damaged at offset %d", len(Header())+used)
	}
	// One iteration may name every record of a retail cell file.
	decoder, err := cbor.DecOptions{MaxArrayElements: 1 << 22}.DecMode()
	if err != nil {
		return nil, err
	}
	changes := make([]Change, len(bodies))
	for i, body := range bodies {
		if err := decoder.Unmarshal(body, &changes[i]); err != nil {
			return nil, fmt.Errorf("change %d: %w", i+1, err)
		}
	}
	return (*Set)(nil).With(changes...), nil
}

// Ref names a store as it once was: its first Bytes bytes. The zero Ref names no patches.
type Ref struct {
	Name  string // of the file, in the folder of stores
	Bytes int64
	Sum   uint64 // XXH3
}

// Load reads the Set that r names from a folder of stores.
func (r Ref) Load(dir string) (*Set, error) {
	// A Ref comes from a journal, and a journal may come from anyone.
	if !filepath.IsLocal(r.Name) || filepath.Base(r.Name) != r.Name || r.Bytes < 0 || r.Bytes > MaxBytes {
		return nil, fmt.Errorf("%.80q of %d bytes is no store of patches", r.Name, r.Bytes)
	}
	path := filepath.Join(dir, r.Name)
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, r.Bytes))
	err = errors.Join(err, file.Close())
	if err != nil {
		return nil, err
	}
	if xxh3.Hash(data) != r.Sum {
		return nil, fmt.Errorf("%s does not begin with the %d bytes that it had", path, r.Bytes)
	}
	set, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return set, nil
}
