package journal

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/fxamacker/cbor/v2"

	"acdream/actors/digest"
	"acdream/actors/kernel"
	"acdream/actors/msg"
)

// ErrUnknownInput means an input of a type that this build does not have.
var ErrUnknownInput = errors.New("this build does not know that input")

// Entry is one step of a run.
type Entry struct {
	Step     kernel.Step
	From, To msg.Address
	Seq      uint64
	Cause    kernel.Step // 0 for an input
	// Type names the message. Detail names what it carries, where that varies:
	// the CreateObject in a FromServer, or the LandblockJob in a Request.
	Type, Detail string
	Subject      msg.Subject
	Digest       uint64 // of all but inputs
	Payload      []byte // of an input, as CBOR
	Fault        kernel.Fault
	Time         time.Duration // logical: that of the last Tick
	Wall         time.Duration // since the recording began
}

// Inputs are stored bit for bit, whatever is in their floats and strings. The
// only errors here are for options that make no sense.
var (
	payloadEncoding, _ = cbor.EncOptions{NaNConvert: cbor.NaNConvertNone, InfConvert: cbor.InfConvertNone}.EncMode()
	payloadDecoding, _ = cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid, MaxNestedLevels: 16, MaxArrayElements: 1 << 16, MaxMapPairs: 256}.DecMode()
)

// Summarise returns what a journal keeps of a message between actors. It leaves
// out the step, the fault and the times, which the message does not hold.
func Summarise(in kernel.Envelope) Entry { return summarise(hold(in, 0)) }

func summarise(d delivery) Entry {
	e := outline(d.Envelope)
	e.Type, e.Digest = msg.Name(d.Message), d.digest
	if everyTick(d.Message) {
		e.Digest = digest.Of(d.Message)
	}
	return e
}

func summariseInput(in kernel.Envelope) (Entry, error) {
	e := outline(in)
	var ok bool
	if e.Type, ok = msg.InputName(in.Message); !ok {
		return e, fmt.Errorf("%v sent %s, which is not listed as an input", in.From, msg.Name(in.Message))
	}
	var err error
	if e.Payload, err = payloadEncoding.Marshal(in.Message); err != nil {
		return e, fmt.Errorf("storing %s: %w", e.Type, err)
	}
	if len(e.Payload) > maxPayload {
		return e, fmt.Errorf("%s takes %d bytes, and an input may take %d", e.Type, len(e.Payload), maxPayload)
	}
	return e, nil
}

func outline(in kernel.Envelope) Entry {
	return Entry{From: in.From, To: in.To, Seq: in.Seq, Cause: in.Cause, Detail: detail(in.Message), Subject: in.Message.About()}
}

func detail(m msg.Message) string {
	var carried reflect.Type
	switch m := m.(type) {
	case msg.Command:
		return clip(string(m.Command.Verb))
	case msg.FromServer:
		carried = reflect.TypeOf(m.Message)
	case msg.ToServer:
		carried = reflect.TypeOf(m.Message)
	case msg.Apply:
		carried = reflect.TypeOf(m.Change)
	case msg.Request:
		carried = reflect.TypeOf(m.Job)
	case msg.Answer:
		carried = reflect.TypeOf(m.Job)
	case msg.Work:
		carried = reflect.TypeOf(m.Job)
	case msg.Worked:
		carried = reflect.TypeOf(m.Job)
	}
	if carried == nil {
		return ""
	}
	if carried.Kind() == reflect.Pointer {
		carried = carried.Elem()
	}
	return carried.Name()
}

func clip(text string) string { return text[:min(len(text), maxText)] }

// IsInput reports whether the message came from outside the actors.
func (e Entry) IsInput() bool { return e.From.IsEdge() }

// Input returns the message of an input.
func (e Entry) Input() (msg.Message, error) {
	zero, ok := msg.InputNamed(e.Type)
	if !ok {
		return nil, fmt.Errorf("step %d is %q: %w", e.Step, e.Type, ErrUnknownInput)
	}
	value := reflect.New(reflect.TypeOf(zero))
	if err := payloadDecoding.Unmarshal(e.Payload, value.Interface()); err != nil {
		return nil, fmt.Errorf("step %d is no proper %s: %w", e.Step, e.Type, err)
	}
	m, _ := reflect.TypeAssert[msg.Message](value.Elem())
	return m, nil
}

// Same reports whether two entries are the same message between the same two
// parties, wherever they stand in their runs.
func (e Entry) Same(o Entry) bool {
	return e.From == o.From && e.To == o.To && e.Type == o.Type && e.Digest == o.Digest && string(e.Payload) == string(o.Payload)
}

// Name returns the type with its detail, such as "FromServer/CreateObject".
func (e Entry) Name() string {
	if e.Detail == "" {
		return e.Type
	}
	return e.Type + "/" + e.Detail
}

// String describes the message, without its step and times.
func (e Entry) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%v#%d > %v  %s", e.From, e.Seq, e.To, e.Name())
	if e.Subject.Object != 0 {
		fmt.Fprintf(&text, "  object %v", e.Subject.Object)
	}
	if e.Subject.HasLandblock {
		fmt.Fprintf(&text, "  landblock %v", e.Subject.Landblock)
	}
	if !e.IsInput() {
		fmt.Fprintf(&text, "  cause %d  digest %016x", e.Cause, e.Digest)
	}
	if fault := e.FaultText(); fault != "" {
		fmt.Fprintf(&text, "  [%s]", fault)
	}
	return text.String()
}

// FaultText describes the step's fault, and is empty if it had none.
func (e Entry) FaultText() string {
	switch status := e.Fault.Status; {
	case e.Fault.Panic:
		return "injected panic"
	case status.Outcome == msg.Loaded:
		return ""
	case status.Reason == "":
		return status.Outcome.String()
	default:
		return fmt.Sprintf("%v: %q", status.Outcome, status.Reason)
	}
}
