package process

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/launcher"
)

// tmuxServer is what the evaluated code did to one tmux server, which may have been running already.
type tmuxServer struct {
	// socket is the server's -L or -S, after its TMUX_TMPDIR. It is "" for the default server.
	socket   string
	settings []tmuxSetting
	updated  []updatedName
	panes    []*pane
	buffers  map[string]value.Value
	// first is the environment of the client that started the server, where nobody else can have started it.
	first *value.Record
	// fresh means that the socket or its container was made for this run, and apart that the code chose its folder.
	fresh, apart bool
	// shared means that others may have started it too, and with the same values only for what its socket is named after.
	shared bool
	// entered means that the last thing typed, on any path, was Enter alone.
	entered bool
}

// serverOf returns the server that a command goes to.
func (m *Model) serverOf(l *Launching, command launcher.TmuxCommand) *tmuxServer {
	if command.Socket == "" && l.pane != nil {
		return l.pane.server
	}
	socket, apart := command.Socket, false
	client, _ := l.env()
	if folder := client.Find("TMUX_TMPDIR"); folder != nil && m.Implies(m.Path, folder.When) && !value.IsInherited(folder.Value) {
		socket, apart = strings.TrimSuffix(m.StringOf(folder.Value)+"/"+socket, "/"), true
	}
	isNew := l.boundary != nil && l.boundary.NewContainer
	if isNew {
		socket = fmt.Sprint(l.Stack.Last().At, "/", socket)
	}
	if i := slices.IndexFunc(m.servers, func(s *tmuxServer) bool { return value.MayEqual(s.socket, socket) }); i >= 0 {
		return m.servers[i]
	}
	server := &tmuxServer{socket: socket, apart: apart, buffers: map[string]value.Value{}}
	server.fresh = isNew || m.TaintOf(m.Expand(m.ValueOf(socket), value.Deep), 3)&value.TaintFresh != 0
	m.servers = append(m.servers, server)
	return server
}

// noteClient notes a client that starts its server if there is none yet.
func (m *Model) noteClient(server *tmuxServer, l *Launching) {
	if server.first != nil {
		return
	}
	server.shared = !server.fresh && !server.apart && !m.isOwnSocket(server.socket, l)
	if !server.shared || !hole.Known(server.socket) {
		client, _ := l.env()
		server.first = m.CloneRecord(client)
	}
}

// isOwnSocket reports whether a socket has a fixed name that one script alone uses.
func (m *Model) isOwnSocket(socket string, l *Launching) bool {
	name := path.Base(socket)
	start := l.Stack[0].Func
	if socket == "" || !hole.Known(name) || name == "default" || !m.Ask.IsMain(start) {
		return false
	}
	for _, language := range ir.Languages {
		for _, file := range m.Ask.Paths(language) {
			if file != start.File && m.Ask.Mentions(file, name) && m.usesTmux(file) {
				return false
			}
		}
	}
	return m.Ask.Mentions(start.File, name)
}

func (m *Model) usesTmux(file string) bool {
	return m.Ask.Mentions(file, "tmux") || m.Ask.Mentions(file, "TMUX")
}

// globalEnv returns the environment that a server was started with, as a client finds it.
func (m *Model) globalEnv(server *tmuxServer, client *value.Record) *value.Record {
	env := m.inheritedEnv(true)
	env.Made = m.Path
	if server.first == nil {
		return env
	}
	for _, name := range m.Tracked() {
		first := server.first.Find(name)
		switch {
		case first == nil || !m.Possible(m.Path, first.When):
			if !server.shared {
				m.Remove(env, m.NewText(name))
			}
		case m.isSameForAllClients(server, first, client.Find(name)):
			*env.Find(name) = *first
		}
	}
	for _, first := range server.first.Entries {
		name := first.Key.String
		if !first.Spread && !first.Key.Listed && hole.Known(name) && !m.Tracks(name) && m.isSameForAllClients(server, first, client.Find(name)) {
			m.Put(env, first.Key, first.When, first.Value)
		}
	}
	return env
}

// isSameForAllClients reports whether the value that the first client gave a key is the one meant for this pane too.
func (m *Model) isSameForAllClients(server *tmuxServer, first, now *value.Entry) bool {
	isSetting := value.Holds[*value.Text](first.Value) && !m.variesByLaunch(first.Value)
	if server.apart && isSetting && now != nil && now.Value == first.Value {
		return true
	}
	if value.IsInherited(first.Value) {
		return server.fresh && !first.Key.Listed
	}
	given := m.StringOf(first.Value)
	if now != nil && !value.IsInherited(now.Value) && m.StringOf(now.Value) != given {
		return false
	}
	// In a loop, the round at hand also stands for those that come too late to start the server.
	return hole.Known(given) && !server.shared || server.fresh && !m.Approximate || !hole.Known(given) && strings.Contains(server.socket, given)
}
