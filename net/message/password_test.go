package message

import (
	"bytes"
	"strings"
	"testing"
)

func TestPasswordLinesAreKnownByTheirShape(t *testing.T) {
	for want, lines := range map[bool]string{
		true: `@passwd old new| @ /PASSWD old new|/passwd old new|@set-accountpassword a b|@sudo passwd old new|@SUDO  accountcreate a b|` +
			`@password old new|@changepassword old new|@setaccountpassword a b|@pw old new|@chpwd a b|@newpass x|!pass a b|\passwd a b|` +
			`@paswd old new|@psaswd old new|@pasword old new|@apssword a b|@acountcreate a b|@passwd,old,new|@ pw a b|` +
			`@account password old new|@change pass a b|oops @passwd old new|hello@passwd old new|` +
			`passwd old new|PASSWD old new one more|2passwd old new|paswd old new|passdw old new|sudo passwd old new|` +
			`changepassword old new|set-accountpassword a b|accountcreate a b|password old new|password hunter2|pasword old new|pw old new|` +
			`change password old new|/say passwd old new|/say password old new|/mark @passwd old new|/mark password old new|` +
			`/tell Sir Bob, password old new|/t Bob,@pw old new|/t Bob password old new|passwd öld néw`,
		false: `|passwd|sudo passwd|try @passwd|@help passwd|@sudo who|@teleloc 1|@|/tell|/t Bob|/say|@compass on|@passup on|@bypass it|` +
			`pass the salt|passed it on|I forgot my password|what is the password for the door|password rules are silly here|` +
			`passwords are hard|the mountain pass is north|see http://example.com/pass for more|/mark password box is too small|` +
			`/tell Bob, I lost my password again|upward we go|paused for tea|@Bob pass|a pwned noob|my passwd is safe`,
	} {
		for line := range strings.SplitSeq(lines, "|") {
			if HoldsPassword(line) != want {
				t.Errorf("%q: want %v", line, want)
			}
			for _, m := range []Message{&Talk{line}, &Emote{line}, &Tell{line, "Sir Bob of the Pass"}, &TellObject{line, 0x50202020}} {
				if StartsSecretTalk(encode(t, m)) != want {
					t.Errorf("%s of %q: want %v", Name(m), line, want)
				}
			}
		}
	}
}

func TestAClientsTextIsLaidOutAsACEReadsIt(t *testing.T) {
	const head = "\xb1\xf7\x00\x00\x01\x00\x00\x00\x5d\x00\x00\x00"
	// Four characters take two bytes of padding, though they are five bytes.
	want := head + "\x04\x00caf\xc3\xa9\x00\x00" + "\x03\x00Zo\xc3\xab\x00\x00\x00"
	if got := encode(t, &Tell{"café", "Zoë"}); !bytes.Equal(got, []byte(want)) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if got := encode(t, &Tell{"😀!", "Al"}); string(got) != head+"\x02\x00?!\x02\x00Al" {
		t.Errorf("a character of two UTF-16 units gives %q", got)
	}
	if m, err := DecodeFromClient([]byte(head + "\x04\x00caf\xe9\x00\x00\x02\x00Al")); err == nil {
		t.Errorf("Windows-1252 that ends in an accent was read as %+v", m)
	}
	m, err := DecodeFromClient([]byte(head + "\x06\x00caf\xe9 x\x02\x00Al"))
	if err != nil || *m.(*Tell) != (Tell{"caf\uFFFD x", "Al"}) {
		t.Errorf("Windows-1252 with an accent inside gives %+v, %v", m, err)
	}
}

func FuzzHoldsPassword(f *testing.F) {
	for _, line := range []string{"/t Bob,@ sudo pw a", "hello there", "@"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if HoldsPassword(line) != HoldsPassword(" "+line+"\t") {
			t.Errorf("%q depends on the space around it", line)
		}
		if !HoldsPassword("@passwd "+line) || !HoldsPassword("passwd x "+line) {
			t.Errorf("%q hides the command before it", line)
		}
	})
}
