package integration

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
)

// wantExampleLeak runs an installed binary on a copy of the bundled example, in a folder of its own.
func wantExampleLeak(t *testing.T, binary string) {
	t.Helper()
	f := newFolder(t)
	wantAll(t, f.run(0, binary, "--version"), version)
	if err := os.CopyFS(f.dir, os.DirFS("../../../testdata/examples/pool/broken")); err != nil {
		t.Fatal(err)
	}
	wantAll(t, f.run(1, binary), "tmux-forward")
}

func TestReleaseArchive(t *testing.T) {
	f := newFolder(t)
	f.run(0, filepath.Join(published(t), "scripts/release.sh"), "out")
	name := strings.Join([]string{"envlint", version, f.goEnv("GOOS"), f.goEnv("GOARCH")}, "_")
	f.run(0, "tar", "-xzf", "out/"+name+".tar.gz")
	sum := sha256.Sum256([]byte(read(t, f.path("out/"+name+".tar.gz"))))
	wantAll(t, read(t, f.path("out/"+name+".tar.gz.sha256")), hex.EncodeToString(sum[:]))
	wantAll(t, read(t, f.path(name+"/LICENSE")), "MIT")
	wantExampleLeak(t, f.path(name+"/envlint"))
}

func TestGoInstall(t *testing.T) {
	f := newFolder(t)
	// A module cache of its own keeps the made-up version out of the user's, which serves the dependencies.
	f.with(
		"GOBIN="+f.path("bin"), "GOMODCACHE="+f.path("modules"), "GOPRIVATE="+path.Dir(module),
		"GOPROXY=file://"+f.goEnv("GOMODCACHE")+"/cache/download,"+f.goEnv("GOPROXY"),
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+published(t)+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+module,
	).run(0, "go", "install", module+"/cmd/envlint@"+version)
	wantExampleLeak(t, f.path("bin/envlint"))
}

func TestBuildWithoutCgo(t *testing.T) {
	f, binary := newFolder(t), filepath.Join(t.TempDir(), "envlint")
	f.with("CGO_ENABLED=0").run(0, "go", "build", "-C", published(t), "-o", binary, "./cmd/envlint")
	f.write("go.mod", "module example.com/a\n\ngo 1.22\n")
	f.write("main.go", "package main\n\nimport \"os/exec\"\n\nfunc main() { _ = exec.Command(\"claude\").Run() }\n")
	f.write("run.sh", badLauncher)
	f.write("run.py", "import subprocess\nsubprocess.run(['claude', '-p', 'hi'])\n")
	f.write("run.js", "require('child_process').spawn('claude', ['-p', 'hi'])\n")
	f.run(2, binary, "run.py")
	wantAll(t, f.run(1, binary, "--format=github"),
		"::warning file=main.go,line=5", "::error file=run.sh,line=2", "::notice file=run.py", "::notice file=run.js", "cgo")
}
