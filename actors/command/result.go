package command

import "fmt"

// ID names one giving of a command.
type ID uint64

// Code is how a command ended, for a program to branch on.
type Code uint8

// The codes.
const (
	OK         Code = iota
	NotFound        // its target is not in sight
	Offline         // it needs a server
	Impossible      // the player is in no state to do it
	Refused         // the server said no
	TimedOut        // the server did not answer, or the player did not get there
	Cancelled       // something else took its place
)

func (c Code) String() string {
	names := [...]string{"ok", "not-found", "offline", "impossible", "refused", "timed-out", "cancelled"}
	if int(c) < len(names) {
		return names[c]
	}
	return fmt.Sprintf("code-%d", uint8(c))
}

// Result is a command's end. The zero Result is success.
type Result struct {
	Code  Code
	Words string `digest:"-"` // why it failed, for the player
	Shown bool   // the chat has had those words already
}

// Err returns nil for a success, and a Failure otherwise.
func (r Result) Err() error {
	if r.Code == OK {
		return nil
	}
	return Failure(r)
}

// Failure is the Result of a command that did not work.
type Failure Result

func (f Failure) Error() string { return f.Words }
