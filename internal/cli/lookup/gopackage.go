package lookup

import (
	"cmp"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"

	"github.com/percent/percent/gen"
	"github.com/percent/percent/internal/cli/disk"
)

// GoPackage returns the package in which a Go file belongs, or "" if nothing says. An empty path is
// standard output.
func GoPackage(path string) string {
	if path == "" {
		return os.Getenv("GOPACKAGE")
	}
	dir := filepath.Dir(path)
	ofDirective := directivePackage(dir)
	name := cmp.Or(packageOfFiles(dir), strings.TrimSuffix(ofDirective, testSuffix), packageOfFolder(dir))
	if isTestFile(path) && ofDirective == name+testSuffix {
		return ofDirective
	}
	return name
}

// testSuffix ends the name of an external test package.
const testSuffix = "_test"

func isTestFile(path string) bool { return strings.HasSuffix(path, "_test.go") }

// directivePackage returns $GOPACKAGE if that describes dir. go generate sets it for the folder in which it
// starts a command. A command that has changed its folder since then does not find $GOFILE there.
func directivePackage(dir string) string {
	directive := os.Getenv("GOFILE")
	here, errHere := os.Stat(filepath.Join(".", directive))
	there, errThere := os.Stat(filepath.Join(dir, directive))
	if errHere != nil || errThere != nil || !os.SameFile(here, there) {
		return ""
	}
	return os.Getenv("GOPACKAGE")
}

// packageOfFiles returns the package of the Go files in dir, or "" if none names one.
func packageOfFiles(dir string) (name string) {
	entries, _ := os.ReadDir(dir) // the folder may not exist yet
	for _, entry := range entries {
		declared := declaredPackage(dir, entry.Name())
		if declared == "" {
			continue
		}
		if isBuilt, _ := build.Default.MatchFile(dir, entry.Name()); isBuilt {
			return declared
		}
		// A file for another system is in the folder's package. A program that no build includes is not.
		if declared != "main" {
			name = cmp.Or(name, declared)
		}
	}
	return name
}

// declaredPackage returns the package that a file gives its folder, or "" if it gives none. Our own output
// gives none, because a wrong name in it would then never be corrected.
func declaredPackage(dir, name string) string {
	if filepath.Ext(name) != ".go" || strings.HasPrefix(name, "_") || strings.HasPrefix(name, ".") {
		return ""
	}
	text, err := disk.ReadText(filepath.Join(dir, name))
	if err != nil {
		return ""
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.PackageClauseOnly)
	switch {
	case err != nil || gen.IsGenerated(text):
		return ""
	case isTestFile(name):
		return strings.TrimSuffix(file.Name.Name, testSuffix)
	}
	return file.Name.Name
}

// packageOfFolder returns the name that Go's convention gives a new package, or "" if the folder's name
// cannot be one. The working folder gives none, because its name depends on the checkout.
func packageOfFolder(dir string) string {
	if name := filepath.Base(dir); token.IsIdentifier(name) {
		return name
	}
	return ""
}
