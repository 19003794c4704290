package process

import (
	"maps"
	"slices"
	"testing"
)

func TestProcargs(t *testing.T) {
	var p Process
	p.takeProcargs([]byte("\x03\x00\x00\x00/bin/hand\x00\x00\x00hand\x00\x00ID=argument\x00ID=a\x00ID=b\x00SECRET=c\x00\x00CORE=apple\x00"), []string{"ID", "CORE"})
	if !slices.Equal(p.Argv, []string{"hand", "", "ID=argument"}) || !maps.Equal(p.Env, map[string]string{"ID": "a"}) || p.Unread != "" {
		t.Errorf("got %+v", p)
	}
	for _, block := range []string{"", "\x01\x00\x00\x00/bin/hand\x00hand\x00", "\xff\xff\xff\x7f/bin/hand"} {
		var p Process
		if p.takeProcargs([]byte(block), nil); p.Unread == "" {
			t.Errorf("%q has no environment, but gives %+v", block, p)
		}
	}
}
