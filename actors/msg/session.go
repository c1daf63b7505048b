package msg

import (
	"fmt"
	"reflect"

	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/content/id"
	"acdream/content/patch"
	"acdream/content/rules"
	"acdream/net/message"
	"acdream/net/transport"
)

// From Control to Session. Session also receives every Tick while a Login stands.

// Login starts a connection. The socket edge holds the address and the password.
type Login struct {
	Account string
	Dats    []message.DatVersion
	// Patches names what this server has sent on earlier logins.
	Patches patch.Ref
	// Enter goes on into the world unasked: as Character, or else as the first of
	// the list. If that is refused, the connection ends.
	Enter     bool
	Character string
}

// Overhear makes Session listen to a capture: it sends nothing, skips gaps, and
// needs no handshake.
type Overhear struct{}

// EndOfCapture makes Session hand on what still waits behind a gap in a capture.
type EndOfCapture struct{}

// Enter chooses a character from the list, by name.
type Enter struct{ Character string }

// These change the account's characters, one at a time, while their list shows. A SessionState with one more of Edits answers.
type (
	// CreateCharacter makes one.
	CreateCharacter struct{ Draft rules.Draft }
	// DeleteCharacter begins its deletion.
	DeleteCharacter struct{ Character string }
	// RestoreCharacter takes that back.
	RestoreCharacter struct{ Character string }
)

// LogOff leaves the world for the character list. With Disconnect it goes on to
// end the connection, from whatever phase it is in; asked twice, it does not wait for the server.
type LogOff struct{ Disconnect bool }

// Between Socket and Session.

// Datagram is what the socket received from the server.
type Datagram struct{ Data []byte }

// Transmit is what the socket is to send.
type Transmit struct{ Datagram transport.Datagram }

// Between Session and World.

// FromServer is a message about the world, in the server's order.
type FromServer struct{ Message message.Message }

// ToServer is something that the player does. Outside the world it is dropped.
type ToServer struct{ Message message.Message }

// Notify is a line for the chat about the connection itself.
type Notify struct{ Text string }

// ServerTime is the server's clock, which decides the time of day.
type ServerTime struct{ Seconds float64 }

// Traffic is the connection's counters, sent when a fault among them has grown.
type Traffic struct{ Counts view.Traffic }

// Phase is how far a connection has come.
type Phase uint8

// The phases.
const (
	Disconnected Phase = iota
	Connecting
	AtCharacterList
	InWorld // from the choice of a character on
	LoggingOff
)

// SessionState goes to World and to Control whenever the phase changes. World
// forgets all live objects on leaving InWorld and LoggingOff.
type SessionState struct {
	Phase      Phase
	Server     string
	Characters []Listing
	// Patches is what the server has changed of the DATs, or nil.
	Patches *patch.Set
	// Edits counts the changes to the characters that have ended, well or not.
	Edits int
	// Failure is why the connection ended or what was asked for was refused, in plain words.
	// It is empty if all went as asked.
	Failure string
	Reason  Reason
	// Patch is how far a download has come, while Connecting. Control alone hears of it.
	Patch Progress
}

// Listing is one of an account's characters.
type Listing struct {
	GUID     id.Object `json:"guid"`
	Name     string    `json:"name"`
	Deleting bool      `json:"deleting,omitzero"` // it can be restored for a while, and cannot be played
}

func (l Listing) String() string {
	if l.Deleting {
		return fmt.Sprintf("%v  %s (being deleted)", l.GUID, l.Name)
	}
	return fmt.Sprintf("%v  %s", l.GUID, l.Name)
}

// Progress counts bytes.
type Progress struct{ Done, Total int }

// Reason is the kind of a SessionState's Failure.
type Reason uint8

// The reasons.
const (
	NoFailure      Reason = iota
	ServerSilent          // nothing answered, or the answers stopped part way
	ConnectionLost        // after the character list
	WrongPassword
	UnknownAccount
	AccountOnline // here or elsewhere: the server allows one login at a time
	AccountBanned
	DatMismatch
	NoCharacter     // the account has none yet
	NoSuchCharacter // none of that name
	EntryRefused    // the character could not enter the world
	ServerClosed    // full, closed or shutting down
	Booted          // for any other reason
	EditRefused     // a character could not be made, deleted or restored
)

func (Login) About() kernel.Subject            { return kernel.Subject{} }
func (Overhear) About() kernel.Subject         { return kernel.Subject{} }
func (EndOfCapture) About() kernel.Subject     { return kernel.Subject{} }
func (Enter) About() kernel.Subject            { return kernel.Subject{} }
func (CreateCharacter) About() kernel.Subject  { return kernel.Subject{} }
func (DeleteCharacter) About() kernel.Subject  { return kernel.Subject{} }
func (RestoreCharacter) About() kernel.Subject { return kernel.Subject{} }
func (LogOff) About() kernel.Subject           { return kernel.Subject{} }
func (Datagram) About() kernel.Subject         { return kernel.Subject{} }
func (Transmit) About() kernel.Subject         { return kernel.Subject{} }
func (ToServer) About() kernel.Subject         { return kernel.Subject{} }
func (Notify) About() kernel.Subject           { return kernel.Subject{} }
func (ServerTime) About() kernel.Subject       { return kernel.Subject{} }
func (Traffic) About() kernel.Subject          { return kernel.Subject{} }
func (SessionState) About() kernel.Subject     { return kernel.Subject{} }

func (m FromServer) About() kernel.Subject {
	switch m := m.Message.(type) {
	case *message.CreateObject:
		return objectAt(m.Object, m.Physics.Position.Cell)
	case *message.UpdateObject:
		return objectAt(m.Object, m.Physics.Position.Cell)
	case *message.UpdatePosition:
		return objectAt(m.Object, m.Position.Cell)
	case *message.UpdatePositionAndMotion:
		return objectAt(m.Position.Object, m.Position.Position.Cell)
	case *message.SetParent:
		return Of(m.Child)
	}
	// The rest name their object in a field of that name, if they have one.
	if field := reflect.ValueOf(m.Message).Elem().FieldByName("Object"); field.IsValid() {
		object, _ := reflect.TypeAssert[id.Object](field)
		return Of(object)
	}
	return kernel.Subject{}
}
