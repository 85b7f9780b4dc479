package source_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/internal/testenv"
)

// A want is a comment in testdata/sets, which speaks of the next line that is no such comment:
//
//	want class, on ASCII: a-z -._~ SP
//	want refusal, as written: a part of the message
//
// The members are ranges and names, and else stand for themselves.
type want struct {
	line    int
	form    string // or "refusal"
	options []string
	result  string
}

var wantComment = regexp.MustCompile(`^\s*(?://|#) want ([^:]+): (.*)$`)

func wantsIn(text string) (wants []want) {
	waiting := 0 // the first want that has no line yet
	for i, line := range strings.Split(text, "\n") {
		if match := wantComment.FindStringSubmatch(line); match != nil {
			head := strings.Split(match[1], ", ")
			wants = append(wants, want{form: head[0], options: head[1:], result: match[2]})
			continue
		}
		for ; waiting < len(wants); waiting++ {
			wants[waiting].line = i + 1
		}
	}
	return wants
}

// option returns what follows a word among w's options.
func (w want) option(word string) (value string, isGiven bool) {
	for _, option := range w.options {
		if value, found := strings.CutPrefix(option, word); found {
			return strings.TrimSpace(value), true
		}
	}
	return "", false
}

func (w want) members() (members codec.Set) {
	for _, item := range strings.Fields(w.result) {
		named, isName := byteset.Named(item)
		if !isName {
			named = codec.SetOf(item)
		}
		members = members.Union(named)
	}
	return members
}

func (w want) find(f *source.File) (*source.Set, error) {
	place, isNamed := w.option("at")
	if !isNamed {
		place = fmt.Sprint(w.line)
	}
	number, _ := w.option("nth")
	nth, _ := strconv.Atoi(number)
	_, asWritten := w.option("as written")
	s, err := f.SetAt(place, source.Options{Nth: nth, AsWritten: asWritten})
	if mask, hasMask := w.option("mask"); err == nil && hasMask {
		err = s.Choose(mask)
	}
	if err != nil {
		return nil, err
	}
	return s, s.NeedsMask()
}

func (w want) check(t *testing.T, f *source.File) {
	s, err := w.find(f)
	extent, _ := w.option("on ")
	limit, hasLimit := w.option("limits")
	switch {
	case w.form == "refusal":
		if err == nil || !strings.Contains(err.Error(), w.result) || !nextStep.MatchString(err.Error()) {
			t.Errorf("got %v, want %q and a next step", err, w.result)
		}
	case err != nil:
		t.Error(err)
	case string(s.Form) != w.form || s.Members != w.members() || string(s.Extent) != extent:
		t.Errorf("got a %s on %q: %s", s.Form, s.Extent, byteset.Spell(s.Members))
	case hasLimit && strings.Join(s.Caveats(), "; ") != strings.TrimPrefix(limit, "none"):
		t.Errorf("got the limits %q", s.Caveats())
	}
}

// fixtures returns the text of each file in testdata/sets, by its name.
func fixtures(tb testing.TB) map[string]string {
	paths, _ := filepath.Glob("testdata/sets/*")
	texts := map[string]string{}
	for _, path := range paths {
		texts[filepath.Base(path)] = string(testenv.Read(tb, path))
	}
	return texts
}

func mustRead(t *testing.T, name, text string) *source.File {
	t.Helper()
	f, err := source.Read(name, strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestFixtures(t *testing.T) {
	for name, text := range fixtures(t) {
		t.Run(name, func(t *testing.T) {
			f := mustRead(t, name, text)
			resaved := mustRead(t, strings.ToUpper(name), "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n"))
			wants := wantsIn(text)
			if len(wants) == 0 || f.IsCut {
				t.Fatal("the file has no want, or the lexer has lost its place")
			}
			for _, w := range wants {
				t.Run(fmt.Sprint(w.line), func(t *testing.T) {
					w.check(t, f)
					w.check(t, resaved)
				})
			}
		})
	}
}
