package probe

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/envlint/envlint/internal/live/process"
)

// workspace is a probe's private folder.
type workspace string

func workspaceOf(script string) workspace { return workspace(filepath.Dir(filepath.Dir(script))) }

func (w workspace) path(names ...string) string {
	return filepath.Join(append([]string{string(w)}, names...)...)
}

// bin is first on the command's PATH. It holds the stubs and tmux.
func (w workspace) bin() string { return w.path("bin") }

// paneScript is put before the command of each new pane, to record it however soon it ends.
func (w workspace) paneScript() string { return w.path("lib", "pane") }

// startupFile is read by every bash that runs a script or a command.
func (w workspace) startupFile() string { return w.path("lib", "startup.sh") }

func (w workspace) socket() string { return w.path("supervisor") }

// tmuxSocket is where tmux looks for the server with a label, when TMUX_TMPDIR is the workspace.
func (w workspace) tmuxSocket(label string) string {
	return w.path(fmt.Sprint("tmux-", os.Getuid()), label)
}

// usableFolder matches a path that leaves room for a socket's name, and needs no quotes in a script's first line or in PATH.
var usableFolder = regexp.MustCompile(`^/[\w./+@-]{0,40}$`)

func newWorkspace() (workspace, error) {
	parent := os.TempDir()
	if resolved, err := filepath.EvalSymlinks(parent); err == nil {
		parent = resolved
	}
	if !usableFolder.MatchString(parent) {
		parent = "/tmp"
	}
	folder, err := os.MkdirTemp(parent, "envlint-probe-")
	if err == nil {
		folder, err = filepath.EvalSymlinks(folder)
	}
	if err != nil {
		return "", fmt.Errorf("cannot make the probe's folder: %w", err)
	}
	return workspace(folder), nil
}

// furnish writes the scripts that stand in for some programs.
func (w workspace) furnish(programs []string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	envlint := w.path("lib", "envlint")
	// The first line has the kernel start envlint with the environment untouched. The second serves `sh FILE`.
	script := fmt.Appendf(nil, "#!%[1]s %[2]s\nexec %[1]s %[2]s \"$0\" \"$@\"\n", envlint, HelperCommand)
	// Profiles and launchers put folders of real programs in front of PATH. The trap undoes that before each command.
	startup := fmt.Sprintf("trap '{ case ${PATH-} in %[1]s:*) ;; *) PATH=%[1]s:${PATH-} ;; esac; } 2>/dev/null' DEBUG\n", w.bin())
	if earlier := os.Getenv("BASH_ENV"); earlier != "" {
		startup = ". '" + strings.ReplaceAll(earlier, "'", `'\''`) + "'\n" + startup
	}
	const private = 0o700
	failures := []error{
		os.Mkdir(w.bin(), private), os.Mkdir(w.path("lib"), private), os.Mkdir(w.tmuxSocket(""), private), os.Symlink(self, envlint),
		os.WriteFile(w.startupFile(), []byte(startup), private), os.WriteFile(w.paneScript(), script, private),
	}
	for _, program := range programs {
		failures = append(failures, os.WriteFile(w.path("bin", program), script, private))
	}
	if err := errors.Join(failures...); err != nil {
		return fmt.Errorf("cannot fill the probe's folder: %w", err)
	}
	// A stub that cannot be run would be passed over for the real program.
	if !process.Executable(w.paneScript()) {
		return fmt.Errorf("programs cannot be run in %s; set TMPDIR to a folder where they can", filepath.Dir(string(w)))
	}
	return nil
}

// IsGlob reports whether one of a plan's stubs stands for the programs that it matches.
func IsGlob(name string) bool { return strings.ContainsAny(name, `*?[{\`) }

// expandStubs returns the names to stub: those given outright, and those on the PATH that match a glob.
func expandStubs(patterns []string) (names []string) {
	for _, pattern := range patterns {
		if !IsGlob(pattern) {
			names = append(names, pattern)
			continue
		}
		for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
			// A folder that cannot be listed has nothing to stub.
			found, _ := doublestar.Glob(os.DirFS(folder), pattern, doublestar.WithFilesOnly())
			names = append(names, found...)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "tmux" || strings.Contains(name, "/") })
}

// findProgram returns the file that a process with this PATH and working directory would run for a name.
func findProgram(name, path, dir string) (string, bool) {
	folders := filepath.SplitList(path)
	if strings.Contains(name, "/") {
		folders = []string{""}
	}
	for _, folder := range folders {
		file := name
		if folder != "" {
			file = folder + "/" + name
		}
		if !filepath.IsAbs(file) {
			file = dir + "/" + file
		}
		if process.Executable(file) {
			return file, true
		}
	}
	return "", false
}

// programName returns what may be printed of a word that was taken for a program: not an assignment's value, nor arguments.
func programName(word string) string {
	if end := strings.IndexAny(word, "= "); end >= 0 {
		return word[:end]
	}
	return word
}
