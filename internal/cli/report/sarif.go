package report

import (
	"net/url"
	"path/filepath"
	"strings"

	"github.com/percent/percent/internal/jsontext"
	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/internal/textfile"
)

// These are the parts of SARIF 2.1.0 that a scan needs. Section numbers are the standard's.
type (
	sarifLog struct { // §3.13
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct { // §3.14
		Tool struct {
			Driver struct {
				Name  string      `json:"name"`
				Rules []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		ColumnKind string        `json:"columnKind"`
		Results    []sarifResult `json:"results"`
	}
	sarifRule struct { // §3.49
		ID    string    `json:"id"`
		Short sarifText `json:"shortDescription"`
		Full  sarifText `json:"fullDescription"`
		Help  sarifText `json:"help"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifResult struct { // §3.27
		RuleID    string           `json:"ruleId"`
		Level     string           `json:"level"`
		Message   sarifText        `json:"message"`
		Locations [1]sarifLocation `json:"locations"`
	}
	sarifLocation struct { // §3.28
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				Line      int `json:"startLine"`
				Column    int `json:"startColumn"`
				EndLine   int `json:"endLine"`
				EndColumn int `json:"endColumn"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
)

var (
	nearRule = sarifRule{
		ID:    "near-standard-set",
		Short: sarifText{"A character set is nearly a standard one."},
		Full: sarifText{
			"A character set differs a little from a standard rule for URLs, HTTP or MIME, which is often a mistake.",
		},
		Help: sarifText{
			"Correct the characters that the message names. If the difference is intended, " +
				"add the pin that percent scan --suggest prints.",
		},
	}
	failedRule = sarifRule{
		ID:    "pin-fails",
		Short: sarifText{"A pinned character set does not meet its claim."},
		Full: sarifText{
			"A comment pins this set to a rule or a context, and the set has a byte too many or too few for that.",
		},
		Help: sarifText{
			"Correct the characters that the message names. If the difference is intended, " +
				"add it to the pin's --allow.",
		},
	}
	brokenRule = sarifRule{
		ID:    "pin-unchecked",
		Short: sarifText{"A pin cannot be checked."},
		Full: sarifText{
			"A pin is malformed or misplaced, or the code below it cannot be read as one set.",
		},
		Help: sarifText{"Take the step that the message names. A pin goes alone on the line above its set."},
	}
)

// A BrokenPin is a pin that cannot be checked.
type BrokenPin struct {
	Pos textfile.Pos
	Err error
}

// SARIF writes the findings of a scan for a code host, with paths relative to the folder here.
func SARIF(sets []Scanned, broken []BrokenPin, here string) (string, error) {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	run.Tool.Driver.Name, run.Tool.Driver.Rules = "percent", []sarifRule{nearRule, failedRule, brokenRule}
	for _, s := range sets {
		rule, level := nearRule, "note"
		switch {
		case s.fails():
			rule, level = failedRule, "error"
		case !s.IsNear():
			continue
		case s.Extra.Len() > 0: // to take too much is worse than to lack something
			level = "warning"
		}
		message := strings.Join(append([]string{s.message()}, s.explanation()...), "\n")
		run.Results = append(run.Results, newResult(rule, level, message, s.Pos, s.End, here))
	}
	for _, pin := range broken {
		end := pin.Pos
		end.Column += len(source.Marker)
		run.Results = append(run.Results, newResult(brokenRule, "error", pin.Err.Error(), pin.Pos, end, here))
	}
	const schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	text, err := jsontext.Marshal(sarifLog{Schema: schema, Version: "2.1.0", Runs: []sarifRun{run}})
	return string(text), err
}

// In a message, braces make a placeholder (§3.11.5). Brackets are text, unless "](" makes a link of them (§3.11.6).
var sarifMarkup = strings.NewReplacer("{", "{{", "}", "}}", "](", "] (")

func newResult(rule sarifRule, level, message string, at, end textfile.Pos, here string) sarifResult {
	r := sarifResult{RuleID: rule.ID, Level: level, Message: sarifText{sarifMarkup.Replace(message)}}
	place := &r.Locations[0].Physical
	place.Artifact.URI = uriOf(at.File, here)
	place.Region.Line, place.Region.Column = at.Line, at.Column
	place.Region.EndLine, place.Region.EndColumn = end.Line, end.Column
	return r
}

// uriOf returns a path as a reference from the folder here. A file on another drive has no such reference,
// and gets a file URI (RFC 8089).
func uriOf(path, here string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if relative, err := filepath.Rel(here, path); err == nil {
		return (&url.URL{Path: filepath.ToSlash(relative)}).String()
	}
	uri := url.URL{Scheme: "file", Path: "/" + filepath.ToSlash(path)}
	if share, isOnNetwork := strings.CutPrefix(filepath.ToSlash(path), "//"); isOnNetwork {
		uri.Host, uri.Path, _ = strings.Cut(share, "/")
	}
	return uri.String()
}
