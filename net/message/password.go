package message

import (
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// commandMarks are what people put before a command: the game's two, and other games'.
const commandMarks = `@/\!`

var (
	// speechCommands are followed by chat, not by arguments.
	speechCommands = []string{"say", "s", "mark", "e", "em", "emote", "me"}
	tellCommands   = []string{"tell", "t"}

	// ordinaryWords only look as if they had to do with passwords.
	ordinaryWords = strings.NewReplacer("compass", "", "bypass", "", "trespass", "", "surpass", "", "passage", "", "passenger", "",
		"passive", "", "passion", "", "passup", "", "passed", "", "upward", "")
)

// HoldsPassword reports whether a line has the shape of a command that takes a
// password, such as ACE's "@passwd OLD NEW". Servers add commands of their own, and
// people misspell them or forget the @, so it goes by no list of names. Such a line
// must not be said aloud, nor sent through anything that is recorded.
func HoldsPassword(line string) bool {
	words := strings.Fields(strings.ToLower(line))
	for len(words) > 0 {
		// A mark that stands alone, and sudo, make the next word the command.
		switch first, marked := splitMark(words[0]); {
		case len(words) > 1 && marked && (first == "" || first == "sudo"):
			words = words[1:]
			words[0] = "@" + words[0]
		case first == "sudo", marked && slices.Contains(speechCommands, first):
			words = words[1:]
		case marked && slices.Contains(tellCommands, first):
			// Without its comma, the end of the name is a guess.
			name := max(1, slices.IndexFunc(words, func(w string) bool { return strings.Contains(w, ",") }))
			if name >= len(words) {
				return false
			}
			_, glued, _ := strings.Cut(words[name], ",")
			words = append(strings.Fields(glued), words[name+1:]...)
		default:
			return opensWithPassword(words) || mentionsPasswordCommand(words)
		}
	}
	return false
}

// splitMark returns a word's letters, and whether it is marked as a command.
func splitMark(word string) (letters string, marked bool) {
	letters = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, word)
	return letters, strings.ContainsAny(word[:1], commandMarks)
}

// opensWithPassword judges the first two words.
func opensWithPassword(words []string) bool {
	first, marked := splitMark(words[0])
	if marked && isPasswordCommand(first) {
		return true
	}
	if len(words) < 2 {
		return false
	}
	// A sentence that begins with the word "password" is mostly longer than a command.
	if isPasswordJargon(first) || isPasswordWord(first) && len(words) <= 3 {
		return true
	}
	second, _ := splitMark(words[1])
	if marked {
		return len(words) > 2 && (isPasswordWord(second) || isPasswordJargon(second) || second == "pass")
	}
	return len(words) > 2 && len(words) <= 4 && isPasswordWord(second) && slices.Contains([]string{"change", "set", "reset", "new"}, first)
}

// mentionsPasswordCommand looks for a command with something after it, anywhere in the line.
func mentionsPasswordCommand(words []string) bool {
	return slices.ContainsFunc(words[:len(words)-1], func(word string) bool {
		letters, marked := splitMark(word)
		return marked && isPasswordCommand(letters) || strings.Contains(word, "@") && isPasswordJargon(letters)
	})
}

// isPasswordCommand judges a word that is known to be a command.
func isPasswordCommand(word string) bool {
	word = ordinaryWords.Replace(word)
	return containsAny(word, "pass", "pw", "pasw", "psw", "pssw") || isPasswordJargon(word) ||
		within(2, word, "password") || within(2, word, "passwd") && len(word) >= len("passwd") || within(2, word, "accountcreate")
}

// isPasswordWord reports whether word is "password", or short for it, or a slip.
func isPasswordWord(word string) bool {
	return word == "pw" || word == "pwd" || word != "passwords" && (within(1, word, "password") || isJumbled(word, "password"))
}

// isPasswordJargon reports whether word is a command's name and no word of English.
func isPasswordJargon(word string) bool {
	if word == "password" || word == "passwords" || word == "passworded" || word == "passed" {
		return false
	}
	return containsAny(word, "passwd", "password", "accountcreate", "createaccount", "changepass", "changepw", "setpass", "setpw", "newpass", "resetpass") ||
		within(1, word, "passwd") || isJumbled(word, "passwd")
}

func containsAny(word string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(word, part) })
}

func within(edits int, word, right string) bool {
	return len(word) <= len(right)+edits && levenshtein.ComputeDistance(word, right) <= edits
}

// isJumbled reports whether word has the right letters in any order.
func isJumbled(word, right string) bool {
	return len(word) == len(right) && slices.Equal(slices.Sorted(slices.Values([]byte(word))), slices.Sorted(slices.Values([]byte(right))))
}

// StartsSecretTalk reports whether data is a client's chat that HoldsPassword, or the start of such.
func StartsSecretTalk(data []byte) bool {
	c := coder{data: data, reading: true}
	t := tag{fromClient: true}
	t.layout(&c, &Encoder{})
	length := c.count(2, 0)
	for _, chat := range []Message{(*Talk)(nil), (*Tell)(nil), (*TellObject)(nil), (*Emote)(nil)} {
		if t == kindByType[reflect.TypeOf(chat)].tag {
			// The length counts bytes or characters, according to the client.
			rest := data[c.at:]
			characters := []rune(string(rest))
			return HoldsPassword(FromWindows1252(rest[:min(length, len(rest))])) || HoldsPassword(string(characters[:min(length, len(characters))]))
		}
	}
	return false
}
