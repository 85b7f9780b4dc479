package view_test

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent/internal/cli/view"
)

const hostile = "</text><script>&\"|`*[a](b)\x1b[2J\u202e\n# x"

var table = view.Table{
	Title:  hostile,
	Notes:  []string{"1. http://a.example"},
	Header: []string{"a", "|"},
	Rows:   [][]view.Cell{{{Text: hostile}, {Text: "`|", Style: view.Member}}},
}

const shown = "</text><script>&\"|`*[a](b)\\x1b[2J\\u202e # x"

func TestText(t *testing.T) {
	if got := table.Text(false); !strings.HasPrefix(got, shown+"\n") || strings.Contains(got, "\x1b") {
		t.Errorf("got %q", got)
	}
	if got := table.Text(true); !strings.Contains(got, "\x1b[1;32m`|\x1b[0m") {
		t.Errorf("no colour in %q", got)
	}
}

// The escapes are those of CommonMark §2.4 and §6.1, and of GitHub's tables.
func TestMarkdown(t *testing.T) {
	const escaped = "&lt;/text&gt;&lt;script&gt;&amp;\"\\|\\`\\*\\[a\\](b)\\\\x1b\\[2J\\\\u202e \\# x"
	want := "# " + escaped + "\n\n1\\. http:/\\/a.example\n\n| a | \\| |\n|---|---|\n| " + escaped + " | `` `\\| `` |\n"
	if got := table.Markdown(1); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestSVG(t *testing.T) {
	var svg struct {
		Text []string `xml:"text"`
	}
	err := xml.Unmarshal([]byte(table.SVG()), &svg)
	if want := []string{shown, table.Notes[0], "a", "|", shown, "`|"}; err != nil || !slices.Equal(svg.Text, want) {
		t.Errorf("got %q, %v", svg.Text, err)
	}
}
