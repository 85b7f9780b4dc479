package report

import "testing"

// The forms are those of RFC 8089, Appendix E.
func TestAFileOnAnotherDriveGetsAFileURI(t *testing.T) {
	for path, want := range map[string]string{
		`C:\work\src\a b.js`: "src/a%20b.js", `D:\t.js`: "file:///D:/t.js", `\\host\share\t.js`: "file://host/share/t.js",
	} {
		if got := uriOf(path, `C:\work`); got != want {
			t.Errorf("%s: got %s", path, got)
		}
	}
}
