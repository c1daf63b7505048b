//go:build cgo

package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"acdream/render/input"
)

var namedKeys = map[glfw.Key]input.Key{
	glfw.KeySpace: input.KeySpace, glfw.KeyEnter: input.KeyEnter, glfw.KeyEscape: input.KeyEscape,
	glfw.KeyTab: input.KeyTab, glfw.KeyBackspace: input.KeyBackspace, glfw.KeyInsert: input.KeyInsert,
	glfw.KeyDelete: input.KeyDelete, glfw.KeyHome: input.KeyHome, glfw.KeyEnd: input.KeyEnd,
	glfw.KeyPageUp: input.KeyPageUp, glfw.KeyPageDown: input.KeyPageDown, glfw.KeyLeft: input.KeyArrowLeft,
	glfw.KeyRight: input.KeyArrowRight, glfw.KeyUp: input.KeyArrowUp, glfw.KeyDown: input.KeyArrowDown,
	glfw.KeyLeftShift: input.KeyLeftShift, glfw.KeyRightShift: input.KeyRightShift,
	glfw.KeyLeftControl: input.KeyLeftControl, glfw.KeyRightControl: input.KeyRightControl,
	glfw.KeyLeftAlt: input.KeyLeftAlt, glfw.KeyRightAlt: input.KeyRightAlt, glfw.KeyLeftSuper: input.KeyLeftSuper,
	glfw.KeyRightSuper: input.KeyRightSuper, glfw.KeyCapsLock: input.KeyCapsLock, glfw.KeyNumLock: input.KeyNumLock,
	glfw.KeyScrollLock: input.KeyScrollLock, glfw.KeyPrintScreen: input.KeyPrintScreen,
	glfw.KeyPause: input.KeyPause, glfw.KeyMenu: input.KeyMenu, glfw.KeyMinus: input.KeyMinus,
	glfw.KeyEqual: input.KeyEqual, glfw.KeyLeftBracket: input.KeyLeftBracket,
	glfw.KeyRightBracket: input.KeyRightBracket, glfw.KeyBackslash: input.KeyBackslash,
	glfw.KeySemicolon: input.KeySemicolon, glfw.KeyApostrophe: input.KeyApostrophe, glfw.KeyComma: input.KeyComma,
	glfw.KeyPeriod: input.KeyPeriod, glfw.KeySlash: input.KeySlash, glfw.KeyGraveAccent: input.KeyGrave,
	glfw.KeyKPDecimal: input.KeyPadDecimal, glfw.KeyKPDivide: input.KeyPadDivide,
	glfw.KeyKPMultiply: input.KeyPadMultiply, glfw.KeyKPSubtract: input.KeyPadSubtract,
	glfw.KeyKPAdd: input.KeyPadAdd, glfw.KeyKPEnter: input.KeyPadEnter,
}

// keyOf returns zero for a key that the game has no name for.
func keyOf(key glfw.Key) input.Key {
	switch {
	case key >= glfw.KeyA && key <= glfw.KeyZ:
		return input.KeyA + input.Key(key-glfw.KeyA)
	case key >= glfw.Key0 && key <= glfw.Key9:
		return input.Key0 + input.Key(key-glfw.Key0)
	case key >= glfw.KeyF1 && key <= glfw.KeyF12:
		return input.KeyF1 + input.Key(key-glfw.KeyF1)
	case key >= glfw.KeyKP0 && key <= glfw.KeyKP9:
		return input.KeyPad0 + input.Key(key-glfw.KeyKP0)
	}
	return namedKeys[key]
}

// modsOf relies on input.Mods having GLFW's order: shift, control, alt, super.
func modsOf(mods glfw.ModifierKey) input.Mods {
	return input.Mods(mods & (glfw.ModShift | glfw.ModControl | glfw.ModAlt | glfw.ModSuper))
}
