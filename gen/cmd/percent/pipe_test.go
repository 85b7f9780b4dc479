package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/percent/percent/internal/cli/pipe"
	"github.com/percent/percent/internal/testenv"
)

const bufferSize = pipe.BufferSize

func TestLinesAsPeopleSaveThem(t *testing.T) {
	const clean, want = "a b\n\n中\n", "a%20b\n\n%E4%B8%AD\n"
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	for input, want := range map[string]string{
		clean: want, crlf: want, "\ufeff" + clean: want, little: want, big: want, strings.TrimSpace(clean): want,
		"": "", "\ufeff": "", "\xff": "%FF\n", "\ufeff\xe9\r\r\n": "%E9%0D\n",
	} {
		for _, r := range []io.Reader{strings.NewReader(input), iotest.OneByteReader(strings.NewReader(input))} {
			if got, stderr, _ := percent(r, "encode"); got != want {
				t.Errorf("%q gave %q, want %q; %s", input, got, want, stderr)
			}
		}
	}
}

func TestArgumentsAreBytes(t *testing.T) {
	if got, stderr, _ := percent(nil, "encode", "\xff,", "", "--", "-e", "--"); got != "%FF%2C\n\n-e\n--\n" {
		t.Errorf("got %q; %s", got, stderr)
	}
}

func TestRawIsExact(t *testing.T) {
	data := make([]byte, 3*bufferSize)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	input := "\ufeff" + string(data) + "\r\n\r"
	encoded, _, _ := percent(strings.NewReader(input), "encode", "--raw", "-e", "GoQuery")
	decoded, _, _ := percent(iotest.HalfReader(strings.NewReader(encoded)), "decode", "--raw", "-e", "GoQuery")
	if encoded != url.QueryEscape(input) || decoded != input {
		t.Error("the bytes changed")
	}
}

// Wherever the buffer's end cuts a character or an escape, the result is the same.
func TestLongLines(t *testing.T) {
	for _, tc := range []struct{ args, input, want string }{
		{"encode", "é", "%C3%A9"},
		{"encode -e link", "%41%4%", "%41%254%25"},
		{"encode -e encodeURI", "😀é", "%F0%9F%98%80%C3%A9"},
		{"encode -e escape", "😀é", "%uD83D%uDE00%E9"},
		{"encode --charset gb18030", "😀中", "%949%FC6%D6%D0"},
		{"decode --lenient", "%%41%4%42", "%A%4B"},
		{"decode -e decodeURIComponent", "%F0%9F%98%80😀%F0%9F%98%80", "😀😀😀"},
		{"decode -e unescape", "%uD83D%uDE00😀%u00%u0041", "😀😀%u00A"},
		{"decode --charset gb18030", "%94%39%FC%36%81A%949%FC6", "😀丄😀"},
		{"normalize", "%7e%2f", "~%2F"},
		{"encode -e baggage", "😀\xf0\x9f", "%F0%9F%98%80%EF%BF%BD"},
		{"decode -e baggage", "%F0%9F%98%80%F0%9F", "😀\ufffd"},
		{"decode --charset big5 --as-browser", "%AD%BB%81%81%B4%E4", "香\ufffd港"},
		{"display", "%E6%97%85%%41%42%4%41%E2%80%AE", "旅%25AB%254A%E2%80%AE"},
	} {
		for back := range len(tc.input) + 51 {
			padding := strings.Repeat("x", bufferSize-back)
			for _, end := range []string{"", "\r\n"} {
				got, stderr, _ := percent(strings.NewReader(padding+tc.input+end), strings.Fields(tc.args)...)
				if got != padding+tc.want+"\n" {
					t.Fatalf("%+v, cut after %d: %q; %s", tc, back, strings.TrimLeft(got, "x"), stderr)
				}
			}
		}
		many := iotest.OneByteReader(strings.NewReader(strings.Repeat(tc.input+"x", 20)))
		if got, stderr, _ := percent(many, strings.Fields(tc.args+" --raw")...); got != strings.Repeat(tc.want+"x", 20) && strings.Contains(tc.args, "code") {
			t.Errorf("%+v, a byte at a time: %q; %s", tc, got, stderr)
		}
	}
}

