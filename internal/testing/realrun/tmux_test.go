package realrun

import "testing"

// Every launcher finds two sessions on the server, pool and other, and starts its worker in pool or in a new one.
var (
	paneFlags = []string{
		`-e @K=@V`, `-e @K=@V`, `-e@K=@V`, `-e "@K=@V"`, `-e @K="@V"`, `-e '@K='`, `-e @K`, `-e "@O=${@O:-}"`,
	}
	serverSettings = []string{
		`set-environment -t pool @K "@V"`, `setenv -t pool @K "@V"`, `set-environment -t pool -r @K`,
		`set-environment -t pool -u @K`, `set-environment -t pool -h @K hidden`, `set-environment -t other -r @K`,
		`set-environment -g @K "@V"`, `set-environment -gu @K`, `set-environment -g -r @K`, `setenv -gh @K hidden`,
		`set-option -ga update-environment " @O"`,
	}
	paneStarts = []string{
		"new-session -d -s work", "new -ds work", "new-session -d -E -s work", "new-window -t pool", "neww -d -n job -t pool:",
		"split-window -t pool", "splitw -h -t pool", "respawn-pane -k -t pool", "respawn-window -k -t pool",
	}
)

// tmuxLauncher names the socket in every call, so that no change to the environment can lead to another server.
func (g *generator) tmuxLauncher(socket string) string {
	// A parent key with a value makes the launch the coordinator's.
	g.assignable = []string{ownKey}
	startsCoordinator := g.oneIn(6)
	if startsCoordinator {
		g.assignable = keys
	}

	tmux := "tmux -S " + socket + " "
	var launch string
	if g.oneIn(4) {
		launch = g.typedLaunch(tmux)
	} else {
		launch = g.paneLaunch(tmux)
	}
	for range g.IntN(3) {
		launch = tmux + g.pick(serverSettings...) + "\n" + launch
	}
	if g.oneIn(4) {
		launch += "\n" + tmux + g.pick(serverSettings...)
	}
	// A value in the client's environment alone is a fault for any key, but only the own key's shows in the pane.
	if startsCoordinator {
		return shebang + launch + "\n"
	}
	return g.script(launch)
}

func (g *generator) paneLaunch(tmux string) string {
	command := g.workerWords()
	if g.oneIn(2) {
		command = quote(g.commandLine(command))
	}
	if g.oneIn(5) {
		tmux = g.pick("env -u @K ", "@K= ", "env -i PATH=\"$PATH\" ") + tmux
	}
	if g.oneIn(6) {
		tmux += g.pick(serverSettings...) + ` \; `
	}
	start, flags := tmux+g.oneOf(paneStarts...)+" ", g.upTo(3, " ", paneFlags...)
	return g.oneOf(
		start+flags+command,
		"flags=("+flags+")\n"+g.upTo(1, ")\n", "flags+=(-e @K=@V")+start+`"${flags[@]}" `+command,
		"flags=()\n"+g.pick(`for name in @K @J; do flags+=(-e "$name="); done`)+"\n"+start+`${flags[@]+"${flags[@]}"} `+flags+command,
		"pane() { "+start+`"$@"; }`+"\npane "+flags+command,
	)
}

// typedLaunch types the command into a new pane, or into the one that pool has had from the start.
func (g *generator) typedLaunch(tmux string) string {
	flags, target, open := g.upTo(3, " ", paneFlags...), "pool", ""
	switch g.IntN(4) {
	case 0, 1:
		target, open = "work", tmux+"new-session -d -s work "+flags+"\n"
	case 2:
		target, open = "pool:job", tmux+"new-window -t pool -n job "+flags+"\n"
	}
	typeLine := func(line string) string {
		return tmux + g.oneOf("send-keys", "send") + " -t " + target + " " + quote(line) + g.oneOf(" Enter", " C-m")
	}
	if g.oneIn(2) {
		open += typeLine(g.pick(posixStatements...)) + "\n"
	}
	return open + typeLine(g.commandLine(g.workerWords()))
}

func TestTmux(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.generate(".sh", func(g *generator) string { return g.tmuxLauncher(b.socket) })
	b.startServer()
	b.check()
}
