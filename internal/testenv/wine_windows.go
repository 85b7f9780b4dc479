//go:build wine

package testenv

import _ "unsafe" // for go:linkname

// Wine 8 lacks the call with which os.RemoveAll deletes, so t.TempDir could not clean up. This makes Go use its
// fallback for old versions of Windows. It needs -ldflags=-checklinkname=0.
//
//go:linkname usesFallbackToDelete internal/syscall/windows.TestDeleteatFallback
var usesFallbackToDelete bool

func init() { usesFallbackToDelete = true }