func TestFaultsAreLocated(t *testing.T) {
	long := strings.Repeat("é", bufferSize)
	for _, tc := range []struct{ args, input, stdout, stderr string }{
		{"decode", "a%20b\né%zz\nc\n", "a b\n", `line 2, column 2: malformed percent escape "%zz"; --lenient`},
		{"decode", "%4\r\n", "", `line 1, column 1: malformed percent escape "%4"`},
		{"decode", "%u00e9", "", "-e escape"},
		{"decode", "%\x1b[2J", "", `"%\x1b["`},
		{"decode --raw", "a\nb\nc%", "a\nb\nc", "line 3, column 2"},
		{"decode -e decodeURI", "a\n" + long + "%FF" + long, "a\n", fmt.Sprintf("line 2, column %d: invalid UTF-8", bufferSize+1)},
		{"encode -e escape", "a\xff", "", "line 1, column 2: invalid UTF-8"},
		{"encode", "\xff\xfea\x00\x00\xd8b\x00", "", "line 1, column 2: the input is UTF-16 with the lone surrogate U+D800"},
		{"encode", "\xff\xfea\x00\n\x00b", "a\n", "line 2, column 1: the input is UTF-16 with an odd last byte"},
		{"encode", "\xff\xfe\x00\x00a\x00\x00\x00", "", "the input is UTF-32"},
		{"encode --charset latin1", "é中", "", "line 1, column 2: windows-1252 has no '中'"},
	} {
		stdout, stderr, status := percent(strings.NewReader(tc.input), strings.Fields(tc.args)...)
		if strings.TrimRight(stdout, "é") != tc.stdout || !strings.Contains(stderr, tc.stderr) || status != 1 {
			t.Errorf("%s on %.30q: %.30q, %q, status %d", tc.args, tc.input, stdout, stderr, status)
		}
	}
}

func TestAFaultIsTheSameWhereverALineIsCut(t *testing.T) {
	for args, input := range map[string]string{
		"decode -e decodeURI": "%C3%A%41", "decode -e unescape": "%uD83D%u0041", "decode --charset gbk": "%81%30%8%41", "decode": "%4é",
	} {
		_, whole, _ := percent(strings.NewReader(input+strings.Repeat("y", 60)), strings.Fields(args)...)
		var column int
		_, _ = fmt.Sscanf(whole, "line 1, column %d", &column)
		for back := range 70 {
			padding := strings.Repeat("x", bufferSize-back)
			want := strings.Replace(whole, fmt.Sprint("column ", column), fmt.Sprint("column ", column+len(padding)), 1)
			if _, got, status := percent(strings.NewReader(padding+input+strings.Repeat("y", 60)), strings.Fields(args)...); got != want || status != 1 {
				t.Fatalf("%s, cut after %d: %q, want %q", args, back, got, want)
			}
		}
	}
}

func TestRecordsAreNotForged(t *testing.T) {
	long := strings.Repeat("x", 2*bufferSize)
	for _, tc := range []struct{ args, input, stdout, stderr string }{
		{"decode", "a%0Ab\nc\n", "", "line 1, column 2: this gives a line break, so one result would look like two: use -z, or --raw"},
		{"decode", "c\né%0d\n", "c\n", "line 2, column 2: this gives a line break"},
		{"decode -e unescape", "c\n%u000A", "c\n", "line 2, column 1"},
		{"decode", "%0A" + long + "\n\n", "\n", "line 1, column 1"},
		{"decode a b%0A", "", "a\n", "argument 2, column 2"},
		{"encode -e grpc-message a\nb c", "", "a%0Ab\nc\n", ""},
		{"decode a\nb c", "", "", "argument 1, column 2"},
		{"decode", "a%0Ab\n", "a\nb\n", ""},
		{"decode", "a%0Ab" + long, "a\nb\n", ""},
		{"decode a%0D%0Ab", "", "a\r\nb\n", ""},
		{"decode", "a\rb\nc\n", "a\rb\nc\n", ""},
		{"decode -z", "a%0Ab\r\x00\x00c", "a\nb\r\x00\x00c\x00", ""},
		{"decode -z", "a%00b\x00c\x00", "", "record 1, column 2: this gives a NUL"},
		{"encode -z", "\ufeffa\nb\x00", "%EF%BB%BFa%0Ab\x00", ""},
		{"normalize -z %7e %2f", "", "~\x00%2F\x00", ""},
		{"display -z", "%41\n\x00", "A%0A\x00", ""},
	} {
		stdout, stderr, status := percent(strings.NewReader(tc.input), strings.Split(tc.args, " ")...)
		if strings.ReplaceAll(stdout, "x", "") != tc.stdout || !strings.Contains(stderr, tc.stderr) || (status == 1) != (tc.stderr != "") {
			t.Errorf("%s on %.30q: %.30q, %q, status %d", tc.args, tc.input, stdout, stderr, status)
		}
	}
}

