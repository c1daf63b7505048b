package snapshot

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"
)

type content struct {
	Pixels []byte
	Hash   uint64
}

type described struct {
	said    string
	wait    time.Duration
	speed   float32
	shape   shape
	picture *content
	data    []byte
	first   *node
	byName  map[string]*node
}

func sampleToDescribe() *described {
	d := &described{said: "hi\x1b[2J", wait: time.Second, speed: float32(math.Inf(1)), shape: square{2}, picture: &content{Hash: 0xAB}, data: []byte{1, 0xFF}}
	d.first = &node{name: "a", next: &node{name: "b"}}
	d.first.next.prev, d.byName = d.first, map[string]*node{"b": d.first.next}
	return d
}

func TestADescriptionHasEveryFieldAndDrivesNoTerminal(t *testing.T) {
	tree := Describe(sampleToDescribe())
	var lines strings.Builder
	if err := tree.Print(&lines, "actor"); err != nil {
		t.Fatal(err)
	}
	const wantLines = `actor.said = "hi\x1b[2J"
actor.wait = 1s
actor.speed = +Inf
actor.shape = square{side: 2}
actor.picture = content#00000000000000ab
actor.data = 01ff
actor.first = {name: "a", prev: nil, next: {name: "b", prev: →first, next: nil}}
actor.byName = {b: →first.next}
`
	if lines.String() != wantLines {
		t.Errorf("it prints:\n%s", &lines)
	}
	text, err := json.Marshal(tree)
	if want := `{"said":"hi\u001b[2J","wait":"1s","speed":"+Inf","shape":{"$type":"square","side":2},`; err != nil || !strings.HasPrefix(string(text), want) {
		t.Errorf("its JSON is %s: %v", text, err)
	}
}

func TestChangesAreTheSmallestParts(t *testing.T) {
	is := sampleToDescribe()
	is.first.next.name, is.byName = "c", map[string]*node{"none": nil}
	const want = `[- first.next.name = "b"
+ first.next.name = "c" + byName.none = nil - byName.b = →first.next]`
	if got := fmt.Sprint(Changes(Describe(sampleToDescribe()), Describe(is), "")); got != want {
		t.Errorf("got %s", got)
	}
}
