// Package text takes text as people and servers give it.
package text

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	xunicode "golang.org/x/text/encoding/unicode"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Read returns a file of at most limit bytes as UTF-8 with \n line ends. It takes
// UTF-8 and UTF-16, each with or without a byte-order mark, and Windows-1252.
func Read(r io.Reader, limit int) (string, error) {
	raw, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return "", err
	}
	if len(raw) > limit {
		return "", fmt.Errorf("it is over the limit of %d bytes", limit)
	}
	decoded, err := encodingOf(raw).NewDecoder().Bytes(raw)
	if err != nil {
		return "", fmt.Errorf("it is not text: %w", err)
	}
	if bytes.IndexByte(decoded, 0) >= 0 {
		return "", fmt.Errorf("it is not text: byte %d is zero", bytes.IndexByte(raw, 0))
	}
	return lineEnds.Replace(string(decoded)), nil
}

func encodingOf(raw []byte) encoding.Encoding {
	switch {
	case len(raw) >= 2 && (raw[0] == 0xFF && raw[1] == 0xFE || raw[0] != 0 && raw[1] == 0):
		return xunicode.UTF16(xunicode.LittleEndian, xunicode.UseBOM)
	case len(raw) >= 2 && (raw[0] == 0xFE && raw[1] == 0xFF || raw[0] == 0 && raw[1] != 0):
		return xunicode.UTF16(xunicode.BigEndian, xunicode.UseBOM)
	case utf8.Valid(raw):
		return xunicode.UTF8BOM
	}
	return charmap.Windows1252
}

// Plain makes text from a server safe for a terminal or a log line: line ends
// and tabs become spaces, and other control characters go.
func Plain(s string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, s))
}
