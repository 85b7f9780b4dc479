package disk

import "os"

// TakeTurn waits until no other run is at work on the outputs of a spec, and returns the function that lets the
// next one in. Otherwise a run could accept a file that another has written, and is about to put back.
//
// It locks the spec itself, so it leaves no file behind. Where a file cannot be locked, runs do not take turns.
func TakeTurn(spec string) (end func()) {
	f, err := os.Open(spec)
	if err != nil {
		return func() {}
	}
	lock(f)
	return func() { _ = f.Close() } // closing a file unlocks it
}
