package input

import (
	"fmt"
	"slices"
	"strings"
)

// Key is a place on the keyboard, named as on a US layout whatever the player's
// is. Journals hold the numbers and settings the names: add new keys at the end.
// It may be a mouse button that can be bound, and it may have Mods in its high byte.
type Key uint16

// The keys. The zero Key is none.
const (
	KeyA Key = iota + 1
	KeyB
	KeyC
	KeyD
	KeyE
	KeyF
	KeyG
	KeyH
	KeyI
	KeyJ
	KeyK
	KeyL
	KeyM
	KeyN
	KeyO
	KeyP
	KeyQ
	KeyR
	KeyS
	KeyT
	KeyU
	KeyV
	KeyW
	KeyX
	KeyY
	KeyZ
	Key0
	Key1
	Key2
	Key3
	Key4
	Key5
	Key6
	Key7
	Key8
	Key9
	KeyF1
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12
	KeySpace
	KeyEnter
	KeyEscape
	KeyTab
	KeyBackspace
	KeyInsert
	KeyDelete
	KeyHome
	KeyEnd
	KeyPageUp
	KeyPageDown
	KeyArrowLeft
	KeyArrowRight
	KeyArrowUp
	KeyArrowDown
	KeyLeftShift
	KeyRightShift
	KeyLeftControl
	KeyRightControl
	KeyLeftAlt
	KeyRightAlt
	KeyLeftSuper
	KeyRightSuper
	KeyCapsLock
	KeyNumLock
	KeyScrollLock
	KeyPrintScreen
	KeyPause
	KeyMenu
	KeyMinus
	KeyEqual
	KeyLeftBracket
	KeyRightBracket
	KeyBackslash
	KeySemicolon
	KeyApostrophe
	KeyComma
	KeyPeriod
	KeySlash
	KeyGrave
	KeyPad0
	KeyPad1
	KeyPad2
	KeyPad3
	KeyPad4
	KeyPad5
	KeyPad6
	KeyPad7
	KeyPad8
	KeyPad9
	KeyPadDecimal
	KeyPadDivide
	KeyPadMultiply
	KeyPadSubtract
	KeyPadAdd
	KeyPadEnter
	KeyMiddleButton
	KeyButton4
	KeyButton5
	keyEnd
)

var keyNames = [keyEnd]string{
	"None", "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R", "S", "T", "U",
	"V", "W", "X", "Y", "Z", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "F1", "F2", "F3", "F4", "F5", "F6",
	"F7", "F8", "F9", "F10", "F11", "F12", "Space", "Enter", "Escape", "Tab", "Backspace", "Insert", "Delete",
	"Home", "End", "PageUp", "PageDown", "Left", "Right", "Up", "Down", "LeftShift", "RightShift", "LeftControl",
	"RightControl", "LeftAlt", "RightAlt", "LeftSuper", "RightSuper", "CapsLock", "NumLock", "ScrollLock",
	"PrintScreen", "Pause", "Menu", "Minus", "Equal", "LeftBracket", "RightBracket", "Backslash", "Semicolon",
	"Apostrophe", "Comma", "Period", "Slash", "Grave", "Pad0", "Pad1", "Pad2", "Pad3", "Pad4", "Pad5", "Pad6",
	"Pad7", "Pad8", "Pad9", "PadDecimal", "PadDivide", "PadMultiply", "PadSubtract", "PadAdd", "PadEnter",
	"MiddleButton", "Button4", "Button5",
}

var modNames = [...]string{"Shift", "Control", "Alt", "Super"}

// With returns the key as pressed while modifiers are held. A modifier itself takes none.
func (k Key) With(mods Mods) Key {
	if k.IsModifier() {
		return k
	}
	return k | Key(mods)<<8
}

// Bare returns the key with no modifiers.
func (k Key) Bare() Key { return k & 0xFF }

// IsModifier reports whether it is one of the keys that give Mods.
func (k Key) IsModifier() bool { return k >= KeyLeftShift && k <= KeyRightSuper }

func (k Key) String() (name string) {
	for i, mod := range modNames {
		if k>>(8+i)&1 != 0 {
			name += mod + "+"
		}
	}
	if k.Bare() < keyEnd {
		return name + keyNames[k.Bare()]
	}
	return fmt.Sprintf("Key(%d)", uint16(k))
}

// ParseKey reads a name that String gives, in any case.
func ParseKey(name string) (Key, error) {
	named := func(word string) func(string) bool {
		word = strings.Replace(strings.ToLower(strings.TrimSpace(word)), "ctrl", "control", 1)
		return func(known string) bool { return strings.EqualFold(word, known) }
	}
	words := strings.Split(name, "+")
	var mods Mods
	for _, word := range words[:len(words)-1] {
		i := slices.IndexFunc(modNames[:], named(word))
		if i < 0 {
			return 0, fmt.Errorf("%.40q is not a key: before a + goes one of %s", name, strings.Join(modNames[:], ", "))
		}
		mods |= 1 << i
	}
	if key := slices.IndexFunc(keyNames[:], named(words[len(words)-1])); key > 0 || key == 0 && mods == 0 {
		return Key(key).With(mods), nil
	}
	return 0, fmt.Errorf("%.40q is not a key: write a letter, a digit, F1 to F12, or one of %s",
		name, strings.Join(keyNames[KeySpace:], ", "))
}

// MarshalText implements [encoding.TextMarshaler].
func (k Key) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (k *Key) UnmarshalText(text []byte) (err error) {
	*k, err = ParseKey(string(text))
	return err
}
