package main

import (
	"cmp"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent/internal/testenv"
	"github.com/percent/percent/internal/textfile"
)

const module = "github.com/percent/percent"

func TestGeneratedFilesAreFresh(t *testing.T) {
	root := testenv.Root(t)
	directives := regexp.MustCompile(`(?m)^//go:generate go run ./gen/cmd/percent (.*?)\r?$`).FindAllSubmatch(testenv.Read(t, filepath.Join(root, "percent.go")), -1)
	if len(directives) == 0 {
		t.Fatal("no directives in percent.go")
	}
	for _, directive := range directives {
		args := strings.Fields(string(directive[1]))
		output := &args[slices.Index(args, "-o")+1]
		name := *output
		*output = filepath.Join(testenv.Dir(t, map[string]string{"doc.go": "package percent\n"}), filepath.Base(name))
		if _, stderr, status := percent(nil, args...); status != 0 {
			t.Fatal(stderr)
		}
		if committed := textfile.WithLF(testenv.Read(t, filepath.Join(root, name))); string(committed) != string(testenv.Read(t, *output)) {
			t.Errorf("%s is stale: run make generate", name)
		}
	}
}

func TestTheCommandDoesNotNeedItsOutput(t *testing.T) {
	if deps := strings.Fields(testenv.Run(t, "", "go", "list", "-deps", ".")); slices.Contains(deps, module) || !slices.Contains(deps, module+"/gen") {
		t.Errorf("the command imports %q", deps)
	}
}

// A console block in the docs is commands after "$ ", and all that they print.
func TestDocsShowRealOutput(t *testing.T) {
	root := testenv.Root(t)
	pages, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	block := regexp.MustCompile("(?ms)^```console\n(.*?)^```$")
	file := regexp.MustCompile("(?ms)^```(?:toml|abnf|c|go|js|python)\n((?:#|//|;) ([\\w.]+)\n.*?)^```$")
	for _, page := range append(pages, filepath.Join(root, "README.md")) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			text, files := string(testenv.Read(t, page)), map[string]string{}
			for _, m := range file.FindAllStringSubmatch(text, -1) {
				files[m[2]] = m[1]
			}
			if strings.Contains(text, "=rfc3986.txt") {
				files["rfc3986.txt"] = string(testenv.Data(t, "rfc/rfc3986.txt"))
			}
			for _, program := range []string{"node", "python3"} {
				if strings.Contains(text, "| "+program+" ") || strings.Contains(text, "$ "+program+" ") {
					testenv.Command(t, "", program)
				}
			}
			dir := testenv.Dir(t, files)
			for _, m := range block.FindAllStringSubmatch(text, -1) {
				for _, example := range strings.Split("\n"+m[1], "\n$ ")[1:] {
					command, want, _ := strings.Cut(example, "\n")
					if got, _ := testenv.Command(t, dir, "sh", "-c", command).CombinedOutput(); strings.TrimSpace(string(got)) != strings.TrimSpace(want) {
						t.Errorf("$ %s\n%s\nbut the page shows\n%s", command, got, want)
					}
				}
			}
		})
	}
}

// TestInstallFromOutside fetches the module. Here the command on the PATH stands for it.
func TestTheREADMEsExampleRuns(t *testing.T) {
	readme := string(testenv.Read(t, filepath.Join(testenv.Root(t), "README.md")))
	readme = strings.ReplaceAll(readme, "go run "+module+"/gen/cmd/percent@VERSION", "percent")
	find := func(pattern string) string { return regexp.MustCompile(pattern).FindStringSubmatch(readme)[1] }
	dir := testenv.Dir(t, map[string]string{
		"go.mod": "module m\n", "escape.toml": find("(?s)(# escape.toml.*?)```"), "main.go": find("(?s)(// main.go.*?)```"),
	})
	testenv.Run(t, dir, "go", "generate")
	if got, want := testenv.Run(t, dir, "go", "run", "."), find(`Println.* // (.*\n)`); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	step := find(`(?m)^(PERCENT_CHECK=.*)$`)
	testenv.Run(t, dir, "sh", "-c", step)

	fresh := string(testenv.Read(t, filepath.Join(dir, "escape_gen.go")))
	if err := os.WriteFile(filepath.Join(dir, "escape.toml"), []byte("encodings.objectKey.like = 'RFC3986'"), 0o666); err != nil {
		t.Fatal(err)
	}
	out, err := testenv.Command(t, dir, "sh", "-c", step).CombinedOutput()
	if err == nil || !strings.Contains(string(out), "objectKey: - '/'") || string(testenv.Read(t, filepath.Join(dir, "escape_gen.go"))) != fresh {
		t.Errorf("on a stale file, the CI step gives %v, or changes it:\n%s", err, out)
	}
}

