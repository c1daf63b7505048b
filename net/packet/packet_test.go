package packet

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"acdream/tests/fixture"
)

type hexBytes []byte

func (h *hexBytes) UnmarshalText(text []byte) (err error) {
	*h, err = hex.DecodeString(string(text))
	return err
}

type number uint64

func (n *number) UnmarshalText(text []byte) error {
	v, err := strconv.ParseUint(string(text), 0, 64)
	*n = number(v)
	return err
}

type vectors struct {
	Isaac []struct {
		Seed   number
		Words  map[int]number
		Digest hexBytes `json:"sha256_600_words_le"`
	}
	Hash32 []struct {
		Hex  hexBytes
		Hash number
	}
	Connect struct {
		ServerTime float64 `json:"server_time"`
		Cookie     number
		ClientID   uint32 `json:"client_id"`
		ServerSeed number `json:"server_seed"`
		ClientSeed number `json:"client_seed"`
		Time       uint16 `json:"header_time"`
		Hex        hexBytes
	} `json:"connect_request"`
	Logins []struct {
		Account, Password string
		Timestamp         uint32
		Hex               hexBytes
	} `json:"login_requests"`
	Packets []struct {
		Name                string
		Sequence            uint32
		Flags, Key          number
		ID, Time, Iteration uint16
		Hex                 hexBytes
		Fragments           []struct {
			Sequence     uint32
			ID           number
			Count, Index uint16
			Queue        Queue
			Hex          hexBytes
		}
	}
}

func load(t testing.TB) vectors { return fixture.JSON[vectors](t, "net/transport.json") }

func TestKeysAndHashMatchACE(t *testing.T) {
	all := load(t)
	if len(all.Isaac) == 0 || len(all.Hash32) == 0 {
		t.Fatal("no vectors")
	}
	for _, v := range all.Isaac {
		keys, words := NewKeys(uint32(v.Seed)), []byte(nil)
		for i := range 600 {
			key := keys.Next()
			if want, ok := v.Words[i]; ok && key != uint32(want) {
				t.Fatalf("seed %#x, word %d: %#x, want %#x", v.Seed, i, key, want)
			}
			words = le.AppendUint32(words, key)
		}
		if sum := sha256.Sum256(words); !bytes.Equal(sum[:], v.Digest) {
			t.Errorf("seed %#x: the 600 words differ", v.Seed)
		}
	}
	for _, v := range all.Hash32 {
		if got := Hash(v.Hex); got != uint32(v.Hash) {
			t.Errorf("%x: %#x, want %#x", v.Hex, got, v.Hash)
		}
	}
}

func TestPacketsMatchACE(t *testing.T) {
	for _, v := range load(t).Packets {
		p, err := Parse(v.Hex)
		if err != nil {
			t.Fatalf("%s: %v", v.Name, err)
		}
		var fragments []Fragment
		for _, f := range v.Fragments {
			fragments = append(fragments, Fragment{f.Sequence, uint32(f.ID), f.Count, f.Index, f.Queue, f.Hex})
		}
		got := fmt.Sprint(p.Sequence, p.Flags, p.ID, p.Time, p.Iteration, p.Key, p.Fragments)
		if want := fmt.Sprint(v.Sequence, v.Flags, v.ID, v.Time, v.Iteration, v.Key, fragments); got != want {
			t.Errorf("%s: read %s, want %s", v.Name, got, want)
		}
		if !bytes.Equal(p.Bytes(), v.Hex) {
			t.Errorf("%s: wrote %x, want %x", v.Name, p.Bytes(), v.Hex)
		}
	}
}

func TestHandshakeMatchesACE(t *testing.T) {
	all := load(t)
	c := all.Connect
	connect := Packet{Flags: FlagConnect, ID: 11, Time: c.Time, Iteration: 1, Connect: Connect{
		ServerTime: c.ServerTime, Cookie: uint64(c.Cookie), ClientID: c.ClientID, ServerSeed: uint32(c.ServerSeed), ClientSeed: uint32(c.ClientSeed),
	}}
	if !bytes.Equal(connect.Bytes(), c.Hex) {
		t.Errorf("wrote %x, want %x", connect.Bytes(), c.Hex)
	}
	for _, v := range all.Logins {
		want := Login{Version, AuthPassword, v.Timestamp, v.Account, Password(v.Password)}
		if p, err := Parse(v.Hex); err != nil || p.Login != want || !bytes.Equal(p.Bytes(), v.Hex) {
			t.Errorf("%s: %+v, %v", v.Account, p, err)
		}
	}
}

func TestLongPasswordSurvivesAndNeverPrints(t *testing.T) {
	login := Packet{Flags: FlagLogin, Login: Login{Password: Password(strings.Repeat("hunter2", 40))}}
	p, err := Parse(login.Bytes())
	if err != nil || p.Login != login.Login {
		t.Fatalf("%+v, %v", p, err)
	}
	if shown := fmt.Sprintf("%v %+v %#v", p, p, p); strings.Contains(shown, "hunter2") {
		t.Error(shown)
	}
}

func TestEveryCutOrChangedByteIsNoticed(t *testing.T) {
	for _, v := range load(t).Packets {
		for i := range v.Hex {
			if _, err := Parse(v.Hex[:i]); !errors.Is(err, ErrMalformed) {
				t.Fatalf("%s cut at %d: %v", v.Name, i, err)
			}
			changed := bytes.Clone(v.Hex)
			changed[i] ^= 0x10
			if p, err := Parse(changed); err == nil && p.Key == uint32(v.Key) {
				t.Fatalf("%s: a change at %d passed", v.Name, i)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	all := load(f)
	f.Add([]byte(all.Connect.Hex))
	f.Add([]byte(all.Logins[0].Hex))
	for _, v := range all.Packets {
		f.Add([]byte(v.Hex))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if len(data) >= HeaderSize { // let it past the two checks that would stop nearly all
			data = bytes.Clone(data)
			data[4] |= byte(FlagKeyed)
			le.PutUint16(data[16:], uint16(len(data)-HeaderSize))
		}
		p, err := Parse(data)
		if err != nil {
			return
		}
		if again, err := Parse(p.Bytes()); err != nil || !bytes.Equal(again.Bytes(), p.Bytes()) {
			t.Fatalf("%+v does not survive being written: %v", p, err)
		}
	})
}
