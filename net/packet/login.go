package packet

// Version is the client version that servers insist on.
const Version = "1802"

// AuthPassword is the only way of logging in that ACE accepts.
const AuthPassword = 2

// Login is the LoginRequest. Its strings are the wire's bytes, in Windows-1252.
type Login struct {
	Version  string
	Auth     uint32
	Stamp    uint32 // the retail client's wall clock; servers ignore it
	Account  string
	Password Password
}

// Password prints as stars, so that a logged packet does not give it away.
type Password string

func (Password) String() string   { return "***" }
func (Password) GoString() string { return "***" }

func appendText(b []byte, s string) []byte {
	b = append(le.AppendUint16(b, uint16(len(s))), s...)
	return append(b, make([]byte, -(2+len(s))&3)...)
}

func (l *Login) append(b []byte) []byte {
	// Unlike the account, the password has a length of one or two bytes and no padding.
	secret := []byte{byte(len(l.Password))}
	if n := len(l.Password); n >= 0x80 {
		secret = []byte{0x80 | byte(n>>8), byte(n)}
	}
	secret = append(secret, l.Password...)
	auth := appendText(appendWords(nil, l.Auth, 0, l.Stamp), l.Account)
	auth = append(appendWords(auth, 0, uint32(len(secret))), secret...)
	return append(appendWords(appendText(b, l.Version), uint32(len(auth))), auth...)
}

// cursor reads from the front of rest. Once it has run short it gives zeros.
type cursor struct {
	rest  []byte
	short bool
}

func (c *cursor) take(n uint32) []byte {
	c.short = c.short || uint64(n) > uint64(len(c.rest))
	if c.short {
		return make([]byte, 4)
	}
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) word() uint32 { return le.Uint32(c.take(4)) }

func (c *cursor) text() string {
	n := uint32(le.Uint16(c.take(2)))
	s := string(c.take(n))
	c.take(-(2 + n) & 3)
	return s
}

func (l *Login) read(b []byte) bool {
	const impersonates = 2
	c := cursor{rest: b}
	l.Version = c.text()
	c.word() // the length of what follows
	l.Auth = c.word()
	flags := c.word()
	l.Stamp = c.word()
	l.Account = c.text()
	if flags&impersonates != 0 {
		c.text()
	}
	c.take(c.word()) // for a cipher that was never used
	if secret := c.take(c.word()); len(secret) > 0 {
		l.Password = Password(secret[min(len(secret), 1+int(secret[0]>>7)):])
	}
	return !c.short
}

// WithPassword returns a datagram with the password put in if it is a Login, and any other as it is.
func WithPassword(datagram []byte, password Password) ([]byte, error) {
	if !IsLogin(datagram) {
		return datagram, nil
	}
	p, err := Parse(datagram)
	if err != nil {
		return nil, err
	}
	p.Login.Password = password
	return p.Bytes(), nil
}

// IsLogin reports whether a datagram, well formed or not, has the flag of a Login.
func IsLogin(datagram []byte) bool {
	return len(datagram) >= HeaderSize && Flags(le.Uint32(datagram[4:])).Has(FlagLogin)
}
