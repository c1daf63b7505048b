package capture

import (
	"net/netip"
	"slices"

	"acdream/net/message"
	"acdream/net/packet"
)

// Only a message's first fragment shows whether it holds a password, and the
// retail client can send that one last. maxAhead datagrams are read in search of it.
const maxAhead = 32

type clientMessage struct {
	client   netip.AddrPort
	sequence uint32
}

func (r *Reader) noteHarmless(d parsed) {
	for _, f := range d.packet.Fragments {
		if f.Queue == packet.QueueActions && f.Index == 0 && f.Count > 1 && !message.StartsSecretTalk(f.Data) {
			r.harmless.add(clientMessage{d.Client, f.Sequence})
		}
	}
}

// suspect reports whether f is, or may be, part of a chat line with a password.
func (r *Reader) suspect(client netip.AddrPort, f packet.Fragment) bool {
	if f.Queue != packet.QueueActions {
		return false
	}
	if f.Index == 0 {
		return message.StartsSecretTalk(f.Data)
	}
	return !slices.Contains(r.harmless, clientMessage{client, f.Sequence})
}

func (r *Reader) undecided(d parsed) bool {
	return slices.ContainsFunc(d.packet.Fragments, func(f packet.Fragment) bool { return r.suspect(d.Client, f) })
}

// redact takes a Login's password and the suspect fragments out of d's packet, and
// reports whether it had either. The checksum, a digest of them, must then be written anew.
func (r *Reader) redact(d parsed) bool {
	p, before := d.packet, len(d.packet.Fragments)
	p.Fragments = slices.DeleteFunc(p.Fragments, func(f packet.Fragment) bool { return r.suspect(d.Client, f) })
	p.Login.Password = ""
	return len(p.Fragments) != before || p.Flags.Has(packet.FlagLogin)
}
