package process

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// takeProcargs fills in Argv and Env from macOS's kern.procargs2: the number of arguments, the program's path,
// padding, the arguments, and the environment up to an empty string. It is built everywhere, so that Linux can test it.
func (p *Process) takeProcargs(block []byte, names []string) {
	const countSize = 4
	if len(block) < countSize {
		p.Unread = overwritten
		return
	}
	count := int(binary.LittleEndian.Uint32(block))
	_, padded, _ := bytes.Cut(block[countSize:], []byte{0})
	words := split(bytes.TrimLeft(padded, "\x00"))
	count = min(count, len(words))
	p.Argv, words = words[:count], words[count:]
	if end := slices.Index(words, ""); end >= 0 {
		words = words[:end]
	}
	if len(words) == 0 {
		// The system's own programs hide their environment, which cannot be told from an empty one.
		p.Unread = "the system shows no environment for it"
		return
	}
	p.Env = Pick(words, names)
}
