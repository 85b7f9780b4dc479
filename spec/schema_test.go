package spec

import (
	"encoding/json"
	"flag"
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/percent/percent/internal/testenv"
	"github.com/percent/percent/internal/textfile"
)

var update = flag.Bool("update", false, "write schema.json")

// A schema is the part of JSON Schema, draft 7, that the format needs.
type schema struct {
	Draft       string             `json:"$schema,omitempty"`
	Comment     string             `json:"$comment,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        string             `json:"type"`
	Enum        []json.RawMessage  `json:"enum,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Patterns    map[string]*schema `json:"patternProperties,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	Required    []string           `json:"required,omitempty"`
	Others      json.RawMessage    `json:"additionalProperties,omitempty"`
}

func schemaOfKey(k Key) *schema {
	s := &schema{Description: k.Help, Type: "string"}
	switch k.Type {
	case Boolean:
		s.Type = "boolean"
	case Number:
		s.Type = "integer"
	case Names, Bytes:
		s.Type, s.Items = "array", &schema{Type: "string"}
	}
	for _, choice := range k.Choices {
		if k.Type == Choice {
			choice = strconv.Quote(choice)
		}
		s.Enum = append(s.Enum, json.RawMessage(choice))
	}
	return s
}

// schemaOfTable allows the given keys, and no others.
func schemaOfTable(keys []Key) *schema {
	s := &schema{Type: "object", Properties: map[string]*schema{}, Others: json.RawMessage("false")}
	for _, k := range keys {
		s.Properties[k.Name] = schemaOfKey(k)
		if k.Required {
			s.Required = append(s.Required, k.Name)
		}
	}
	return s
}

func plainKeys[T any](keys []keyReader[T]) (plain []Key) {
	for _, k := range keys {
		plain = append(plain, k.Key)
	}
	return plain
}

// OutputChoices has the values that package gen knows for some keys. This package cannot import it.
var OutputChoices map[string][]string

func schemaOfFormat() *schema {
	byName := func(keys []Key) *schema {
		const anyName = "^.*$"
		return &schema{Type: "object", Patterns: map[string]*schema{anyName: schemaOfTable(keys)}}
	}
	s := schemaOfTable(nil)
	s.Draft = "http://json-schema.org/draft-07/schema#"
	s.Comment = "Generated from the keys of package spec. DO NOT EDIT."
	s.Description = "A spec for percent: character sets, encodings, and the files to generate from them."
	outputs := plainKeys(outputKeys)
	for i, k := range outputs {
		if choices := OutputChoices[k.Name]; choices != nil {
			outputs[i].Type, outputs[i].Choices = Choice, choices
		}
	}
	s.Properties[outputSection] = &schema{Type: "array", Items: schemaOfTable(outputs)}
	grammarKey := Key{Help: "A file of ABNF, or an RFC's text, from the spec's folder. Its rules are then NAME:RULE."}
	s.Properties[grammarSection] = &schema{Type: "object", Patterns: map[string]*schema{"^.*$": schemaOfKey(grammarKey)}}
	s.Properties[contextSection] = byName(plainKeys(contextKeys))
	for section, kind := range sections {
		var keys []Key
		for _, k := range entryKeys {
			if k.suits(kind) {
				keys = append(keys, k.Key)
			}
		}
		s.Properties[section] = byName(keys)
	}
	return s
}

func TestSchemaIsFresh(t *testing.T) {
	want, err := json.MarshalIndent(schemaOfFormat(), "", "  ")
	want = append(want, '\n')
	if err == nil && *update {
		err = os.WriteFile("schema.json", want, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	if string(textfile.WithLF(testenv.Read(t, "schema.json"))) != string(want) {
		t.Error("schema.json is stale: run make generate")
	}
}

var tomlBlock = regexp.MustCompile("(?ms)^```toml\r?\n(.*?)^```")

// textsIn returns whatever in a file could be a spec.
func textsIn(path string, content []byte) (texts []string) {
	switch filepath.Ext(path) {
	case ".toml":
		texts = append(texts, string(content))
	case ".md":
		for _, block := range tomlBlock.FindAllSubmatch(content, -1) {
			texts = append(texts, string(block[1]))
		}
	case ".txtar":
		for _, file := range txtar.Parse(content).Files {
			texts = append(texts, string(file.Data))
		}
	case ".go":
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile(path, -1, len(content)), content, nil, 0)
		for _, kind, literal := s.Scan(); kind != token.EOF; _, kind, literal = s.Scan() {
			if text, err := strconv.Unquote(literal); err == nil {
				texts = append(texts, text)
			}
		}
	}
	return texts
}

// validate has taplo hold the specs to the schema, and returns what it says of an error.
func validate(t *testing.T, specs ...string) (report string, ok bool) {
	t.Helper()
	files := map[string]string{"schema.json": string(testenv.Read(t, "schema.json"))}
	for i, text := range specs {
		files[strconv.Itoa(i)+".toml"] = "#:schema ./schema.json\n" + text
	}
	out, err := testenv.Command(t, testenv.Dir(t, files), "taplo", "check", "--colors=never").CombinedOutput()
	return string(out), err == nil
}

func TestEverySpecInTheProjectIsValid(t *testing.T) {
	var specs []string
	err := filepath.WalkDir(testenv.Root(t), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == ".git" && entry.IsDir(), entry.Name() == "dist":
			return fs.SkipDir
		case !entry.Type().IsRegular():
			return nil
		}
		for _, text := range textsIn(path, testenv.Read(t, path)) {
			if _, err := Read(path, strings.NewReader(text)); err == nil {
				specs = append(specs, text)
			}
		}
		return nil
	})
	if err != nil || len(specs) < 50 {
		t.Fatalf("found %d specs: %v", len(specs), err)
	}
	if report, ok := validate(t, specs...); !ok {
		t.Error(report)
	}
}

func TestMistakesAreNotValid(t *testing.T) {
	for text, want := range map[string]string{
		"[set.A]\nchars = 'a'":                       "set",
		"[sets.A]\nChars = 'a'":                      "Chars",
		"[sets.A]\nchars = 'a'\nlenient = true":      "lenient",
		"[encodings.A]\nlowerhex = true":             "lowerhex",
		"[encodings.A]\npercent = 'keep_valid'":      "keep_valid",
		"[encodings.A]\nutf8 = 'Reject'":             "Reject",
		"[encodings.A]\nlenient = 'true'":            "boolean",
		"[tables.a]\nshape = 'bits'\nof = ['ALPHA']": "bits",
		"[tables.a]\nshape = 'bool'":                 "of",
		"[grammars]\nsip = ['a.abnf']":               "string",
		"[contexts.a]\nrule = 'g:r'\ndelimiter = ''": "delimiter",
		"[[outputs]]\nfile = 'a.c'\nlanguage = 'c'":  "language",
	} {
		report, ok := validate(t, text)
		if ok || !regexp.MustCompile(`(?m)^error: .*\b`+want+`\b`).MatchString(report) {
			t.Errorf("%s\nwant an error about %s, got\n%s", text, want, report)
		}
	}
}
