// Package launcher says what programs that start other programs do with their arguments and environment.
//
// It reads command lines whose words may have holes (see package hole), and knows no language.
package launcher

// Step is what one wrapper does: it changes the environment and runs a command, shell text or a script.
// At most one of Argv, Shell, Script, Module, Image and ReadsInput is set; with none, it starts nothing that can be followed.
type Step struct {
	// Clear starts from an empty environment. Unset then removes names, and Set adds NAME=VALUE words.
	Clear      bool
	Unset, Set []string
	// Crosses is set where the command gets the environment of some other process, rather than the wrapper's.
	Crosses *Boundary
	// NewContainer means that nothing runs on the far side yet.
	NewContainer bool
	// Composed means that the container is a service of a compose file, which may forward variables too.
	Composed bool
	// Keep lists the names or patterns that are forwarded all the same, as in `sudo --preserve-env=K` or `docker run -e K`.
	Keep []string
	// EnvFiles are files of NAME=VALUE lines, which apply before Set.
	EnvFiles []string
	// Session is set where the wrapper opens or changes a session of screen or zellij, or runs its command in one.
	Session *Session
	// Unknown means that the wrapper's effect on the environment cannot be told.
	Unknown bool
	// Background means that the command outlives its caller, as under nohup, setsid or `screen -dm`.
	Background bool
	// Terminal means that the command gets a terminal of its own, and NoTerminal that its output never goes to one.
	Terminal, NoTerminal bool

	Argv []string
	// Shell is text for a shell: `sh -c`, `script -c`, `su -c`.
	Shell string
	// Script is the file that a shell, python, node, bun, deno or tsx runs, and Module is python's -m.
	Script, Module string
	// Image is a container that runs its own command.
	Image string
	// Args are the arguments of Script, Module or Image, or $0, $1, … of Shell.
	Args []string
	// ReadsInput means a shell with no command and no script, which runs its standard input.
	ReadsInput bool
}

// Session is one of a multiplexer that has a server for each session.
type Session struct {
	Multiplexer, Name string
	// Opens means that the session is new, and so has the wrapper's environment. Otherwise, in a step with no command,
	// Unset and Set change what its later windows get.
	Opens bool
}

// TmuxCommand is one command of a tmux command line.
type TmuxCommand struct {
	// Name is the full name, whichever alias or prefix was written: "new-session". It is "" where it is not known.
	Name string
	// Socket is the command line's -L or -S, or "" for the default server.
	Socket string
	// Flags holds the letters of the flags that take no value.
	Flags string
	// Target is -t, Session is new-session's -s, and Window is -n.
	Target, Session, Window string
	// Buffer is -b of the commands on paste buffers.
	Buffer string
	// Env holds the values of -e in order, without the bare names that tmux ignores.
	Env []string
	// Args are the words after the flags.
	Args []string
	// Unknown means that unknown words stand among the flags, so there may be more of Env.
	Unknown bool
}
