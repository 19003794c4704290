package lexicon

import (
	"path"
	"slices"
)

// LauncherIn returns the launcher that a variable holds without any arguments, as dockerBin does, or "".
func LauncherIn(variable string) string {
	program := ProgramIn(variable)
	if !slices.Contains([]string{"docker", "podman", "kubectl", "ssh", "zellij"}, program) || Any(variable, "args", "argv", "cmd", "command") {
		return ""
	}
	return program
}

// IsTerminal reports whether a stream is a terminal, or one end of a pseudo-terminal.
func IsTerminal(variable string) bool {
	return Any(variable, "tty", "pty", "pts", "openpty", "slave", "terminal")
}

// GivesOwnOutput reports whether a method returns the program's own output unless a test has replaced it, as cobra's do.
func GivesOwnOutput(method string) bool { return Any(method, "or") && Last(method, "stdout", "stderr") }

// SpeaksOfWSL reports whether a name or a string has to do with the Windows Subsystem for Linux.
func SpeaksOfWSL(text string) bool { return Any(text, "wsl", "wslenv") }

// NamesEntryPoint reports whether a script is named as the one that a container starts with.
func NamesEntryPoint(file string) bool {
	name := path.Base(file)
	return startsWith(name+" script", []string{"entrypoint", "docker", "container"}) && Any(name, "entrypoint")
}
