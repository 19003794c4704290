package gate

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/source"
	"github.com/envlint/envlint/internal/testing/testtool"
)

type files = map[string]string

// absent stands for a file that does not exist.
const absent = "(absent)"

type checkout struct {
	testing.TB
	root string
}

func newCheckout(t testing.TB, content files) checkout {
	testtool.Need(t, "git")
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	root, err := filepath.EvalSymlinks(t.TempDir())
	r := checkout{t, root}
	r.must(err)
	r.git("init -q -b main")
	r.commit(content)
	return r
}

func (r checkout) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r checkout) git(args string) []byte {
	r.Helper()
	out, err := exec.Command("git", append([]string{"-C", r.root}, strings.Fields("-c user.name=t -c user.email=t@example.com "+args)...)...).Output()
	r.must(err)
	return out
}

func (r checkout) write(content files) {
	r.Helper()
	for name, text := range content {
		path := filepath.Join(r.root, name)
		if text == absent {
			r.must(os.Remove(path))
		} else {
			r.must(errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)))
		}
	}
}

func (r checkout) commit(content files) {
	r.write(content)
	r.git("add -A")
	r.git("commit -q -m change")
}

func (r checkout) tree() *source.Tree {
	tree, err := source.Open(r.Context(), r.root, source.Options{})
	r.must(err)
	return tree
}

func (r checkout) wantBefore(label string, change *Change, err error, want files) {
	r.Helper()
	if err != nil {
		r.Errorf("%s: %v", label, err)
		return
	}
	got := files{}
	for name, data := range change.Before {
		if got[name] = string(data); data == nil {
			got[name] = absent
		}
	}
	if !reflect.DeepEqual(got, want) {
		r.Errorf("%s:\n got %q\nwant %q", label, got, want)
	}
}

const long = "one\n\ntwo\nthree\nfour\nfive\nsix\nseven\neight\nnine\nten\n"

// changed makes a change of every kind, and returns what the files held before it.
func changed(t testing.TB) (checkout, files) {
	before := files{
		"sub/edit.sh":      long + "-- x\n",
		"sub/a b/c d.sh":   "a\nb\n",
		"sub/é\"\\\t.sh":   "quoted\n",
		"sub/crlf.sh":      "a\r\nb\r\n",
		"sub/unended.sh":   "a\nb",
		"sub/old name.sh":  strings.ToUpper(long),
		"sub/moved.sh":     "moved\n",
		"sub/gone.sh":      "gone\n",
		"sub/now-link.sh":  "file\n",
		"sub/mode.sh":      "mode\n",
		"sub/was-empty.sh": "",
	}
	r := newCheckout(t, before)
	r.commit(files{"sub/image.png": "\x00a"})
	added := files{
		"sub/new name.sh": strings.ToUpper(long) + "more\n", "sub/b/moved.sh": "moved\n",
		"sub/added.sh": "added\n", "sub/empty.sh": "", "sub/new.png": "\x00c",
	}
	r.write(added)
	r.write(files{
		"sub/edit.sh": "zero\none\n\nthree\nfour\nfive\nsix\nseven\neight\nnine\nten\n++ y\n", "sub/a b/c d.sh": "a\n",
		"sub/é\"\\\t.sh": "changed\n", "sub/crlf.sh": "a\r\nc\r\n", "sub/unended.sh": "a\nc", "sub/was-empty.sh": "full\n",
		"sub/old name.sh": absent, "sub/moved.sh": absent, "sub/gone.sh": absent, "sub/now-link.sh": absent, "sub/image.png": "\x00b",
	})
	r.must(errors.Join(os.Symlink("mode.sh", filepath.Join(r.root, "sub/now-link.sh")), os.Chmod(filepath.Join(r.root, "sub/mode.sh"), 0o755)))
	r.git("add -A")
	for name := range added {
		before[name] = absent
	}
	return r, before
}

func TestReadUndoesWhatGitPrints(t *testing.T) {
	r, want := changed(t)
	for _, args := range []string{
		"diff HEAD", "diff -U0 HEAD", "diff --binary HEAD", "diff --no-renames HEAD", "diff --stat -p HEAD", "diff -C -C HEAD",
		"diff --no-prefix HEAD", "-c diff.mnemonicPrefix=true diff HEAD", "diff --src-prefix=x/y/ --dst-prefix=z/ HEAD",
		"-c color.ui=always diff HEAD", "-c core.quotePath=false diff HEAD", "-c diff.suppressBlankEmpty=true diff HEAD",
		"-C sub diff HEAD", "-C sub diff --relative HEAD",
	} {
		change, err := Read(t.Context(), r.git(args), r.tree(), r.root, filepath.Join(r.root, "sub"))
		r.wantBefore(args, change, err, want)
	}
	change, err := Since(t.Context(), r.tree(), r.root, "main")
	r.wantBefore("since", change, err, want)
	if err == nil && (!slices.Contains(change.Touched, "sub/new name.sh") || slices.Contains(change.Touched, "sub/gone.sh") || slices.Contains(change.Touched, "sub/new.png")) {
		t.Errorf("touched: %q", change.Touched)
	}
}

