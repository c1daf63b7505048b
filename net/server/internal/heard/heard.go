// Package heard checks the messages that a test's client has been sent. Only tests import it.
package heard

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"acdream/net/message"
)

// All returns the messages of one type.
func All[T message.Message](messages []message.Message) (found []T) {
	for _, m := range messages {
		if m, ok := m.(T); ok {
			found = append(found, m)
		}
	}
	return found
}

// One returns the message of a type, and ends the test unless there is just one.
func One[T message.Message](t testing.TB, who string, messages []message.Message) T {
	t.Helper()
	found := All[T](messages)
	if len(found) != 1 {
		t.Fatalf("%s heard %d of %T among %d messages", who, len(found), *new(T), len(messages))
	}
	return found[0]
}

// Take empties a list and returns what it held. It ends the test unless that was the kinds named, in order.
func Take(t testing.TB, who fmt.Stringer, messages *[]message.Message, kinds string) []message.Message {
	t.Helper()
	taken := *messages
	*messages = nil
	var got []string
	for _, m := range taken {
		got = append(got, message.Name(m))
	}
	if !slices.Equal(got, strings.Fields(kinds)) {
		t.Fatalf("%s heard %v, want [%s]", who, got, kinds)
	}
	return taken
}
