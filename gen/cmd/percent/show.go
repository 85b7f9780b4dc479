package main

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/percent/percent/gen"
	"github.com/percent/percent/gen/internal/lang"
	"github.com/percent/percent/internal/cli/disk"
	"github.com/percent/percent/internal/cli/report"
	"github.com/percent/percent/internal/cli/view"
)

type showCmd struct {
	Spec   string `placeholder:"FILE" help:"List this spec, and look names up in it first."`
	Format string `default:"" enum:",text,markdown,json,svg" placeholder:"F" help:"text, markdown, json or svg."`
	Output string `short:"o" placeholder:"FILE" help:"Write to FILE, whose extension gives the default format."`

	Name []string `arg:"" optional:"" predictor:"entry" help:"None: the list. One: a grid. Several: where they differ."`
}

func (*showCmd) Help() string { return "Example:\n\n  percent show rfc3986 uri-component form" }

var showFormats = map[string]string{".md": "markdown", ".json": "json", ".svg": "svg"}

func (c *showCmd) Run(p *process) error {
	s, err := p.scope(c.Spec)
	if err != nil {
		return err
	}
	entries, err := s.FindAll(c.Name)
	if err != nil {
		return err
	}
	var t view.Table
	switch len(entries) {
	case 0:
		entries = s[0].Entries
		t = report.List(entries)
	case 1:
		t = report.Grid(entries[0])
	default:
		t = report.Matrix(entries)
	}

	extension := strings.ToLower(filepath.Ext(c.Output))
	format := cmp.Or(c.Format, showFormats[extension])
	if l := lang.OfExtension(extension); l != nil && l.Name != format {
		return fmt.Errorf("refusing to write %s: a %s file is for percent gen", c.Output, extension)
	}
	// Output to a file gets the marker, which allows the next run to replace the file.
	marker, text := markupMarker, ""
	switch format {
	case "json":
		files, err := gen.Generate(gen.Request{Entries: entries, Lang: format})
		if err != nil {
			return err
		}
		return p.write(c.Output, files[0].Text, gen.IsGenerated)
	case "markdown":
		marker, text = marker+"\n", t.Markdown(1)
	case "svg":
		text = t.SVG()
	default:
		marker, text = textMarker, t.Text(isStdout(c.Output) && p.colour())
	}
	if !isStdout(c.Output) {
		text = marker + text
	}
	return p.write(c.Output, []byte(text), isShown)
}

const markupMarker, textMarker = "<!-- " + lang.Marker + " -->\n", "// " + lang.Marker + "\n\n"

// isShown reports whether a file was written by percent show.
func isShown(file []byte) bool {
	isText := bytes.HasPrefix(file, []byte(textMarker)) && !gen.IsGenerated(file)
	return isText || bytes.HasPrefix(file, []byte(markupMarker))
}

func (p *process) write(path string, text []byte, isOurs func([]byte) bool) error {
	if isStdout(path) {
		return p.print(string(text))
	}
	target, err := disk.Open(path, text, isOurs)
	if err != nil {
		return err
	}
	return disk.Write(target)
}
