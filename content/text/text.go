// Package text takes text as people and servers give it.
package text

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Read returns a file of at most limit bytes as UTF-8 with \n line ends. It takes
// UTF-8, Windows-1252, and UTF-16 with the byte-order mark that editors give it.
func Read(r io.Reader, limit int) (string, error) {
	raw, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return "", err
	}
	if len(raw) > limit {
		return "", fmt.Errorf("it is over the limit of %d bytes", limit)
	}
	// The library looks at 1,024 bytes, less their last letter. So it is shown the
	// file from the first byte that is not ASCII, with a line end after it.
	telling := append(bytes.TrimLeftFunc(raw, isASCII), '\n')
	saved, _, _ := charset.DetermineEncoding(telling, "")
	decoded, _, err := transform.Bytes(transform.Chain(xunicode.BOMOverride(saved.NewDecoder()), encoding.UTF8Validator), raw)
	if err != nil {
		return "", fmt.Errorf("line %d is not UTF-8, unlike those before it: save the whole file as UTF-8", 1+bytes.Count(decoded, []byte("\n")))
	}
	if bytes.IndexByte(decoded, 0) >= 0 {
		return "", fmt.Errorf("it is not text, or is UTF-16 with no byte-order mark: byte %d is zero; save it as UTF-8", bytes.IndexByte(raw, 0))
	}
	return lineEnds.Replace(string(decoded)), nil
}

func isASCII(r rune) bool { return r <= unicode.MaxASCII }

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
