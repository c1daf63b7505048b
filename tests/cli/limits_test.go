//go:build unix

package cli

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"acdream/content/dat"
	"acdream/content/id"
	"acdream/net/message"
	"acdream/net/packet"
	"acdream/net/transport"
)

// capped allows a command 256 MiB of memory and 5 seconds of processor time.
const capped = "ulimit -d 262144 && ulimit -t 5 && GOMAXPROCS=2 "

const huge = math.MaxInt32 - 16

func words(values ...uint32) []byte {
	data, _ := binary.Append(nil, le, values) // words always encode
	return data
}

func TestADATThatClaimsTooMuch(t *testing.T) {
	h := newHome(t)
	h.install("ac")
	// A GfxObj with no surfaces, vertices or polygons, and a physics tree that only ever goes down.
	deep := slices.Concat(words(0x01000001, 1), []byte{0}, words(1, 0), []byte{0}, bytes.Repeat(append([]byte("nnPB"), make([]byte, 16)...), 1<<20))
	write := func(record id.Record, data []byte) {
		w, err := dat.Create(h.path("ac/"+portal), dat.Portal, 1)
		h.must(err)
		h.must(errors.Join(w.Add(record, data), w.Close()))
	}
	for says, record := range map[string][]byte{
		"2147483631":  words(0x04000001, huge),
		"4096":        words(0x06000001, 6, 1<<15, 1<<15, 21, 4, 0),
		"levels deep": deep,
	} {
		which := id.Record(le.Uint32(record))
		write(which, record)
		h.run(capped+"acdream dat show --dat-dir ac "+which.String()).ends(1, which.String(), says)
	}

	write(1, words(huge, 0))
	sound := h.read("ac/" + portal)
	root := le.Uint32(sound[0x160:])
	const link, firstEntry = 4, 0xFC
	for says, patch := range map[string]struct {
		at    uint32
		bytes []byte
	}{
		"2147483631":       {root + link + firstEntry + 12, words(huge)},
		"compressed bytes": {root + link + firstEntry, words(2<<16 | 1)},
		"levels":           {root + link, words(root, root, root)},
		"block size":       {0x144, words(huge)},
	} {
		patched := slices.Clone(sound)
		copy(patched[patch.at:], patch.bytes)
		h.write("claims.dat", patched)
		h.run(capped+"acdream dat list claims.dat >/dev/null && "+capped+"acdream dat raw claims.dat 1").ends(1, "claims.dat", says)
	}
}

func TestOtherFilesThatClaimTooMuch(t *testing.T) {
	h := newHome(t)
	pak := make([]byte, 4096)
	copy(pak, slices.Concat([]byte("\x89acdpak\n"), words(2, 1, 0, 0, 0, 0, 0, 0, 256, 0, huge, huge)))
	h.write("claims.pak", sealPak(pak))
	frame := words(1, huge, huge, 0, 0, 0, 0, 0, 0)
	h.write("claims.acj", slices.Concat([]byte("ACDJOURN"), words(1), frame, words(crc32.Checksum(frame, castagnoli))))
	h.write("claims.pcap", words(0xA1B2C3D4, 4<<16|2, 0, 0, huge, 1, 0, 0, huge, huge))
	h.write("claims.pcapng", words(0x0A0D0D0A, 28, 0x1A2B3C4D, 1, 0, 0, 28, 6, 1<<30, 0, 0))
	h.write("long.txt", []byte(strings.Repeat("9", 1<<20)))
	h.write("many.txt", []byte(strings.Repeat("\n", 2_000_000)))
	for line, says := range map[string]string{
		"pak info --pak claims.pak":     "is damaged",
		"journal show claims.acj":       "is damaged",
		"import claims.pcap -o x.acj":   "limit",
		"import claims.pcapng -o x.acj": "limit",
	} {
		h.run(capped+"acdream "+line).ends(1, "claims.", says)
	}
	for line, says := range map[string]string{
		"play --script /dev/zero":                     "limit",
		"locate < /dev/zero":                          "limit",
		"locate < long.txt":                           "line 1",
		"locate < many.txt":                           "lines",
		"shot --at A9B4 -o x.png --size 99999x999999": "--size",
	} {
		h.run(capped+"acdream "+line).ends(2, says)
	}
}

func TestSettingsAndServerListsThatAreTooMuch(t *testing.T) {
	h := newHome(t).with("ACDREAM_DAT_DIR=nowhere")
	for _, c := range []struct{ name, text, says string }{
		{"settings.toml", strings.Repeat("#", 1<<20), "over the limit"},
		{"settings.toml", "a = " + strings.Repeat("[", 60_000), "512 brackets"},
		{"settings.toml", strings.Repeat("a.", 30_000) + "a = 1", "64 dots"},
		{"Servers.xml", strings.Repeat("<a>", 1<<20), "16 deep"},
		{"Servers.xml", strings.Repeat("<ServerItem><server_host>localhost</server_host></ServerItem>", 50_000), "4096 servers"},
	} {
		h.write(h.config(c.name), []byte(c.text))
		// The driver's own memory is not what is capped here, so it is not found.
		if o := h.run(capped + "__EGL_VENDOR_LIBRARY_FILENAMES=none acdream doctor").ends(1); !strings.Contains(o.out, c.says) {
			t.Errorf("want %q:\n%.2000s", c.says, o.out)
		}
	}
}

// claimVariable makes the test binary read one of networkClaims, and print the refusal.
const claimVariable = "READ_CLAIM"

var networkClaims = map[string]struct {
	says string
	read func() error
}{
	"characters": {"2147483631", func() error { return second(message.DecodeFromServer(words(0xF658, 0, huge))) }},
	"text": {"2147483631", func() error {
		return second(message.DecodeFromServer(slices.Concat(words(0xF7E0), []byte{0xFF, 0xFF}, words(huge))))
	}},
	"fragments": {"0 messages, after {DatagramsIn:50000 DatagramsOut:0 MessagesIn:0 MessagesOut:0 Malformed:0 BadChecksum:0", func() error {
		var tap transport.Tap
		for i := range uint32(50_000) {
			first := packet.Fragment{Sequence: i, Count: math.MaxUint16, Queue: 9, Data: make([]byte, packet.MaxFragmentData)}
			tap.Receive(0, (&packet.Packet{Sequence: i, Flags: packet.FlagFragments, Fragments: []packet.Fragment{first}}).Bytes())
		}
		return fmt.Errorf("%d messages, after %+v", len(tap.End()), tap.Counters())
	}},
}

func second[T any](_ T, err error) error { return err }

func TestMessagesThatClaimTooMuch(t *testing.T) {
	h := newHome(t)
	self, err := os.Executable()
	h.must(err)
	for name, claim := range networkClaims {
		h.with(claimVariable+"="+name).run(capped+`"$1"`, self).ends(1, claim.says)
	}
}
