package rfc

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent/internal/testenv"
)

// sectionsOf returns the sections of an RFC's text in which a line defines a rule.
func sectionsOf(text, rule string) (found []string) {
	line := regexp.MustCompile(`(?mi)^(?:(\d+(?:\.\d+)*)\.  \S|\s+` + rule + `\s*= )`)
	section := ""
	for _, match := range line.FindAllStringSubmatch(text, -1) {
		if match[1] == "" {
			found = append(found, section)
		}
		section = cmp.Or(match[1], section)
	}
	return found
}

func TestEachRuleHasItsSection(t *testing.T) {
	grammars, err := Grammars()
	if err != nil {
		t.Fatal(err)
	}
	for name, g := range grammars {
		t.Run(name, func(t *testing.T) {
			for _, rule := range g.Names() {
				if !strings.Contains(Source(name, rule), "§") {
					t.Errorf("%s has no section", rule)
				}
			}
			if !slices.Contains([]string{"rfc3986", "rfc6068", "rfc6265", "rfc8187", "rfc9110"}, name) {
				return
			}
			text := string(testenv.Data(t, "rfc/"+name+".txt"))
			for _, rule := range g.Names() {
				if _, section, _ := strings.Cut(Source(name, rule), "§"); !slices.Contains(sectionsOf(text, rule), section) {
					t.Errorf("%s is not defined in §%s, but in %q", rule, section, sectionsOf(text, rule))
				}
			}
		})
	}
}
