package golang

import (
	"bytes"
	"go/ast"
	"go/build"
	"go/types"
	"io"
	"math/bits"
	"path"
	"slices"
	"strings"
)

// port is one system that Go builds for.
type port struct {
	os, arch string
	cgo      bool
}

// ports has each system and each architecture at least once. The order is one of preference, and the same on every
// machine, so that a Mac and a Linux runner give the same findings.
var ports = func() (all []port) {
	for _, cgo := range []bool{true, false} {
		for _, os := range []string{"linux", "darwin", "windows"} {
			all = append(all, port{os, "amd64", cgo}, port{os, "arm64", cgo})
		}
	}
	for pair := range strings.FieldsSeq(`freebsd/amd64 openbsd/amd64 netbsd/amd64 dragonfly/amd64 solaris/amd64 illumos/amd64
		aix/ppc64 plan9/amd64 zos/s390x android/arm64 ios/arm64 js/wasm wasip1/wasm windows/386 linux/386 linux/arm linux/loong64
		linux/mips linux/mipsle linux/mips64 linux/mips64le linux/ppc64 linux/ppc64le linux/riscv64 linux/s390x`) {
		os, arch, _ := strings.Cut(pair, "/")
		all = append(all, port{os, arch, true})
	}
	return all
}()

// platforms is a set of ports, with one bit for each.
type platforms uint64

const (
	// primary is the platform for which a package is checked, unless a file is not built there.
	primary    platforms = 1
	everywhere           = ^platforms(0)
)

func (p platforms) first() platforms { return p & -p }

func (p platforms) firstOS() string { return ports[bits.TrailingZeros64(uint64(p))].os }

// Builds reports whether a file's name and build constraints admit it on some platform, with the front end's tags.
// A file that cannot be read counts as admitted, so that Lower gets to name the cause.
func (f *FrontEnd) Builds(name string) bool { return f.platformsOf(name) != 0 }

func (f *FrontEnd) platformsOf(name string) platforms {
	return f.platforms.Get(name, func() (set platforms) {
		text, err := f.sources.Read(name)
		if err != nil {
			return everywhere
		}
		builds := func(on port, text []byte) bool {
			context := build.Context{
				GOOS: on.os, GOARCH: on.arch, CgoEnabled: on.cgo, Compiler: "gc", BuildTags: f.tags, ReleaseTags: build.Default.ReleaseTags,
				JoinPath: path.Join, OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(text)), nil },
			}
			matches, err := context.MatchFile(path.Split(name))
			return matches || err != nil
		}
		if !bytes.Contains(text, []byte("go:build")) && !bytes.Contains(text, []byte("+build")) {
			// Only the name can restrict it, as is so for most files.
			if text = []byte("package p"); builds(port{}, text) {
				return everywhere
			}
		}
		for i, on := range ports {
			if builds(on, text) {
				set |= 1 << i
			}
		}
		return set
	})
}

// forPlatform returns the files of a package: first those built on a platform, whose declarations win, and then those
// of the other platforms.
func forPlatform(candidates []outline, name string, platform platforms) []outline {
	var here, elsewhere []outline
	for _, file := range candidates {
		switch {
		case file.syntax.Name.Name != name:
		case file.platforms&platform != 0:
			here = append(here, file)
		case file.platforms != 0:
			elsewhere = append(elsewhere, file)
		}
	}
	return append(here, elsewhere...)
}

// Twin is a function that takes the place of one with the same name, on another platform.
type Twin struct {
	File, OS string
}

// twins returns the other functions that a file may get where it names one.
func (f *FrontEnd) twins(user string, function types.Object) (twins []Twin) {
	declaredIn := f.fileOf(function)
	if declaredIn == "" {
		return nil
	}
	lacking := f.platformsOf(user) &^ f.platformsOf(declaredIn)
	if lacking == 0 {
		return nil
	}
	declares := func(decl ast.Decl) bool {
		other, ok := decl.(*ast.FuncDecl)
		return ok && other.Recv == nil && other.Name.Name == function.Name()
	}
	for _, file := range f.folder(path.Dir(declaredIn)).outlines {
		if shared := file.platforms & lacking; shared != 0 && slices.ContainsFunc(file.syntax.Decls, declares) {
			twins = append(twins, Twin{file.path, shared.firstOS()})
		}
	}
	return twins
}
