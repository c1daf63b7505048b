package journal

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"acdream/actors/digest"
	"acdream/actors/kernel"
	"acdream/actors/msg"
	"acdream/content/id"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var failedRead = kernel.Fault{Status: msg.Status{Outcome: msg.Failed, Reason: "bad sector"}}

// sample returns a journal of three chunks of four steps. The fault of step 4 comes a chunk late.
func sample(t testing.TB) []byte {
	var file bytes.Buffer
	w := NewWriter(&file, Header{Origin: "test", Seed: math.MaxUint64, Workers: 2})
	for i := range uint64(3) {
		tick := w.Delivered(kernel.Envelope{From: msg.Clock, To: msg.World, Seq: i + 1, Message: msg.Tick{Now: time.Duration(i) * time.Second}})
		w.Delivered(kernel.Envelope{From: msg.Socket, To: msg.Session, Seq: i + 1, Message: msg.Datagram{Data: []byte{1, 2, byte(i)}}})
		w.Delivered(kernel.Envelope{From: msg.World, To: msg.Render, Seq: 2*i + 2, Cause: tick, Message: msg.Draw{}})
		w.Delivered(kernel.Envelope{From: msg.World, To: msg.Streamer, Seq: 2*i + 1, Cause: tick, Message: msg.Focus{Center: id.Landblock(i)}})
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
	j, err := FromBytes("sample", sample(t))
	must(t, err)
	if j.Short != nil || j.Steps != 12 || j.Duration != 2*time.Second || j.Header.Seed != math.MaxUint64 {
		t.Fatalf("%+v", j)
	}
	all := entries(t, j)
	want := Entry{
		Step: 8, From: msg.World, To: msg.Streamer, Seq: 3, Cause: 5, Type: "Focus", Subject: msg.At(1),
		Digest: digest.Of[msg.Message](msg.Focus{Center: 1}), Time: time.Second, Wall: time.Second,
	}
	if !reflect.DeepEqual(all[7], want) || all[3].Fault != failedRead {
		t.Errorf("step 8 is %+v, and step 4 is %v", all[7], all[3])
	}
	if m, err := all[9].Input(); err != nil || !reflect.DeepEqual(m, msg.Datagram{Data: []byte{1, 2, 2}}) {
		t.Errorf("step 10 holds %v, %v", m, err)
	}
}

// scramble fills v with any bits at all: NaNs, and strings that are not UTF-8.
func scramble(v reflect.Value, random *rand.Rand) {
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			scramble(field, random)
		}
	case reflect.Pointer:
		if random.IntN(4) > 0 {
			v.Set(reflect.New(v.Type().Elem()))
			scramble(v.Elem(), random)
		}
	case reflect.Slice:
		for range random.IntN(4) {
			v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
			scramble(v.Index(v.Len()-1), random)
		}
	case reflect.String:
		v.SetString(string(le.AppendUint32(nil, random.Uint32())))
	case reflect.Bool:
		v.SetBool(random.IntN(2) == 0)
	case reflect.Float32, reflect.Float64:
		v.SetFloat([]float64{math.NaN(), math.Inf(-1), math.Copysign(0, -1), 1e-42, random.NormFloat64()}[random.IntN(5)])
	default:
		if v.CanInt() {
			v.SetInt(int64(random.Uint64()))
		} else {
			v.SetUint(random.Uint64())
		}
	}
}

func TestEveryInputComesBackBitForBit(t *testing.T) {
	for name, zero := range msg.Inputs() {
		random := rand.New(rand.NewPCG(1, 2))
		for range 100 {
			value := reflect.New(reflect.TypeOf(zero)).Elem()
			scramble(value, random)
			sent := value.Interface().(msg.Message)
			e, err := summariseInput(kernel.Envelope{From: msg.Control, Message: sent})
			must(t, err)
			if got, err := e.Input(); err != nil || digest.Of(got) != digest.Of(sent) {
				t.Fatalf("%s: %+v came back as %+v, %v", name, sent, got, err)
			}
		}
	}
}

func TestAJournalCutAnywhereKeepsItsWholeChunks(t *testing.T) {
	data := sample(t)
	var kept []kernel.Step
	for size := 1; size < len(data); size++ {
		j, err := FromBytes("cut", data[:size])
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
	j, err := FromBytes("power cut", append(slices.Clone(data[:len(data)-frameSize]), make([]byte, 4096)...))
	if err != nil || !errors.Is(j.Short, ErrCut) || j.Steps != 12 {
		t.Errorf("with unwritten blocks at the end: %+v, %v", j, err)
	}
}

func TestEveryDamagedByteIsNoticed(t *testing.T) {
	data := sample(t)
	for i := range data {
		bad := slices.Clone(data)
		bad[i] ^= 0x10
		j, err := FromBytes("bad", bad)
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
	whole, err := FromBytes("whole", data)
	must(t, err)
	for name, bad := range map[string][]byte{
		"lost":     slices.Concat(data[:whole.chunks[1].offset], data[whole.chunks[2].offset:]),
		"trailing": slices.Concat(data, data),
	} {
		if j, err := FromBytes(name, bad); err != nil || j.Damage() == nil {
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
	var c encoder
	c.step(&Entry{From: msg.Control, To: msg.World, Seq: 1, Type: "CastSpell", Payload: []byte{0xA0}})
	j, err := FromBytes("newer", wrap(t, 1, c.stepBody, nil))
	must(t, err)
	e := entries(t, j)[0]
	if _, err := e.Input(); !errors.Is(err, ErrUnknownInput) || e.String() != "control#1 > world  CastSpell" {
		t.Errorf("%v: %v", e, err)
	}
}

func TestAnInputThatCannotBeStoredIsAnError(t *testing.T) {
	for _, m := range []msg.Message{msg.Focus{}, msg.Datagram{Data: make([]byte, maxPayload)}} {
		w := NewWriter(new(bytes.Buffer), Header{})
		if w.Delivered(kernel.Envelope{From: msg.Control, To: msg.World, Message: m}); w.Close() == nil {
			t.Errorf("%s was stored", msg.Name(m))
		}
	}
}

func readAll(t *testing.T, data []byte) {
	j, err := FromBytes("fuzz", data)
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
	var c encoder
	c.fault(2, failedRead)
	for name, m := range msg.Inputs() {
		e, err := summariseInput(kernel.Envelope{From: msg.Control, To: msg.World, Message: m})
		must(f, err)
		c = encoder{faultBody: c.faultBody}
		c.step(&e)
		c.step(&Entry{From: msg.World, To: msg.Dat, Cause: 1, Type: name, Subject: msg.Subject{HasLandblock: true, Object: 7}})
		f.Add(uint16(2), c.stepBody, c.faultBody)
	}
	f.Fuzz(func(t *testing.T, steps uint16, stepBody, faultBody []byte) {
		readAll(t, wrap(t, steps, stepBody, faultBody))
	})
}
