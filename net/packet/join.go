package packet

import "bytes"

// Joiner puts the messages of one direction together from their fragments, for someone who only looks
// on. It checks no key, keeps no order and forgets nothing until a new connection begins, so it
// holds as much as it is given. The zero Joiner is empty.
type Joiner struct {
	cookie   uint64
	messages map[messageKey]*Joined
}

type messageKey struct {
	sequence, id uint32
	count        uint16
}

// Joined is a message, of which some fragments may be missing.
type Joined struct {
	count uint16
	parts map[uint16][]byte
}

// Add takes a packet. It returns the message of each of its fragments, and those that it has made whole.
func (j *Joiner) Add(p *Packet) (each, completed []*Joined) {
	if j.messages == nil || p.Flags.Has(FlagConnect) && p.Connect.Cookie != j.cookie {
		j.cookie, j.messages = p.Connect.Cookie, map[messageKey]*Joined{}
	}
	for _, f := range p.Fragments {
		key := messageKey{f.Sequence, f.ID, f.Count}
		m := j.messages[key]
		if m == nil || m.parts[f.Index] != nil && !bytes.Equal(m.parts[f.Index], f.Data) {
			m = &Joined{f.Count, map[uint16][]byte{}}
			j.messages[key] = m
		}
		if m.parts[f.Index] == nil {
			m.parts[f.Index] = append([]byte{}, f.Data...)
			if m.Whole() {
				completed = append(completed, m)
			}
		}
		each = append(each, m)
	}
	return each, completed
}

// Whole reports whether no fragment is missing.
func (m *Joined) Whole() bool { return len(m.parts) == int(m.count) }

// Data returns the message, if it is whole.
func (m *Joined) Data() (data []byte) {
	for i := range m.count {
		data = append(data, m.parts[i]...)
	}
	return data
}

// Offset returns where a fragment's data begins in Data.
func (m *Joined) Offset(index uint16) (offset int) {
	for i := range index {
		offset += len(m.parts[i])
	}
	return offset
}
