// Package serverlist reads lists of servers from files that the player has: the
// community's, and ThwargLauncher's. It fetches nothing, and contacts no server.
package serverlist

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"acdream/content/text"
	"acdream/net/udp"
)

// The limits of a list.
const (
	maxBytes   = 4 << 20
	maxServers = 4096
	maxDepth   = 16
)

// Server is one of a list. Its texts have no control characters.
type Server struct {
	Name, Description string
	Emulator, Type    string // such as ACE and PvE
	Address           udp.Address
}

// Read returns a list's servers. With an error, they are those that could be read.
func Read(r io.Reader) ([]Server, error) {
	source, err := text.Read(r, maxBytes)
	if err != nil {
		return nil, err
	}
	decoder := xml.NewDecoder(strings.NewReader(source))
	// People leave a bare & in a description, and Notepad leaves the declared encoding as it was.
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }

	var (
		list     []Server
		skipped  error // the first
		open     []string
		fields   = map[string][]byte{}
		repeated bool // the open field has had a value already
		isList   bool
	)
	for {
		token, err := decoder.Token()
		line, _ := decoder.InputPos()
		switch token := token.(type) {
		case xml.StartElement:
			open = append(open, strings.ToLower(token.Name.Local))
			if len(open) > maxDepth {
				return list, fmt.Errorf("line %d: elements nest more than %d deep", line, maxDepth)
			}
			isList = isList || open[0] == "arrayofserveritem"
			// ThwargLauncher writes emu twice, and reads the first.
			if n := len(open); n >= 2 && open[n-2] == "serveritem" {
				repeated = len(fields[open[n-1]]) > 0
			}
		case xml.CharData:
			if n := len(open); n >= 2 && open[n-2] == "serveritem" && !repeated {
				fields[open[n-1]] = append(fields[open[n-1]], token...)
			}
		case xml.EndElement:
			open = open[:len(open)-1]
			if !strings.EqualFold(token.Name.Local, "ServerItem") {
				break
			}
			if len(list) == maxServers {
				return list, fmt.Errorf("line %d: there are more than %d servers", line, maxServers)
			}
			if s, err := serverOf(fields); err == nil {
				list = append(list, s)
			} else if skipped == nil {
				skipped = fmt.Errorf("line %d: %.40q is left out: %w", line, s.Name, err)
			}
			fields = map[string][]byte{}
		}
		switch {
		case err == nil:
		case !errors.Is(err, io.EOF):
			return list, errors.New(text.Plain(err.Error()))
		case list == nil && skipped == nil && !isList:
			return nil, errors.New("it has no ServerItem, so it is not a list of servers")
		default:
			return list, skipped
		}
	}
}

func serverOf(fields map[string][]byte) (s Server, err error) {
	field := func(name string) string { return text.Plain(string(fields[name])) }
	s = Server{Description: field("description"), Emulator: field("emu"), Type: field("type")}
	s.Address, err = udp.ParseAddress(cmp.Or(field("connect_string"), field("server_host")+" "+field("server_port")))
	s.Name = cmp.Or(field("alias"), field("name"), s.Address.Host)
	return s, err
}