func TestReadOtherForms(t *testing.T) {
	r := newCheckout(t, files{"a.sh": "a\n"})
	r.commit(files{"a.sh": "b\n"})
	r.commit(files{"a.sh": "c\n"})
	plain := string(r.git("diff HEAD~2"))
	_, hunks, _ := strings.Cut(plain, "--- ")
	for name, diff := range map[string]string{
		"a series":         string(r.git("format-patch --stdout HEAD~2")),
		"saved with CRLF":  "\uFEFF" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"no final newline": strings.TrimSpace(plain),
		"no git header":    "--- " + hunks,
	} {
		change, err := Read(t.Context(), []byte(diff), r.tree(), r.root, r.root)
		r.wantBefore(name, change, err, files{"a.sh": "a\n"})
	}
	change, err := Read(t.Context(), []byte("\n"), r.tree(), r.root, r.root)
	r.wantBefore("empty", change, err, files{})
	r.write(files{"a.sh": "c\r\n"})
	change, err = Read(t.Context(), r.git("-c core.autocrlf=true diff HEAD~2"), r.tree(), r.root, r.root)
	r.wantBefore("autocrlf", change, err, files{"a.sh": "a\n"})
}

func TestReadFailsClosed(t *testing.T) {
	r := newCheckout(t, files{"a.sh": long, "b.sh": "a\n", ".gitattributes": "b.sh -diff\n"})
	r.commit(files{"a.sh": strings.Replace(long, "two\n", "", 1), "b.sh": "b\n", "c.sh": "c\n", "d.sh": "d\n"})
	good := string(r.git("diff HEAD~ -- a.sh"))
	header, _, _ := strings.Cut(good, "@@")
	r.write(files{"a.sh": "moved\n" + long, "d.sh": "d\nmore\n"})
	for diff, want := range map[string]string{
		"fatal: bad revision\n":                  "not a diff",
		string(r.git("diff --stat HEAD~")):       "not a diff",
		good:                                     "a.sh: line 1 differs",
		good[:len(good)-10]:                      "damaged",
		header:                                   "lines are missing",
		strings.ReplaceAll(good, "a.sh", "x.sh"): "x.sh does not exist",
		strings.ReplaceAll(good, "a.sh", "../a.sh"):                                     "outside the project",
		string(r.git("diff -U0 HEAD~ HEAD -- a.sh")):                                    "not the one",
		string(r.git("diff HEAD~ HEAD -- d.sh")):                                        "did not add",
		string(r.git("diff HEAD HEAD~ -- c.sh")):                                        "c.sh still exists",
		strings.Replace(string(r.git("diff HEAD~ -- b.sh")), "index ", "index 1234", 1): "--text",
		"diff --cc a.sh\n@@@ -1 -1 +1 @@@\n- a\n -b\n":                                  "conflict",
	} {
		if _, err := Read(t.Context(), []byte(diff), r.tree(), r.root, r.root); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", diff, err, want)
		}
	}
}

func TestSince(t *testing.T) {
	before := files{"a.sh": "a\n", "hidden.sh": "a\n", "dropped.sh": "d\n"}
	start := maps.Clone(before)
	start[".gitattributes"], start[".gitignore"] = "hidden.sh -diff\n", "ignored.sh\n"
	r := newCheckout(t, start)
	r.commit(files{"upstream.sh": "later\n"})
	r.git("checkout -q -b topic HEAD~")
	r.commit(files{"a.sh": "b\n"})
	r.git("rm -q --cached dropped.sh")
	r.write(files{"hidden.sh": "b\n", "untracked.sh": "u\n", "ignored.sh": "i\n"})
	r.git("config diff.external false")
	r.git("config color.ui always")
	before["untracked.sh"] = absent
	change, err := Since(t.Context(), r.tree(), r.root, "main")
	r.wantBefore("since main", change, err, before)
	for _, rev := range []string{"nowhere", "--all"} {
		if _, err := Since(t.Context(), r.tree(), r.root, rev); err == nil || !strings.Contains(err.Error(), rev) {
			t.Errorf("%s: got %v", rev, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	r, _ := changed(f)
	for section := range strings.SplitSeq(string(r.git("diff HEAD")), gitHeader) {
		f.Add([]byte(gitHeader + section))
		f.Add([]byte(section))
	}
	tree := r.tree()
	f.Fuzz(func(t *testing.T, diff []byte) {
		change, err := Read(t.Context(), diff, tree, r.root, filepath.Join(r.root, "sub"))
		if err != nil {
			return
		}
		for name := range change.Before {
			if !filepath.IsLocal(name) {
				t.Errorf("%q is outside the project", name)
			}
		}
	})
}
