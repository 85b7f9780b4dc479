package terminal

import (
	"os"

	"golang.org/x/sys/windows"
)

// EnableColour prepares a terminal for colour, and reports whether it can show it.
// A console prints escape sequences as text until its virtual terminal mode is on.
func EnableColour(f *os.File) bool {
	console := windows.Handle(f.Fd())
	var mode uint32
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
