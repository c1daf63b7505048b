// Package redact copies a journal without its chat, names, accounts and paths. Each text is replaced
// by one of the same length, so the run takes the same steps. A digest could give a short text
// away, so every digest is taken anew, from a replay.
package redact

import (
	"bytes"
	"errors"
	"io"
	"reflect"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/runtime/digest"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/replay"
	"acdream/net/message"
	"acdream/net/packet"
)

// removed stands for a path, or for words that may hold one.
const removed = "redacted"

// Copy writes the redacted journal. roles are the run's actors. If this build cannot follow the run, the copy has no
// digests and so runs only from its inputs: parted then says why.
func Copy(out io.Writer, j *recording.Journal, roles []kernel.Role, stop <-chan struct{}) (parted, err error) {
	r := redactor{names: pseudonyms{map[string]string{}, map[int]int{}}, joined: map[kernel.Step][]*packet.Joined{}, whole: map[*packet.Joined][]byte{}}
	header := redactHeader(j)
	var draft bytes.Buffer
	err = r.join(j)
	if err == nil {
		err = write(&draft, j, header, r.entry(j))
	}
	if err != nil {
		return nil, err
	}
	blank, err := recording.FromBytes(j.Name, draft.Bytes())
	if err != nil {
		return nil, err
	}
	digests, parted := digestsOf(blank, roles, stop)
	if errors.Is(parted, replay.ErrStopped) {
		return nil, parted
	}
	if parted != nil {
		_, err = draft.WriteTo(out)
		return parted, err
	}
	header.Build = journal.ThisBuild()
	return nil, write(out, blank, header, func(e journal.Entry) (journal.Entry, error) {
		e.Digest = digests[e.Step-1]
		return e, nil
	})
}

func redactHeader(j *recording.Journal) recording.Header {
	h := j.Header
	h.Note, h.Content.Pak, h.Unfinished = "a redacted copy", "", h.Unfinished || j.Short != nil
	if h.Content.DatDir != "" {
		h.Content.DatDir = removed
	}
	return h
}

func write(out io.Writer, j *recording.Journal, header recording.Header, change func(journal.Entry) (journal.Entry, error)) error {
	timings, err := j.Timings()
	if err != nil {
		return err
	}
	w := journal.NewWriter(out, msg.Vocabulary, header)
	for e, err := range j.Entries() {
		if err == nil {
			e, err = change(e)
		}
		if err != nil {
			return err
		}
		w.Copy(e)
		if timing, ok := timings[e.Step]; ok {
			w.Timed(e.Step, timing)
		}
	}
	return w.Close()
}

func digestsOf(j *recording.Journal, roles []kernel.Role, stop <-chan struct{}) (digests []uint64, err error) {
	err = replay.New(replay.Config{
		Journal: j.Journal, Roles: roles, Stop: stop,
		MayDiffer: func(journal.Entry) bool { return true },
		Watch:     func(e kernel.Envelope) { digests = append(digests, digest.Of(e.Message)) },
	}).Run()
	return digests, err
}

type redactor struct {
	names  pseudonyms
	joined map[kernel.Step][]*packet.Joined // the message of each fragment of a datagram
	whole  map[*packet.Joined][]byte        // redacted
}

// join comes first, since a message can be read only when its last fragment has come.
func (r *redactor) join(j *recording.Journal) error {
	var joiner packet.Joiner
	for e, err := range j.Entries() {
		if err != nil {
			return err
		}
		if !e.IsInput() || e.Type != kernel.Name(msg.Datagram{}) {
			continue
		}
		m, err := e.Input()
		if err != nil {
			return err
		}
		if p, err := packet.Parse(m.(msg.Datagram).Data); err == nil {
			r.joined[e.Step], _ = joiner.Add(p)
		}
	}
	return nil
}

func (r *redactor) entry(j *recording.Journal) func(journal.Entry) (journal.Entry, error) {
	return func(e journal.Entry) (journal.Entry, error) {
		e.Digest = 0
		if e.Fault.Read.Reason != "" {
			e.Fault.Read.Reason = removed
		}
		// A flood or a scenario has no player, and its guests would not know the new names.
		if !e.IsInput() || j.Header.Guests.Kind != "" {
			return e, nil
		}
		m, err := e.Input()
		if err != nil {
			return e, err
		}
		return e.WithInput(r.input(e.Step, m))
	}
}

func (r *redactor) input(step kernel.Step, m kernel.Message) kernel.Message {
	switch m := m.(type) {
	case msg.Datagram:
		return msg.Datagram{Data: r.datagram(step, m.Data)}
	case msg.Login:
		m.Account, m.Character = r.names.of(m.Account), r.names.of(m.Character)
		return m
	case msg.Enter:
		return msg.Enter{Character: r.names.of(m.Character)}
	case msg.CreateCharacter:
		m.Draft.Name = r.names.of(m.Draft.Name)
		return m
	case msg.DeleteCharacter:
		return msg.DeleteCharacter{Character: r.names.of(m.Character)}
	case msg.RestoreCharacter:
		return msg.RestoreCharacter{Character: r.names.of(m.Character)}
	case msg.Mark:
		return msg.Mark{Note: r.names.of(m.Note)}
	case msg.Command:
		m.Command = r.command(m.Command)
		return m
	}
	return m
}

// command replaces every field that is a plain string, so that a new command needs no line here.
func (r *redactor) command(c command.Command) command.Command {
	if cast, ok := c.(command.Cast); ok { // a spell's name is the DATs', and only its target's is private
		if at := pairing.FindStringIndex(string(cast.Name)); at != nil {
			cast.Name = cast.Name[:at[0]] + command.SpellName(r.names.ofTargets(string(cast.Name[at[0]:])))
		}
		return cast
	}
	changed := reflect.New(reflect.TypeOf(c)).Elem()
	changed.Set(reflect.ValueOf(c))
	if changed.Kind() != reflect.Struct {
		return c
	}
	for _, f := range reflect.VisibleFields(changed.Type()) {
		switch field := changed.FieldByIndex(f.Index); {
		case f.Type != reflect.TypeFor[string]():
		case f.Name == "Text":
			field.SetString(r.names.ofSpeech(field.String()))
		default:
			field.SetString(r.names.ofTargets(field.String()))
		}
	}
	c, _ = reflect.TypeAssert[command.Command](changed)
	return c
}

// datagram keeps the key in the checksum, right or wrong. What cannot be read is blanked.
func (r *redactor) datagram(step kernel.Step, data []byte) []byte {
	p, err := packet.Parse(data)
	if err != nil {
		return bytes.Repeat([]byte{0xFF}, len(data)) // zeros could pass for a packet
	}
	for i := range p.Fragments {
		f, m := &p.Fragments[i], r.joined[step][i]
		if !m.Whole() {
			f.Data = make([]byte, len(f.Data))
			continue
		}
		if r.whole[m] == nil {
			r.whole[m] = message.Redact(m.Data(), r.names.of)
		}
		f.Data = r.whole[m][m.Offset(f.Index):][:len(f.Data)]
	}
	p.Login = packet.Login{}
	return p.Bytes()
}
