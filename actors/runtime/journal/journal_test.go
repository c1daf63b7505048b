package journal

import (
	"bytes"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"acdream/actors/runtime/digest"
	"acdream/actors/runtime/kernel"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const (
	clock kernel.Address = iota + 1
	control
	screen
	socket
)

const (
	boss = kernel.FirstActor + iota
	helper
	clerk
	porter
)

type (
	datagram struct{ Data []byte }
	visit    struct{ Place uint16 }
	idle     struct{}
)

func (datagram) About() kernel.Subject { return kernel.Subject{} }
func (v visit) About() kernel.Subject  { return kernel.Subject{Place: v.Place, HasPlace: true} }
func (idle) About() kernel.Subject     { return kernel.Subject{} }

var vocabulary = kernel.Vocabulary{
	Inputs:      map[string]kernel.Message{"Datagram": datagram{}},
	AddressName: func(a kernel.Address) string { return map[kernel.Address]string{control: "control", boss: "boss"}[a] },
}

// ownHeader is a program's header.
type ownHeader struct {
	Header
	Clerks int
}

var failedRead = kernel.Fault{Read: kernel.ReadFailure{Outcome: 2, Reason: "bad sector"}}

// sample returns a journal of three chunks of four steps. The fault of step 4 comes a chunk late.
func sample(t testing.TB) []byte {
	var file bytes.Buffer
	w := NewWriter(&file, vocabulary, ownHeader{Header{Origin: "test", Seed: math.MaxUint64}, 2})
	for i := range uint64(3) {
		tick := w.Delivered(kernel.Envelope{From: clock, To: boss, Seq: i + 1, Message: kernel.Tick{Now: time.Duration(i) * time.Second}})
		w.Delivered(kernel.Envelope{From: socket, To: porter, Seq: i + 1, Message: datagram{Data: []byte{1, 2, byte(i)}}})
		w.Delivered(kernel.Envelope{From: boss, To: screen, Seq: 2*i + 2, Cause: tick, Message: idle{}})
		w.Delivered(kernel.Envelope{From: boss, To: helper, Seq: 2*i + 1, Cause: tick, Message: visit{Place: uint16(i)}})
		if w.Flush(); i == 0 {
			w.Faulted(4, failedRead)
		}
	}
	must(t, w.Close())
	return file.Bytes()
}

func entries(t testing.TB, j *Journal) (all []Entry) {
	t.Helper()
	for e, err := range j.Entries() {
		must(t, err)
		all = append(all, e)
	}
	if kernel.Step(len(all)) != j.Steps {
		t.Fatalf("%d entries of %d steps", len(all), j.Steps)
	}
	return all
}

func TestWhatIsWrittenIsRead(t *testing.T) {
	j, err := FromBytes("sample", sample(t), vocabulary)
	must(t, err)
	if j.Short != nil || j.Steps != 12 || j.Duration != 2*time.Second || j.Header.Seed != math.MaxUint64 {
		t.Fatalf("%+v", j)
	}
	var own ownHeader
	must(t, j.DecodeHeader(&own))
	if own != (ownHeader{j.Header, 2}) {
		t.Errorf("the header is %+v", own)
	}
	all := entries(t, j)
	want := Entry{
		Step: 8, From: boss, To: helper, Seq: 3, Cause: 5, Type: "visit", Subject: visit{1}.About(), vocabulary: &j.Vocabulary,
		Digest: digest.Of[kernel.Message](visit{Place: 1}), Time: time.Second, Wall: time.Second,
	}
	if !reflect.DeepEqual(all[7], want) || all[3].Fault != failedRead {
		t.Errorf("step 8 is %+v, and step 4 is %v", all[7], all[3])
	}
	if m, err := all[9].Input(); err != nil || !reflect.DeepEqual(m, datagram{Data: []byte{1, 2, 2}}) {
		t.Errorf("step 10 holds %v, %v", m, err)
	}
}

func TestAJournalCutAnywhereKeepsItsWholeChunks(t *testing.T) {
	data := sample(t)
	var kept []kernel.Step
	for size := 1; size < len(data); size++ {
		j, err := FromBytes("cut", data[:size], vocabulary)
		if err == nil {
			err, kept = j.Short, append(kept, kernel.Step(len(entries(t, j))))
		}
		if !errors.Is(err, ErrCut) {
			t.Fatalf("cut to %d bytes: %v", size, err)
		}
	}
	if kept = slices.Compact(kept); !slices.Equal(kept, []kernel.Step{0, 4, 8, 12}) {
		t.Errorf("steps kept: %v", kept)
	}
	j, err := FromBytes("power cut", append(slices.Clone(data[:len(data)-frameSize]), make([]byte, 4096)...), vocabulary)
	if err != nil || !errors.Is(j.Short, ErrCut) || j.Steps != 12 {
		t.Errorf("with unwritten blocks at the end: %+v, %v", j, err)
	}
}

func TestEveryDamagedByteIsNoticed(t *testing.T) {
	data := sample(t)
	for i := range data {
		bad := slices.Clone(data)
		bad[i] ^= 0x10
		j, err := FromBytes("bad", bad, vocabulary)
		if err == nil {
			entries(t, j)
			err = j.Damage()
		}
		want := ErrDamaged
		if i < len(magic) {
			want = ErrForeign
		} else if i < preambleSize {
			want = ErrNewer
		}
		if !errors.Is(err, want) {
			t.Fatalf("byte %d: %v", i, err)
		}
	}
}

func TestALostChunkAndTrailingBytesAreDamage(t *testing.T) {
	data := sample(t)
	whole, err := FromBytes("whole", data, vocabulary)
	must(t, err)
	for name, bad := range map[string][]byte{
		"lost":     slices.Concat(data[:whole.chunks[1].offset], data[whole.chunks[2].offset:]),
		"trailing": slices.Concat(data, data),
	} {
		if j, err := FromBytes(name, bad, vocabulary); err != nil || j.Damage() == nil {
			t.Errorf("%s: %+v, %v", name, j, err)
		}
	}
}

// wrap makes a journal with sound checksums around any bodies.
func wrap(t testing.TB, steps uint16, stepBody, faultBody []byte) []byte {
	var f framer
	data, err := f.begin(Header{})
	must(t, err)
	data = f.append(data, chunk{frame: frame{Kind: faultsChunk}, body: faultBody})
	return f.end(f.append(data, chunk{frame: frame{Kind: stepsChunk, Steps: kernel.Step(steps)}, body: stepBody}), "")
}

func TestAnUnknownInputIsListed(t *testing.T) {
	c := newEncoder(vocabulary)
	c.step(&Entry{From: control, To: boss, Seq: 1, Type: "CastSpell", Payload: []byte{0xA0}})
	j, err := FromBytes("newer", wrap(t, 1, c.stepBody, nil), vocabulary)
	must(t, err)
	e := entries(t, j)[0]
	if _, err := e.Input(); !errors.Is(err, ErrUnknownInput) || e.String() != "control#1 > boss  CastSpell" {
		t.Errorf("%v: %v", e, err)
	}
}

func TestAnInputThatCannotBeStoredIsAnError(t *testing.T) {
	for _, m := range []kernel.Message{visit{}, datagram{Data: make([]byte, maxPayload)}} {
		w := NewWriter(new(bytes.Buffer), vocabulary, Header{})
		if w.Delivered(kernel.Envelope{From: control, To: boss, Message: m}); w.Close() == nil {
			t.Errorf("%s was stored", kernel.Name(m))
		}
	}
}

func readAll(t *testing.T, data []byte) {
	j, err := FromBytes("fuzz", data, vocabulary)
	if err != nil {
		return
	}
	for e, err := range j.Entries() {
		if err != nil {
			return
		}
		if e.Cause >= e.Step || e.Step > j.Steps {
			t.Fatalf("step %d of %d has cause %d", e.Step, j.Steps, e.Cause)
		}
		if m, err := e.Input(); err == nil && m == nil {
			t.Fatalf("%v has neither message nor error", e)
		}
	}
}

func FuzzFile(f *testing.F) {
	f.Add(sample(f))
	f.Fuzz(readAll)
}

// FuzzBodies reaches what lies behind the checksums.
func FuzzBodies(f *testing.F) {
	for _, m := range []kernel.Message{kernel.Tick{Now: 1}, datagram{Data: []byte{1}}} {
		c := newEncoder(vocabulary)
		c.fault(2, failedRead)
		must(f, c.deliver(delivery{Envelope: kernel.Envelope{From: control, To: boss, Message: m}}))
		c.step(&Entry{From: boss, To: clerk, Cause: 1, Type: "visit", Subject: kernel.Subject{HasPlace: true, Thing: 7}})
		f.Add(uint16(2), c.stepBody, c.faultBody)
	}
	f.Fuzz(func(t *testing.T, steps uint16, stepBody, faultBody []byte) {
		readAll(t, wrap(t, steps, stepBody, faultBody))
	})
}
