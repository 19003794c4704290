package launcher

import (
	"strings"

	"github.com/envlint/envlint/internal/ir/hole"
)

// Boundary describes a launcher that passes on only the variables that it is told to.
type Boundary struct {
	// Name is the launcher as people write it.
	Name string
	// Gives says what the command gets instead of the caller's environment.
	Gives string
	// Option forwards the caller's variable whose name is appended. A space in it separates two words. Without one,
	// `env NAME=value` goes in front of the command.
	Option string
	// List is the caller's variable that names those to forward, apart by colons, each perhaps with flags after a slash.
	List string
	// Caveat is what else the option needs, if anything.
	Caveat string
	// Holds means that the far side was started by someone else, and may hold any variable.
	Holds bool
}

// TmuxBoundary lies between a tmux client and a pane. Its options take values; see TmuxCommand.
var TmuxBoundary = &Boundary{Name: "tmux", Gives: "the server's environment and the -e list", Holds: true}

// These were measured, with sudo 1.9.13, util-linux 2.38, screen 4.9 and zellij 0.43.
var (
	sudoBoundary    = &Boundary{Name: "sudo", Gives: "a reset environment", Option: "--preserve-env="}
	suBoundary      = &Boundary{Name: "su -", Gives: "a login environment", Option: "-w "}
	runuserBoundary = &Boundary{Name: "runuser -l", Gives: "a login environment", Option: "-w "}
	setprivBoundary = &Boundary{Name: "setpriv --reset-env", Gives: "a reset environment"}
	screenBoundary  = &Boundary{Name: "screen", Gives: "the running session's environment", Holds: true}
	zellijBoundary  = &Boundary{Name: "zellij", Gives: "the running session's environment", Holds: true}
)

// These are taken from documentation alone: ssh_config(5), doas.conf(5), systemd-run(1), the references of docker run,
// podman run, kubectl exec and WSL, and the help of kitten @ launch.
var (
	sshBoundary     = &Boundary{Name: "ssh", Gives: "a new environment on the other host", Option: "-o SendEnv=", Caveat: "the server must list it under AcceptEnv"}
	doasBoundary    = &Boundary{Name: "doas", Gives: "a reset environment"}
	systemdBoundary = &Boundary{Name: "systemd-run", Gives: "the service manager's environment", Option: "--setenv="}
	dockerBoundary  = &Boundary{Name: "docker", Gives: "the container's environment", Option: "-e "}
	podmanBoundary  = &Boundary{Name: "podman", Gives: "the container's environment", Option: "-e "}
	kubectlBoundary = &Boundary{Name: "kubectl exec", Gives: "the container's environment"}
	wslBoundary     = &Boundary{Name: "wsl", Gives: "the Linux system's environment", List: "WSLENV"}
	kittyBoundary   = &Boundary{Name: "kitten @ launch", Gives: "kitty's own environment", Holds: true}
)

// setOrKeep reads the values of an option under which a bare name forwards the caller's value.
func (s *Step) setOrKeep(values []string) {
	for _, value := range values {
		switch {
		case strings.Contains(value, "="):
			s.Set = append(s.Set, value)
		case hole.Known(value):
			s.Keep = append(s.Keep, value)
		default:
			s.Unknown = true
		}
	}
}
