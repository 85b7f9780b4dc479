package codec_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"
)

// cut splits src at random, into pieces of up to most bytes.
func cut(rng *rand.Rand, src []byte, most int) (pieces [][]byte) {
	for len(src) > 0 {
		n := min(rng.IntN(most+1), len(src))
		pieces, src = append(pieces, src[:n]), src[n:]
	}
	return pieces
}

func (s subject) checkStreams(t *testing.T, src []byte, pieces [][]byte) {
	t.Helper()
	var encoded bytes.Buffer
	var readers []io.Reader
	w := s.enc.NewEncoder(&encoded)
	for _, p := range pieces {
		if n, err := w.Write(p); n != len(p) || err != nil {
			t.Fatalf("Write of %d bytes: %d, %v", len(p), n, err)
		}
		readers = append(readers, bytes.NewReader(p))
	}
	if err := w.Close(); err != nil || !bytes.Equal(encoded.Bytes(), s.encode(src)) {
		t.Fatalf("encoding %.300q with %v: %.300q, %v", pieces, s, encoded.Bytes(), err)
	}

	want, failure := s.decode(src)
	for _, r := range []io.Reader{
		s.enc.NewDecoder(io.MultiReader(readers...)),
		s.enc.NewDecoder(iotest.OneByteReader(bytes.NewReader(src))),
		iotest.OneByteReader(s.enc.NewDecoder(iotest.DataErrReader(bytes.NewReader(src)))),
	} {
		if got, err := io.ReadAll(r); !bytes.Equal(got, want) || faultOf(t, err) != failure {
			t.Fatalf("decoding %.300q with %v: %.300q, %v; want %.300q, %v", pieces, s, got, err, want, failure)
		}
	}
}

func TestStreamsHoweverCut(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for mode := range modes {
		for n := mode % 3; n < 40; n += 1 + mode/kernelModes {
			s := randomSubject(t, rng, mode)
			src := randomText(rng, s, 3*n)
			s.checkStreams(t, src, cut(rng, src, 1+n%9))
		}
	}
	for _, mode := range []int{0, lenient | keepValid} {
		src := []byte(strings.Repeat("%41b ", 20_000) + "%4")
		usual(t, mode).checkStreams(t, src, cut(rng, src, 90_000))
	}
}

func TestDecoderIsAReader(t *testing.T) {
	r := usual(t, 0).enc.NewDecoder(strings.NewReader(strings.Repeat("a%20b", 100)))
	if err := iotest.TestReader(r, bytes.Repeat([]byte("a b"), 100)); err != nil {
		t.Error(err)
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestStreamsPassErrorsThrough(t *testing.T) {
	broken, enc := errors.New("broken"), usual(t, keepValid).enc
	got, err := io.ReadAll(enc.NewDecoder(io.MultiReader(strings.NewReader("a%20b%2"), iotest.ErrReader(broken))))
	if string(got) != "a b" || !errors.Is(err, broken) {
		t.Errorf("reading: %q, %v", got, err)
	}

	for cause, want := range map[error]error{broken: broken, nil: io.ErrShortWrite} {
		failing := writerFunc(func([]byte) (int, error) { return 0, cause })
		w := enc.NewEncoder(failing)
		if n, err := w.Write([]byte("a b")); n != 0 || !errors.Is(err, want) || !errors.Is(w.Close(), want) {
			t.Errorf("writing: %d, %v; want %v", n, err, want)
		}
		w = enc.NewEncoder(failing)
		if _, err := w.Write([]byte("%4")); err != nil || !errors.Is(w.Close(), want) {
			t.Errorf("Close did not report %v for what it held back", want)
		}
	}

	w := enc.NewEncoder(io.Discard)
	if err := errors.Join(w.Close(), w.Close()); err != nil {
		t.Error(err)
	}
	if _, err := w.Write([]byte("a")); err == nil {
		t.Error("wrote after Close")
	}
}

func FuzzStreams(f *testing.F) {
	f.Add(uint16(0), uint64(1), []byte("a%20b%2"))
	f.Add(uint16(spaceAsPlus|lenient|preserving|keepValid), uint64(2), []byte("%%41%2f+%4%"))
	f.Fuzz(func(t *testing.T, mode uint16, seed uint64, src []byte) {
		usual(t, int(mode)%modes).checkStreams(t, src, cut(rand.New(rand.NewPCG(seed, 0)), src, 5))
	})
}
