package realpath

import (
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

// ofExisting returns the absolute path of an existing file, with links, junctions and mounted volumes
// followed. It asks Windows, because filepath.EvalSymlinks does not follow the last two, and fails below
// them.
func ofExisting(name string) (string, error) {
	f, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer f.Close()
	const normalizedWithDrive = 0 // FILE_NAME_NORMALIZED | VOLUME_NAME_DOS
	path := make([]uint16, windows.MAX_LONG_PATH)
	_, err = windows.GetFinalPathNameByHandle(windows.Handle(f.Fd()), &path[0], uint32(len(path)), normalizedWithDrive)
	if err != nil {
		return "", &fs.PathError{Op: "resolve", Path: name, Err: err}
	}
	return windows.UTF16ToString(path), nil
}
