package source

import (
	"errors"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/percent/percent/internal/source/token"
)

// speaksOfNextLine matches a comment that is sure to be about the line below it: a doc
// comment, or an order to a linter. It matters only for the comments that start a file.
var speaksOfNextLine = regexp.MustCompile(
	`(?i)^(?:/\*\*|///)|^(?://|/\*|#[^!]).*(?:next-?line|disable[:-]next|-ignore|@ts-expect|noinspection)`)

// pinOffset returns the start of the line above which a pin goes, for the line of code that starts at
// token first. The pin goes above the comments that touch that line, so that they all stay next to it.
func (f *File) pinOffset(first int) (int, error) {
	comments, isPlain := f.commentsBefore(first)
	if !isPlain || f.IsInDirective(first) {
		return 0, errors.New("its line continues the one before, so no comment can go between them")
	}
	offset := f.startOfLine(f.Offset(first))
	if f.Lang.PinEndsComment() {
		return offset, nil
	}
	above, belowHeader, isInHeader := offset, offset, false
	for _, comment := range slices.Backward(comments) {
		start := f.startOfLine(comment.From)
		if start >= above { // it stands before the code, on the same line
			continue
		}
		isTouching := comment.To > above || strings.Count(f.Text[comment.To:above], "\n") <= 1
		if !isTouching || !isBlank(f.Text[start:comment.From]) {
			break
		}
		above = start
		isInHeader = isInHeader || !speaksOfNextLine.MatchString(f.Text[comment.From:comment.To])
		if !isInHeader {
			belowHeader = start
		}
	}
	if f.pos(above).Line > firstLines {
		return above, nil
	}
	if belowHeader < offset && f.pos(belowHeader).Line <= firstLines { // a comment starts there, and would move
		return 0, errors.New("a comment in the file's first two lines may have to stay there, and next to the set")
	}
	return belowHeader, nil
}

// firstLines is how many lines at a file's start may hold a comment that works only there, as a shebang and the
// name of an encoding do.
const firstLines = 2

// KeepsFirstComments reports whether f has each comment of the first lines of original, in the same place.
func (f *File) KeepsFirstComments(original *File) bool {
	comments := original.Comments
	n := sort.Search(len(comments), func(i int) bool { return original.pos(comments[i].From).Line > firstLines })
	return n == 0 || strings.HasPrefix(f.Text, original.Text[:comments[n-1].To])
}

// followsProse reports whether the line above token i is a line comment of prose, and not a directive.
func (f *File) followsProse(i int) bool {
	comments, _ := f.commentsBefore(i)
	if len(comments) == 0 {
		return false
	}
	last := comments[len(comments)-1]
	start := f.startOfLine(last.To - 1)
	line := f.Text[start:f.Offset(i)]
	isProse := strings.HasPrefix(line, "// ") || strings.HasPrefix(line, "//\t")
	return start >= last.From && isProse && strings.Count(line, "\n") == 1
}

// commentsBefore returns the comments between token i and the one before, and whether all else there is blank.
// It is not, for instance, after a backslash that continues a line.
func (f *File) commentsBefore(i int) (comments token.Spans, isPlain bool) {
	from, to := f.CodeStart, f.Offset(i)
	if i > f.All().From {
		from = min(f.EndOffset(i-1), to)
	}
	firstFrom := func(offset int) int {
		return sort.Search(len(f.Comments), func(n int) bool { return f.Comments[n].From >= offset })
	}
	comments = f.Comments[firstFrom(from):firstFrom(to)]
	for _, comment := range comments {
		if !isBlank(f.Text[from:comment.From]) {
			return nil, false
		}
		from = comment.To
	}
	return comments, isBlank(f.Text[from:to])
}

func (f *File) startOfLine(offset int) int { return strings.LastIndexByte(f.Text[:offset], '\n') + 1 }

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// HasSameCode reports whether two files have the same tokens, on the same lines as each other.
func (f *File) HasSameCode(other *File) bool {
	if f.All() != other.All() || f.IsCut != other.IsCut {
		return false
	}
	for i := f.All().From; i < f.All().To; i++ {
		isSame := f.Kind(i) == other.Kind(i) && f.Spelling(i) == other.Spelling(i) && f.Parent(i) == other.Parent(i)
		if !isSame || i > f.All().From && f.StartsLine(i) != other.StartsLine(i) {
			return false
		}
	}
	return true
}
