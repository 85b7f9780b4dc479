//go:build !windows

package terminal

import "os"

// EnableColour prepares a terminal for colour, and reports whether it can show it.
func EnableColour(*os.File) bool { return true }
