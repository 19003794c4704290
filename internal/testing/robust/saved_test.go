//go:build unix && cgo

package robust

import (
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// leaky has one leak in each language, after a non-ASCII character, and one that a comment silences.
// Only its configuration makes them leaks.
var leaky = files{
	configName: "# café\nkeys:\n  parent:\n    - POOL_CORE_ID\nworkers: [wörker]\n",
	"go.mod":   "module example.com/app\n",
	"a.go": `//go:build !never

package app

import "os/exec"

func Start() {
    // envlint:ignore env-leak on purpose
    exec.Command("wörker").Run()
    println("é"); exec.Command("sh", "-c", ` + "`true\nwörker\n`" + `).Run()
}
`,
	"a.js": `import { execSync } from "node:child_process";
// envlint:ignore env-leak on purpose
execSync("wörker");
    f("é"); execSync(` + "`true\nwörker\n`" + `);
`,
	"a.py": `import subprocess
def start():
    subprocess.run(["wörker"])  # envlint:ignore env-leak on purpose
    print("é"); \
    subprocess.run("""true
wörker
""", shell=True)
`,
	"launch": `#!/usr/bin/env -S bash -eu
cat <<END
wörker
END
env -u POOL_CORE_ID \
    wörker
wörker # envlint:ignore env-leak on purpose
    echo é; wörker
`,
}

const leakyOutcome = "status 1; a.go:10:19; a.js:4:13; a.py:5:5; launch:8:13"

func TestFilesAsEditorsSaveThem(t *testing.T) {
	encoded := func(as encoding.Encoding) func(string) (string, error) { return as.NewEncoder().String }
	edited := func(pattern, to string) func(string) (string, error) {
		return func(text string) (string, error) { return regexp.MustCompile(pattern).ReplaceAllString(text, to), nil }
	}
	utf16 := encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))
	for form, resave := range map[string]func(string) (string, error){
		"plain":                   encoded(unicode.UTF8),
		"CRLF":                    edited("\n", "\r\n"),
		"CR":                      edited("\n", "\r"),
		"byte order mark":         encoded(unicode.UTF8BOM),
		"Latin-1":                 encoded(charmap.ISO8859_1),
		"UTF-16 with CRLF":        func(text string) (string, error) { return utf16(strings.ReplaceAll(text, "\n", "\r\n")) },
		"UTF-16BE":                encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"UTF-16 without its mark": encoded(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)),
		"no final newline":        edited(`\n$`, ""),
	} {
		t.Run(form, func(t *testing.T) {
			f := newFolder(t, nil)
			for name, text := range leaky {
				saved, err := resave(text)
				f.must(err)
				f.must(os.WriteFile(f.path(name), []byte(saved), 0o644))
			}
			f.want(leakyOutcome, "--strict")
		})
	}
}

func TestATabIsOneColumn(t *testing.T) {
	tabbed := files{}
	for name, text := range leaky {
		tabbed[name] = strings.ReplaceAll(text, "    ", "\t")
	}
	newFolder(t, tabbed).want("status 2; envlint: .envlint.yml:4: this line is indented with a tab; YAML needs spaces\n")
	tabbed[configName] = leaky[configName]
	newFolder(t, tabbed).want("status 1; a.go:10:16; a.js:4:10; a.py:5:2; launch:8:10", "--strict")
}

const launch = "claude -p hi\n"

func TestNamesInAndOutsideGit(t *testing.T) {
	f := newFolder(t, files{
		"mön projet/-a b.sh":          "source \"$(dirname \"$0\")/日本 語/réglages.sh\"\n\"$AGENT\" -p hi\n",
		"mön projet/LOUD.PY":          "import os\nos.system('claude')\n",
		"mön projet/[a]*\n.sh":        launch,
		"mön projet/日本 語/réglages.sh": "AGENT=claude\n",
	}).in("mön projet")
	const outcome = "status 1; -a b.sh:2:1; LOUD.PY:2:1; [a]*\n.sh:1:1"
	f.want(outcome, "--strict")
	for _, step := range []string{"init -q", "add -A"} {
		f.git(step)
		f.want(outcome, "--strict")
	}
	f.want("status 1; -a b.sh:2:1", "--", "-a b.sh")
	f.in("日本 語").want("status 1; ../-a b.sh:2:1", "../-a b.sh")
}

func TestASubfolderOutsideGitFindsItsConfiguration(t *testing.T) {
	newFolder(t, files{configName: leaky[configName], "deep/er/a.sh": "wörker\n"}).in("deep").want("status 1; er/a.sh:1:1")
}

func TestNoToolchainGitOrModuleCacheIsNeeded(t *testing.T) {
	f := newFolder(t, leaky)
	f.git("init -q")
	f.must(os.WriteFile(f.path("go.mod"), []byte("module example.com/app\ngo 1.99\nrequire example.com/absent v1.0.0\n"), 0o644))
	f.must(os.WriteFile(f.path("b.go"), []byte("package app\nimport _ \"example.com/absent\"\n"), 0o644))
	empty := t.TempDir()
	f.with("PATH="+empty, "HOME="+empty, "GOROOT="+empty, "GOMODCACHE="+empty, "GOPROXY=off").want(leakyOutcome, "--strict")
}

func TestLinksAndSpecialFiles(t *testing.T) {
	f := newFolder(t, files{"project/real/a.sh": launch, "outside.sh": launch})
	f.must(os.Symlink("project", f.path("link")))
	for link, target := range map[string]string{
		"same.sh": "real/a.sh", "folder": "real", "real/up": "..", "ping.sh": "pong.sh", "pong.sh": "ping.sh", "out.sh": "../outside.sh",
	} {
		f.must(os.Symlink(target, f.path("project/"+link)))
	}
	f.must(syscall.Mkfifo(f.path("project/pipe.sh"), 0o644))
	const loop = ": it is a symbolic link to nothing, or part of a loop of links"
	const outcome = "status 1; real/a.sh:1:1; skipped out.sh: it leads out of the project; skipped ping.sh" + loop + "; skipped pong.sh" + loop
	f.in("link").want(outcome)
	f.in("project").git("init -q")
	f.in("project").want(outcome)
	f.in("project").want("status 2; skipped pipe.sh: it is not a regular file", "pipe.sh")
}

func TestSubmodules(t *testing.T) {
	f := newFolder(t, files{"library/a.sh": launch, "library/.gitignore": "local.sh\n", "top/b.sh": launch})
	for _, step := range []string{"init -q", "add -A", "commit -qm start"} {
		f.in("library").git(step)
	}
	for _, step := range []string{"init -q", "submodule add -q ../library sub", "add -A", "commit -qm start", "clone -q . ../bare"} {
		f.in("top").git(step)
	}
	f.must(os.WriteFile(f.path("top/sub/local.sh"), []byte(launch), 0o644))
	f.in("top").want("status 1; b.sh:1:1; sub/a.sh:1:1", "--strict")
	f.in("top/sub").want("status 1; a.sh:1:1", "--strict")
	// This clone has not fetched the submodule.
	f.in("bare").want("status 1; b.sh:1:1", "--strict")
}

func TestZshIsCheckedAsFarAsItParses(t *testing.T) {
	got := newFolder(t, files{"run": "#!/usr/bin/env -S zsh -f\nprint ${(U)name} &!\n" + launch + "echo )\n" + launch}).check()
	if want := "status 1; run:3:1; skipped run: "; !strings.HasPrefix(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}
