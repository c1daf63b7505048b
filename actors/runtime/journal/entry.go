package journal

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/fxamacker/cbor/v2"

	"acdream/actors/runtime/digest"
	"acdream/actors/runtime/kernel"
)

// ErrUnknownInput means an input of a type that this build does not have.
var ErrUnknownInput = errors.New("this build does not know that input")

// Entry is one step of a run.
type Entry struct {
	Step     kernel.Step
	From, To kernel.Address
	Seq      uint64
	Cause    kernel.Step // 0 for an input
	// Type names the message. Detail names what it carries, where that varies.
	Type, Detail string
	Subject      kernel.Subject
	Digest       uint64 // of all but inputs
	Payload      []byte // of an input, as CBOR
	Fault        kernel.Fault
	Time         time.Duration // logical: that of the last Tick
	Wall         time.Duration // since the recording began

	vocabulary *kernel.Vocabulary `snapshot:"-"`
}

// tickName is what the one input of the runtime's own is stored under.
const tickName = "Tick"

// Inputs are stored bit for bit, whatever is in their floats and strings. The
// only errors here are for options that make no sense.
var (
	payloadEncoding, _ = cbor.EncOptions{NaNConvert: cbor.NaNConvertNone, InfConvert: cbor.InfConvertNone}.EncMode()
	payloadDecoding, _ = cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid, MaxNestedLevels: 16, MaxArrayElements: 1 << 16, MaxMapPairs: 256}.DecMode()
)

// Summarise returns what the journal would keep of a message between actors. It
// leaves out the step, the fault and the times, which the message does not hold.
func (j *Journal) Summarise(in kernel.Envelope) Entry {
	e := outline(&j.Vocabulary, in)
	e.Digest = digest.Of(in.Message)
	return e
}

// Outline is Summarise without the digest.
func (j *Journal) Outline(in kernel.Envelope) Entry { return outline(&j.Vocabulary, in) }

func outline(vocabulary *kernel.Vocabulary, in kernel.Envelope) Entry {
	e := Entry{
		From: in.From, To: in.To, Seq: in.Seq, Cause: in.Cause,
		Type: kernel.Name(in.Message), Subject: in.Message.About(), vocabulary: vocabulary,
	}
	if vocabulary.Detail != nil {
		e.Detail = clip(vocabulary.Detail(in.Message))
	}
	return e
}

func clip(text string) string { return text[:min(len(text), maxText)] }

// IsInput reports whether the message came from outside the actors.
func (e Entry) IsInput() bool { return e.From.IsEdge() }

// Input returns the message of an input.
func (e Entry) Input() (kernel.Message, error) {
	zero, ok := e.words().Inputs[e.Type]
	if e.Type == tickName {
		zero, ok = kernel.Tick{}, true
	}
	if !ok {
		return nil, fmt.Errorf("step %d is %q: %w", e.Step, e.Type, ErrUnknownInput)
	}
	value := reflect.New(reflect.TypeOf(zero))
	if err := payloadDecoding.Unmarshal(e.Payload, value.Interface()); err != nil {
		return nil, fmt.Errorf("step %d is no proper %s: %w", e.Step, e.Type, err)
	}
	m, _ := reflect.TypeAssert[kernel.Message](value.Elem())
	return m, nil
}

// WithInput returns an input's entry with another message of its type.
func (e Entry) WithInput(m kernel.Message) (_ Entry, err error) {
	e.Payload, err = payloadEncoding.Marshal(m)
	return e, err
}

// Adopt returns an entry of this journal that has been restored from a checkpoint.
func (j *Journal) Adopt(e Entry) Entry {
	e.vocabulary = &j.Vocabulary
	return e
}

// Same reports whether two entries are the same message between the same two
// parties, wherever they stand in their runs.
func (e Entry) Same(o Entry) bool {
	return e.From == o.From && e.To == o.To && e.Type == o.Type && e.Digest == o.Digest && string(e.Payload) == string(o.Payload)
}

// Name returns the type with its detail after a slash, if it has one.
func (e Entry) Name() string {
	if e.Detail == "" {
		return e.Type
	}
	return e.Type + "/" + e.Detail
}

// String describes the message, without its step and times.
func (e Entry) String() string {
	var text strings.Builder
	words := e.words()
	fmt.Fprintf(&text, "%s#%d > %s  %s", words.NameOf(e.From), e.Seq, words.NameOf(e.To), e.Name())
	switch {
	case e.Subject == kernel.Subject{}:
	case words.SubjectText != nil:
		fmt.Fprintf(&text, "  %s", words.SubjectText(e.Subject))
	default:
		fmt.Fprintf(&text, "  about %+v", e.Subject)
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
	read := e.Fault.Read
	if e.Fault.Panic {
		return "injected panic"
	}
	if read.Outcome == 0 {
		return ""
	}
	outcome := fmt.Sprintf("read failure %d", read.Outcome)
	if name := e.words().OutcomeName; name != nil {
		outcome = name(read.Outcome)
	}
	if read.Reason == "" {
		return outcome
	}
	return fmt.Sprintf("%s: %q", outcome, read.Reason)
}

func (e Entry) words() *kernel.Vocabulary {
	if e.vocabulary == nil {
		return &kernel.Vocabulary{}
	}
	return e.vocabulary
}