func TestALineIsAnsweredAtOnce(t *testing.T) {
	stdin, keyboard := io.Pipe()
	screen, stdout := io.Pipe()
	defer keyboard.Close()
	defer time.AfterFunc(time.Minute, func() { screen.CloseWithError(io.ErrNoProgress) }).Stop()
	go run([]string{"encode"}, stdin, stdout, io.Discard)
	answers := bufio.NewReader(screen)
	for _, typed := range []string{" ", "", "é"} {
		_, _ = fmt.Fprintln(keyboard, typed)
		if got, err := answers.ReadString('\n'); got != url.PathEscape(typed)+"\n" {
			t.Fatalf("%q: got %q, %v", typed, got, err)
		}
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestInputAndOutputErrors(t *testing.T) {
	for _, args := range []string{"encode", "encode --raw", "decode x", "sample", "show", "audit", "gen --lang c", "--version", "--help"} {
		for cause, want := range map[syscall.Errno]int{syscall.ENOSPC: 2, syscall.EPIPE: 0} {
			var stderr bytes.Buffer
			failing := writerFunc(func([]byte) (int, error) { return 0, cause })
			status := run(strings.Fields(args), strings.NewReader("a\nb\n"), failing, &stderr)
			if status != want || strings.Contains(stderr.String(), cause.Error()) != (want == 2) {
				t.Errorf("%s on %v: status %d, %q", args, cause, status, &stderr)
			}
		}
	}
	for _, before := range []string{"", "a\n"} {
		r := io.MultiReader(strings.NewReader(before), iotest.ErrReader(syscall.EIO))
		if stdout, _, status := percent(r, "encode"); stdout != before || status != 2 {
			t.Errorf("a read error after %q: %q, status %d", before, stdout, status)
		}
	}
}

func TestFailedAuditFailsWithNoReader(t *testing.T) {
	source := filepath.Join(t.TempDir(), "t.c")
	if err := os.WriteFile(source, []byte("char bare[256] = {['a'] = 1, ['&'] = 1};"), 0o600); err != nil {
		t.Fatal(err)
	}
	closed := writerFunc(func([]byte) (int, error) { return 0, syscall.EPIPE })
	for _, subject := range []string{"--bare=&", "--table=" + source + ":bare"} {
		for _, format := range []string{"text", "markdown", "json", "spec"} {
			var stderr bytes.Buffer
			if status := run([]string{"audit", subject, "--context", "query-value", "--format", format}, nil, closed, &stderr); status != 1 {
				t.Errorf("%s as %s: status %d, %q", subject, format, status, &stderr)
			}
		}
	}
}

func TestOneLongLineTakesLittleMemory(t *testing.T) {
	for _, args := range []string{"encode", "decode --raw", "decode -e decodeURI", "encode -e escape"} {
		chunk, readers := strings.Repeat("a%20中", 1<<17), []io.Reader{}
		for range 24 {
			readers = append(readers, strings.NewReader(chunk))
		}
		heap := func() int64 {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			return int64(stats.HeapAlloc)
		}
		largest, writes, before, peak := 0, 0, heap(), int64(0)
		measure := writerFunc(func(p []byte) (int, error) {
			if largest, writes = max(largest, len(p)), writes+1; writes%100 == 1 {
				peak = max(peak, heap()-before)
			}
			return len(p), nil
		})
		if status := run(strings.Fields(args), io.MultiReader(readers...), measure, io.Discard); status != 0 || largest > 1<<20 || peak > 4<<20 {
			t.Errorf("%s on 24 MiB: status %d, a write of %d bytes, a heap of %d", args, status, largest, peak)
		}
	}
}

func TestALongLineKeepsItsScheme(t *testing.T) {
	for _, command := range []string{"normalize", "display"} {
		for _, length := range []int{bufferSize - 4, bufferSize, bufferSize + 1, 3 * bufferSize} {
			x := strings.Repeat("x", length)
			for input, want := range map[string]string{
				"%6A" + x + ":%41":      "%6A" + x + ":A",
				x + "%41" + x + ":":     x + "%41" + x + ":",
				x + "%41x/":             x + "Ax/",
				"/" + x + "%68ttp:":     "/" + x + "http:",
				"urn:" + x + "%41":      "urn:" + x + "%41",
				"data:" + x + "%41,%41": "data:" + x + "%41,A",
				"/" + x[2:] + "/%43:/":  "/" + x[2:] + "/%43:/",
				"/" + x[2:] + "/%43x":   "/" + x[2:] + "/Cx",
				"/" + x[1:] + "%43:/":   "/" + x[1:] + "C:/",
			} {
				if got, stderr, _ := percent(strings.NewReader(input+"\n%41\n"), command); got != want+"\nA\n" {
					t.Errorf("%s of %q, with %d x: %q; %s", command, strings.ReplaceAll(input, x, "…"), length, strings.ReplaceAll(got, x, "…"), stderr)
				}
			}
		}
	}
}

func TestNothingStopsALenientRun(t *testing.T) {
	chdir(t, testenv.Dir(t, map[string]string{"s.toml": "[encodings.Safe]\nlike = 'Path'\nreject = ['%x00-0A']\nutf8 = 'reject'"}))
	for _, tc := range []struct{ args, input, want string }{
		{"", "a%0Ab%20%0d%%0a", "a%0Ab %0d%%0a"},
		{"-e form", "a+%0A%00", "a %0A\x00"},
		{"-e baggage", "%F0%9F%0A", "\ufffd%0A"},
		{"--charset gbk", "%D6%D0%FF%0A%81%0A中%CE%C4%81", "中%FF%0A%81%0A中文%81"},
		{"--charset shift_jis", "%85%85%41%82%A0", "%85%85Aあ"}, // one undefined character of two bytes
		{"--charset shift_jis", "%85%82%A0", "%85%82%A0"},      // its second byte does not start another
		{"--charset utf-8", "%E4%B8%41%C3%A9\xff", "%E4%B8Aé\xff"},
		{"--charset gbk --as-browser", "%FF%0Aé", "\ufffd%0Aé"},
		{"--spec s.toml -e Safe", "%00%41%FF%0A", "%00A%FF%0A"},
	} {
		args := strings.Fields("decode --lenient " + tc.args)
		for _, count := range []int{1, 40, bufferSize / 3} {
			line, want := strings.Repeat(tc.input+" ", count), strings.Repeat(tc.want+" ", count)
			if got, stderr, status := percent(strings.NewReader(line+"\n%41\n"), args...); got != want+"\nA\n" || status != 0 {
				t.Errorf("%+v, %d times: %.80q; %s", tc, count, got, stderr)
			}
		}
	}
	for args, want := range map[string]string{
		"-z a%00%0A b": "a%00\n\x00b\x00", "a%0A b": "a%0A\nb\n", "a%0Ab": "a\nb\n", "--raw --charset gbk %0A%FF": "\n%FF",
	} {
		if got, stderr, _ := percent(nil, strings.Fields("decode --lenient "+args)...); got != want {
			t.Errorf("%s: %q; %s", args, got, stderr)
		}
	}
}

// After an error the rest is decoded in windows. A character must decode wherever a window ends.
func TestALenientRunDecodesAcrossItsWindows(t *testing.T) {
	for _, tc := range []struct{ charset, escaped, text string }{
		{"utf-8", "%41", "A"}, {"utf-8", "%F0%9F%98%80", "😀"}, {"gbk", "%D6%D0", "中"}, {"gb18030", "%949%FC6", "😀"},
	} {
		var input, want strings.Builder
		for gap := range 200 {
			input.WriteString("%FF" + strings.Repeat("x", gap) + strings.Repeat(tc.escaped, 30) + "\n")
			want.WriteString("%FF" + strings.Repeat("x", gap) + strings.Repeat(tc.text, 30) + "\n")
		}
		got, stderr, _ := percent(strings.NewReader(input.String()), "decode", "--lenient", "--charset", tc.charset)
		if got != want.String() {
			t.Errorf("%+v: the output differs; %s", tc, stderr)
		}
	}
}

// With one result, --lenient forgives a malformed escape, but not a byte that the spec rejects.
func TestOneLenientResultKeepsASpecsReject(t *testing.T) {
	chdir(t, testenv.Dir(t, map[string]string{"s.toml": "[encodings.Safe]\nlike = 'Path'\nreject = ['%x00-0A']"}))
	for _, flags := range []string{"", "--raw", "--charset gbk", "--raw --charset gbk"} {
		args := strings.Fields("decode --lenient --spec s.toml -e Safe " + flags)
		for _, rejected := range []string{"%00", "%0A", "%zz%01"} {
			if got, _, status := percent(nil, append(args, rejected)...); got != "" || status != 1 {
				t.Errorf("%s %s: got %q and the status %d", flags, rejected, got, status)
			}
		}
		if got, stderr, _ := percent(nil, append(args, "%zz%41")...); strings.TrimSpace(got) != "%zzA" {
			t.Errorf("%s: got %q; %s", flags, got, stderr)
		}
	}
}
