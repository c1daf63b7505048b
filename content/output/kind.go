package output

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
)

// Kind is a kind of file, which is known by how it begins and never by its name.
type Kind struct {
	Name string // with its article, as in "a report"
	// Private files hold chat or names, so only their owner may read them.
	Private bool
	// MakesFolders says that a missing folder is made, and is no error.
	MakesFolders bool
	// Locked files take a whole run to write, so a second writer is refused with ErrInUse.
	Locked bool

	begins func(head []byte) bool
}

// The kinds.
var (
	PNG = Kind{Name: "a PNG picture", begins: prefix("\x89PNG\r\n\x1a\n")}
	WAV = Kind{Name: "a WAV file", begins: func(head []byte) bool {
		return len(head) >= 12 && string(head[:4]) == "RIFF" && string(head[8:12]) == "WAVE"
	}}
	Route   = Kind{Name: "a route", begins: prefix("uTank2 NAV")}
	BotData = Kind{Name: "a bot's data", Private: true, MakesFolders: true, begins: prefix("{")}
	Report  = Kind{Name: "a report", Private: true, begins: firstKey("state_hash")}
	Trace   = Kind{Name: "a trace", Private: true, begins: firstKey("displayTimeUnit")}
	Log     = Kind{Name: "a log", Private: true, begins: prefix(`{"level":`)}
	Journal = Kind{Name: "an acdream journal", Private: true, MakesFolders: true, Locked: true, begins: prefix("ACDJOURN")}
	// Screenshot is a picture of the whole window, with its chat and names.
	Screenshot = Kind{Name: PNG.Name, Private: true, begins: PNG.begins}
	// Own is a file whose name the program chooses, such as the settings. It replaces any file.
	Own = Kind{Name: "a file", Private: true, MakesFolders: true, begins: prefix("")}
)

// ErrOtherKind ends the error about a file that is not replaced.
var ErrOtherKind = errors.New("it is left as it is: choose another name")

const headSize = 256

func prefix(first string) func([]byte) bool {
	return func(head []byte) bool { return len(head) >= len(first) && string(head[:len(first)]) == first }
}

func firstKey(key string) func([]byte) bool {
	return regexp.MustCompile(`^\s*\{\s*"` + key + `"\s*:`).Match
}

func (k Kind) mode() fs.FileMode {
	if k.Private {
		return 0o600
	}
	return 0o666
}

// Holds reports whether the regular file at path is empty or of this kind.
func (k Kind) Holds(path string) (bool, error) {
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	head, err := io.ReadAll(io.LimitReader(file, headSize))
	return len(head) == 0 || k.begins(head), errors.Join(err, file.Close())
}

// inspect finds where name leads, and refuses what must not be written there.
func (k Kind) inspect(name string) (target, error) {
	t, err := find(name)
	if err != nil || t.stream || t.old == nil {
		return t, err
	}
	if ours, err := k.Holds(t.path); err != nil {
		return t, cannotWrite(name, err)
	} else if !ours {
		return t, fmt.Errorf("%s is not %s, so %w", name, k.Name, ErrOtherKind)
	}
	// A rename would get round the protection that its owner gave it.
	if t.old.Mode()&0o200 == 0 {
		return t, fmt.Errorf("%s is read-only, so %w", name, ErrOtherKind)
	}
	return t, nil
}
