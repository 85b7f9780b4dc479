//go:build !(darwin || dragonfly || freebsd || linux || netbsd || openbsd || windows)

package disk

import "os"

// lock does nothing, because this system has no lock for a file that is open only for reading.
func lock(*os.File) {}
