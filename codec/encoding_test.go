package codec_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent/codec"
)

func TestNewRefusesToLoseData(t *testing.T) {
	for _, tc := range []struct {
		bare string
		opts codec.Options
		want string
	}{
		{"%", codec.Options{}, `a bare "%"`},
		{alnum + "%", codec.Options{Percent: codec.PercentKeepValid}, `a bare "%"`},
		{"a", codec.Options{Percent: codec.PercentKeep}, `"%" is not bare`},
		{"+", codec.Options{PlusAsSpace: true}, `a bare "+"`},
		{"+", codec.Options{SpaceAsPlus: true}, `a bare "+"`},
		{" ", codec.Options{SpaceAsPlus: true}, "a space"},
		{"0123456789ABCDEFabcd", codec.Options{Percent: codec.PercentKeepValid}, `add "ef"`},
		{"/", codec.Options{Preserve: codec.SetOf("/%?")}, `"?" would be escaped`},
		{"/", codec.Options{Preserve: codec.SetOf("/"), Reject: codec.SetOf("/")}, `"/" cannot be both`},
		{"a", codec.Options{UTF8: 3}, "unknown UTF-8 mode"},
		{"a", codec.Options{Percent: 3}, "unknown percent mode"},
	} {
		if _, err := codec.New(codec.SetOf(tc.bare), tc.opts); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("New(%q, %+v): %v, want %s", tc.bare, tc.opts, err, tc.want)
		}
	}
}

func TestLenientIsACopy(t *testing.T) {
	strict := usual(t, 0).enc
	if got, err := strict.Lenient().Decode("%%41%4"); got != "%A%4" || err != nil {
		t.Errorf("lenient: %q, %v", got, err)
	}
	if _, err := strict.Decode("%%41"); err == nil {
		t.Error("Lenient changed its receiver")
	}
}

func TestErrors(t *testing.T) {
	s := usual(t, 0)
	_, plain := s.enc.Decode("ab%zz")
	_, appended := s.enc.AppendDecode(nil, []byte("ab%zz"))
	for _, err := range []error{plain, appended} {
		var e *codec.Error
		if !errors.As(err, &e) || e.Offset() != 2 || !errors.Is(err, codec.ErrMalformed) {
			t.Errorf("got %#v", err)
		}
	}
}

func TestSet(t *testing.T) {
	a, b := codec.SetOf("\xffcba\x00a"), codec.SetOf("c\x80\xff")
	for want, got := range map[string]codec.Set{
		"\x00abc\xff":     a,
		"\x00abc\x80\xff": a.Union(b),
		"c\xff":           a.Intersect(b),
		"\x00ab":          a.Minus(b),
		"":                {},
	} {
		if got.String() != want || got.Len() != len(want) || string(slices.Collect(got.All())) != want || got != codec.SetOf(want) {
			t.Errorf("got %q with %d members, want %q", got, got.Len(), want)
		}
		for c := range 256 {
			if got.Contains(byte(c)) != (strings.IndexByte(want, byte(c)) >= 0) {
				t.Errorf("%q.Contains(%#x) is wrong", want, c)
			}
		}
	}
}

func TestOptionsMakeTheSameEncoding(t *testing.T) {
	for mode := range modes {
		s := usual(t, mode)
		want := s.Options
		want.PlusAsSpace = want.PlusAsSpace && !want.SpaceAsPlus // it is implied
		if got := s.enc.Options(); got != want || s.enc.Bare() != s.bare {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}
