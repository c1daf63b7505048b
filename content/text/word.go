package text

import (
	"runtime"
	"strings"
)

// Word makes one word of a path, for a command that is printed to be pasted into a
// shell. The path is likely to hold "Asheron's Call".
func Word(path string) string { return wordOn(runtime.GOOS, path) }

func wordOn(goos, path string) string {
	plain := "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:"
	switch {
	case goos == "windows" && strings.Trim(path, plain+`\`) == "", strings.Trim(path, plain) == "":
		return path
	case goos == "windows":
		// Backslashes before the closing quote would escape it.
		return `"` + path + path[len(strings.TrimRight(path, `\`)):] + `"`
	case !strings.ContainsAny(path, "\"$`\\!"):
		return `"` + path + `"`
	default:
		return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
}
