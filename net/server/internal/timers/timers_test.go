package timers

import (
	"fmt"
	"testing"
)

func TestEventsComeInOrderAndAtTheirOwnTimes(t *testing.T) {
	var q Queue[string]
	q.After(5, "b")
	q.After(5, "c")
	q.After(1, "a")
	q.After(11, "late")
	got := ""
	for event := range q.Advance(10) {
		got += fmt.Sprintf("%s%d ", event, q.Now())
		if event == "a" {
			q.After(4, "d")
		}
	}
	if got != "a1 b5 c5 d5 " || q.Now() != 10 || q.Len() != 1 {
		t.Errorf("got %q, at %d with %d left", got, q.Now(), q.Len())
	}
}
