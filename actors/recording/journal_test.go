package recording

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/digest"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// written returns a journal of some inputs.
func written(t *testing.T, header Header, inputs ...kernel.Message) []byte {
	var file bytes.Buffer
	w := journal.NewWriter(&file, msg.Vocabulary, header)
	for _, m := range inputs {
		w.Delivered(kernel.Envelope{From: msg.Control, To: msg.World, Message: m})
	}
	must(t, w.Close())
	return file.Bytes()
}

func TestAHeaderWithTooManyWorkersIsDamaged(t *testing.T) {
	if _, err := FromBytes("run", written(t, Header{Workers: msg.MaxWorkers + 1})); !errors.Is(err, journal.ErrDamaged) {
		t.Error(err)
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
	case reflect.Interface: // a command
		rows := slices.DeleteFunc(slices.Collect(command.All()), func(r command.Row) bool { return r.By == command.Screens })
		example := reflect.ValueOf(rows[random.IntN(len(rows))].Command)
		held := reflect.New(example.Type()).Elem()
		scramble(held, random)
		switch example.Interface().(type) {
		case command.Speak, command.Order: // whose first field is the verb
			held.Field(0).Set(example.Field(0))
		}
		v.Set(held)
	case reflect.Slice:
		for range random.IntN(4) {
			v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
			scramble(v.Index(v.Len()-1), random)
		}
	case reflect.Array:
		for _, element := range v.Seq2() {
			scramble(element, random)
		}
	case reflect.String:
		v.SetString(string(binary.LittleEndian.AppendUint32(nil, random.Uint32())))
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
	for name, zero := range msg.Vocabulary.Inputs {
		random := rand.New(rand.NewPCG(1, 2))
		for range 100 {
			value := reflect.New(reflect.TypeOf(zero)).Elem()
			scramble(value, random)
			sent := value.Interface().(kernel.Message)
			j, err := FromBytes(name, written(t, Header{}, sent))
			must(t, err)
			e, err := j.Cursor().Next()
			must(t, err)
			if got, err := e.Input(); err != nil || digest.Of(got) != digest.Of(sent) {
				t.Fatalf("%s: %+v came back as %+v, %v", name, sent, got, err)
			}
		}
	}
}
