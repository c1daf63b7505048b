package msg

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/fxamacker/cbor/v2"

	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
)

// Command is a command from a key, the chat box or a script. It gets exactly one view.Done.
//
// A journal stores the command as a map of its fields, with its verb under the key "Verb".
type Command struct {
	ID      command.ID
	Command command.Command
}

func (Command) About() kernel.Subject { return kernel.Subject{} }

const verbKey = "Verb"

// These keep every float and string bit for bit. The options are valid, so there is no error.
var (
	commandEncoding, _ = cbor.EncOptions{Sort: cbor.SortCanonical, NaNConvert: cbor.NaNConvertNone, InfConvert: cbor.InfConvertNone}.EncMode()
	commandDecoding, _ = cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid}.DecMode()
)

// storedCommand is a Command whose fields are in some encoded form.
type storedCommand[Fields any] struct {
	ID      command.ID
	Command Fields
}

// MarshalCBOR implements cbor.Marshaler.
func (m Command) MarshalCBOR() ([]byte, error) {
	return encodeCommand[cbor.RawMessage](m, commandEncoding.Marshal, commandDecoding.Unmarshal)
}

// MarshalJSON implements json.Marshaler.
func (m Command) MarshalJSON() ([]byte, error) {
	return encodeCommand[json.RawMessage](m, json.Marshal, json.Unmarshal)
}

func encodeCommand[Raw ~[]byte](m Command, marshal func(any) ([]byte, error), unmarshal func([]byte, any) error) ([]byte, error) {
	if m.Command == nil {
		return nil, errors.New("the message holds no command")
	}
	var fields map[string]Raw
	own, err := marshal(m.Command)
	if err == nil {
		err = unmarshal(own, &fields)
	}
	if err == nil {
		fields[verbKey], err = marshal(m.Command.Verb())
	}
	if err != nil {
		return nil, fmt.Errorf("encoding the command %s: %w", m.Command.Verb(), err)
	}
	return marshal(storedCommand[map[string]Raw]{m.ID, fields})
}

// UnmarshalCBOR implements cbor.Unmarshaler.
func (m *Command) UnmarshalCBOR(data []byte) error {
	var stored storedCommand[cbor.RawMessage]
	var head struct{ Verb string }
	if err := commandDecoding.Unmarshal(data, &stored); err != nil {
		return err
	}
	if err := commandDecoding.Unmarshal(stored.Command, &head); err != nil {
		return err
	}
	row, known := command.Find(head.Verb)
	if !known {
		return fmt.Errorf("%.40q is not a command of this version", head.Verb)
	}
	value := reflect.New(reflect.TypeOf(row.Command))
	if err := commandDecoding.Unmarshal(stored.Command, value.Interface()); err != nil {
		return fmt.Errorf("the command %s: %w", row.Verb(), err)
	}
	m.ID = stored.ID
	m.Command, _ = reflect.TypeAssert[command.Command](value.Elem())
	return nil
}
