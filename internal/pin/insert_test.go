package pin

import (
	"strings"
	"testing"

	"github.com/percent/percent/spec"
)

// Suggest is not known to make these mistakes. Insert must not depend on that, because it edits a user's file.
func TestInsertRefusesAWrongSuggestion(t *testing.T) {
	standard, err := spec.Standard()
	if err != nil {
		t.Fatal(err)
	}
	judge, err := NewJudge(nil, standard)
	if err != nil {
		t.Fatal(err)
	}
	const (
		text  = "const note = `one\ntwo`\nconst BARE = /^[A-Za-z0-9._~-]+$/\n"
		right = "// percent:audit --rule rfc3986:unreserved"
	)
	for _, tc := range []struct {
		line        int
		pin, whyNot string
	}{
		{3, right, ""},
		{2, right, "would change the code"},
		{1, right, "would not hold"},
		{3, "// percent:audit --rule rfc9110:tchar", "would not hold"},
	} {
		got := judge.Insert("a.js", text, []Suggestion{{Line: tc.line, Pin: tc.pin, isWhole: true}})
		isRefused := tc.whyNot != ""
		if !strings.Contains(got.WhyNot[0], tc.whyNot) || (got.Text == text) != isRefused || (got.Added == 0) != isRefused {
			t.Errorf("%+v: got %+v", tc, got)
		}
	}

	// One pin that holds must not let in another that fails.
	const two = "const A = /^[A-Za-z0-9._~-]+$/\nconst B = /^[A-Za-z0-9._-]+$/\n"
	got := judge.Insert("a.js", two, []Suggestion{{Line: 1, Pin: right, isWhole: true}, {Line: 2, Pin: right, isWhole: true}})
	if got.Text != right+"\n"+two || got.Added != 1 || got.WhyNot[0] != "" || !strings.Contains(got.WhyNot[1], "would not hold") {
		t.Errorf("of two pins: got %+v", got)
	}
}