func TestEachLinkInTheDocsLeadsSomewhere(t *testing.T) {
	root := testenv.Root(t)
	pages, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	link, heading, notInAnchor := regexp.MustCompile(`\]\(([\w./-]*)(#[\w-]+)?\)`), regexp.MustCompile(`(?m)^#+ (.*)`), regexp.MustCompile(`[^\w -]`)
	for _, page := range append(pages, filepath.Join(root, "README.md"), filepath.Join(root, "CHANGELOG.md")) {
		for _, m := range link.FindAllStringSubmatch(string(testenv.Read(t, page)), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(m[1], filepath.Base(page)))
			_, err := os.Stat(target)
			isAnchor := func(h []string) bool {
				return "#"+strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == m[2]
			}
			if err != nil || m[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(string(testenv.Read(t, target)), -1), isAnchor) {
				t.Errorf("%s: %s leads nowhere", filepath.Base(page), m[0])
			}
		}
	}
}

func TestTheDocsSettingKeepsClangFormatOffAPin(t *testing.T) {
	page := testenv.Read(t, filepath.Join(testenv.Root(t), "docs", "auditing.md"))
	setting := regexp.MustCompile(`(?m)^CommentPragmas: .*`).Find(page)
	const pin = "percent:audit --rule rfc6265:cookie-octet --limits ascii,part --allow '!*' --as-written --invert"
	for style, isKept := range map[string]bool{string(setting): true, "ColumnLimit: 80": false} {
		for _, comment := range []string{"// " + pin + "\n", "/* " + pin + " */\n"} {
			dir := testenv.Dir(t, map[string]string{".clang-format": style, "a.c": "// A helper.\n" + comment + "int x;\n"})
			if got := testenv.Run(t, dir, "clang-format", "a.c"); strings.Contains(got, comment) != isKept {
				t.Errorf("with %q:\n%s", style, got)
			}
		}
	}
}

// The module is fetched from a clone by git, and then from the zip that the go
// command made of it. Its dependencies come from the local cache.
func TestInstallFromOutside(t *testing.T) {
	testenv.OnlyIfWide(t)
	root, work := testenv.Root(t), t.TempDir()
	repo, clone := filepath.Join(work, "repo.git"), filepath.Join(work, "clone")
	testenv.Run(t, work, "git", "init", "-q", "--bare", repo)
	for _, args := range []string{"add -A", "commit -q -m test", "tag v0.1.0"} {
		git := testenv.Command(t, root, "git", strings.Fields("-c user.name=test -c user.email=test@example.com "+args)...)
		git.Env = append(os.Environ(), "GIT_DIR="+repo, "GIT_WORK_TREE="+root, "GIT_CONFIG_GLOBAL="+os.DevNull)
		testenv.Output(t, git)
	}
	testenv.Run(t, work, "git", "clone", "-q", repo, clone)
	testenv.Run(t, root, "go", "mod", "download")
	proxy := func(cache string) string {
		return "file://" + filepath.ToSlash(filepath.Join(cache, "cache", "download"))
	}
	dependencies := proxy(strings.TrimSpace(testenv.Run(t, root, "go", "env", "GOMODCACHE")))

	const command, goMod = module + "/gen/cmd/percent", "module user\n\ngo 1.21\n"
	for _, route := range []struct {
		name string
		env  []string
	}{
		{"git", []string{
			"GOPROXY=" + dependencies, "GONOPROXY=" + module, "GIT_CONFIG_COUNT=1",
			"GIT_CONFIG_KEY_0=url.file://" + filepath.ToSlash(clone) + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
		}},
		{"zip", []string{"GOPROXY=" + proxy(filepath.Join(work, "git")) + "," + dependencies, "GONOPROXY=none"}},
	} {
		dir := testenv.Dir(t, map[string]string{"go.mod": goMod, "main.go": fmt.Sprintf(`package main

%s go run %s@v0.1.0 gen --only S3Key,TChar -o escape_gen.go

import "fmt"

func main() { fmt.Print(S3Key.Encode("a b/c"), " ", TChar.Contains('@')) }
`, "//go:generate", command)}) // at the start of a line it would be ours
		goRun := func(args ...string) string {
			cmd := testenv.Command(t, dir, "go", args...)
			cmd.Env = slices.Concat(os.Environ(), route.env, []string{
				"GOMODCACHE=" + filepath.Join(work, route.name), "GOBIN=" + dir, "GOFLAGS=-modcacherw -trimpath", "GOSUMDB=off", "GIT_ALLOW_PROTOCOL=file",
			})
			return testenv.Output(t, cmd)
		}
		goRun("generate")
		if got := goRun("run", "."); got != "a%20b/c false" || string(testenv.Read(t, filepath.Join(dir, "go.mod"))) != goMod {
			t.Errorf("%s: got %q, or go.mod changed", route.name, got)
		}
		goRun("install", command+"@v0.1.0")
		if got := testenv.Run(t, dir, filepath.Join(dir, "percent"), "--version"); got != "percent v0.1.0\n" {
			t.Errorf("%s: installed %q", route.name, got)
		}
		if !slices.Contains(build.Default.ReleaseTags, "go1.24") { // which brought go get -tool
			continue
		}
		goRun("get", "-tool", command+"@v0.1.0")
		goRun("tool", "percent", "gen", "--only", "S3Key,TChar", "-o", "escape_gen.go", "--check")
	}
}
