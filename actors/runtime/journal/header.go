package journal

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"acdream/actors/runtime/kernel"

	"github.com/zeebo/xxh3"
)

// Header is what every journal says of its run. It is stored as JSON.
type Header struct {
	// Origin is what made the journal, such as "explore".
	Origin string `json:"origin"`
	Note   string `json:"note,omitzero"` // for people, such as what went wrong in the run
	// Broken names the invariant that an exploration found broken at the last step.
	Broken string `json:"broken,omitzero"`
	// Restored is the step of the checkpoint from which that exploration had last restored the actors.
	Restored kernel.Step `json:"restored,omitzero"`
	Started  time.Time   `json:"started,omitzero"`
	Build    Build       `json:"build"`
	Seed     uint64      `json:"seed,string"` // of the actors
	// Unfinished marks a run that was stopped with messages on their way, as a
	// simulated one may be when it breaks a rule.
	Unfinished bool `json:"unfinished,omitzero"`
}

// ProgramHeader is a Header, or a program's struct that embeds one. That adds
// whatever else a replay must know to build the same actors.
type ProgramHeader interface{ embedsHeader() }

func (Header) embedsHeader() {}

// Build names a program.
type Build struct {
	Commit     string `json:"commit,omitzero"` // ends in "+" if files had been changed
	Executable string `json:"executable,omitzero"`
	Go         string `json:"go"`
	Platform   string `json:"platform"`
}

// ThisBuild names the running program. Executable is empty if its file cannot be read.
var ThisBuild = sync.OnceValue(func() Build {
	build := Build{Executable: executableHash(), Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH}
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return build
	}
	changed := ""
	for _, setting := range info.Settings {
		switch {
		case setting.Key == "vcs.revision":
			build.Commit = setting.Value
		case setting.Key == "vcs.modified" && setting.Value == "true":
			changed = "+"
		case setting.Key == "GOAMD64":
			build.Platform += "/" + setting.Value
		}
	}
	build.Commit += changed
	return build
})

func executableHash() string {
	path, err := os.Executable()
	if err != nil {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close() //nolint:errcheck // only read
	hash := xxh3.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return fmt.Sprintf("%016x", hash.Sum64())
}

func (b Build) String() string {
	if b.Commit == "" {
		return fmt.Sprintf("executable %s (%s, %s)", b.Executable, b.Go, b.Platform)
	}
	return fmt.Sprintf("commit %s, executable %s (%s, %s)", b.Commit, b.Executable, b.Go, b.Platform)
}
