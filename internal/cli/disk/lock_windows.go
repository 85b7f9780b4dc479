package disk

import (
	"os"

	"golang.org/x/sys/windows"
)

// lock locks one byte far past the file's end, because nobody else can read the bytes that are locked.
func lock(f *os.File) {
	pastTheEnd := windows.Overlapped{OffsetHigh: 1}
	_ = windows.LockFileEx(windows.Handle(f.Fd()), windows.LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &pastTheEnd)
}
