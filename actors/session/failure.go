package session

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"acdream/actors/msg"
	"acdream/net/message"
	"acdream/net/transport"
)

// failure is why something did not go as asked, and the way out. The zero failure is none.
type failure struct {
	reason msg.Reason
	words  string
}

var (
	noCharacter = failure{msg.NoCharacter,
		"this account has no character yet: make one in the window, or with 'acdream characters create NAME'"}
	loggedOffUnasked = failure{msg.Booted, "the server logged your character off"}
)

// printable makes a server's words fit for one line of a terminal.
func printable(text string) string {
	const most = 400
	runes := []rune(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " "))
	return string(runes[:min(len(runes), most)])
}

func noSuchCharacter(name string, names []string) failure {
	return failure{msg.NoSuchCharacter, fmt.Sprintf("this account has no character named %q: it has %s", printable(name), strings.Join(names, ", "))}
}

func patchFailed(why string) failure {
	return failure{msg.DatMismatch, "the server's patch failed, because " + why + ": log in again, or get the game files that the server uses and play with those"}
}

func patchesUnreadable(name string) failure {
	return failure{msg.DatMismatch, fmt.Sprintf("this server's patches in %.200q cannot be read: delete that file, and they are fetched again", name)}
}

func stalled(at stage) failure {
	return failure{msg.ServerSilent, fmt.Sprintf("the server stopped answering while %s: try again in a minute", stages[at].name)}
}

func linkFailure(err error, at stage) failure {
	switch {
	case errors.Is(err, transport.ErrNoAnswer):
		return failure{msg.ServerSilent, "the server does not answer: check its address and port, that it is up, and that UDP gets through on that port and the next"}
	case errors.Is(err, transport.ErrPeerLeft):
		return failure{msg.ConnectionLost, "the server closed the connection"}
	case !errors.Is(err, transport.ErrTimedOut):
		return failure{msg.ConnectionLost, "the connection was lost: " + err.Error()}
	case at == greeting:
		return stalled(at)
	}
	return failure{msg.ConnectionLost, "the connection was lost: the server has gone silent; check your network, and log in again"}
}

// booted goes by the words, for a boot has no code. Servers may reword the one
// about DATs, so a boot in answer to the DATs' versions counts as that too.
func booted(m *message.Booted, overDats bool) failure {
	why := printable(m.Reason)
	switch {
	case overDats || strings.Contains(why, "DAT"):
		return failure{msg.DatMismatch, "your game files are not the ones that this server uses: get those, and play with them. It says: " + strings.TrimPrefix(why, "because ")}
	case strings.Contains(strings.ToLower(why), "password"):
		return failure{msg.WrongPassword, "the password is wrong for this account: check both, and try again"}
	}
	return failure{msg.Booted, strings.TrimSpace("the server ended the session " + why)}
}

func banned(m *message.Banned) failure {
	words := "this account is banned"
	if left := time.Duration(m.Seconds) * time.Second; left >= 48*time.Hour {
		words += fmt.Sprintf(" for another %d days", left/(24*time.Hour))
	} else if left > 0 {
		words += fmt.Sprintf(" for another %v", left)
	}
	if why := strings.TrimLeft(printable(m.Reason), "- "); why != "" {
		words += ": " + why
	}
	return failure{msg.AccountBanned, words}
}

func refusal(code message.Refusal, at stage) failure {
	switch code {
	case message.RefusalAccountOnline:
		if at != greeting {
			return failure{msg.AccountOnline, "this account has logged in somewhere else"}
		}
		return failure{msg.AccountOnline, "this account is still online: close its other client, or wait a minute for the server to let go of it, and try again"}
	case message.RefusalAccountInvalid:
		return failure{msg.UnknownAccount, "the server does not accept this account's name, or the password is missing"}
	case message.RefusalAccountUnread:
		return failure{msg.UnknownAccount, "the server could not read this account: try again, or ask the server's owners"}
	case message.RefusalCannotDelete:
		return failure{msg.Booted, "the server could not delete or restore that character"}
	case message.RefusalNotYourCharacter:
		return failure{msg.EntryRefused, "that character is deleted, or belongs to another account: choose another"}
	case message.RefusalEnterFailed:
		return failure{msg.EntryRefused, "the server could not load that character: try again, or choose another"}
	case message.RefusalCannotPlace:
		return failure{msg.EntryRefused, "the server has no place for that character, or does not allow its kind: choose another"}
	case message.RefusalNoSuchAccount:
		return failure{msg.UnknownAccount, "the server has no such account: check the name, or ask the server's owners for one"}
	case message.RefusalServerDown, message.RefusalServerCrashed:
		return failure{msg.ServerClosed, "the server is shutting down: try again later"}
	case message.RefusalServerFull:
		return failure{msg.ServerClosed, "the server is full or closed, or allows no more logins from your address: try again later"}
	case message.RefusalCharacterInWorld, message.RefusalCharacterLeaving, message.RefusalCharacterLocked:
		return failure{msg.EntryRefused, "that character is still in the world: wait a minute, and try again"}
	}
	if at == asking || at == entering {
		return failure{msg.EntryRefused, fmt.Sprintf("the server would not let that character in (error %d): try again, or choose another", code)}
	}
	return failure{msg.Booted, fmt.Sprintf("the server ended the session with error %d", code)}
}
