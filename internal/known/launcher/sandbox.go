package launcher

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/util/table"
)

// bubblewrapValues has the number of values of each of bwrap's options that takes any.
var bubblewrapValues = table.ByName(map[string]int{
	"--args --argv0 --userns --userns2 --pidns --uid --gid --hostname --chdir --unsetenv --lock-file --sync-fd --remount-ro " +
		"--overlay-src --tmp-overlay --ro-overlay --exec-label --file-label --proc --dev --tmpfs --mqueue --dir --seccomp " +
		"--add-seccomp-fd --block-fd --userns-block-fd --info-fd --json-status-fd --cap-add --cap-drop --perms --size": 1,
	"--setenv --bind --bind-try --dev-bind --dev-bind-try --ro-bind --ro-bind-try --bind-fd --ro-bind-fd --file --bind-data " +
		"--ro-bind-data --symlink --chmod": 2,
	"--overlay": 3,
})

// bubblewrap reads bwrap, which changes the environment in the order of its options.
func bubblewrap(args []string) Step {
	var step Step
	for len(args) > 0 && args[0] != "--" && (isOption(args[0]) || args[0] == hole.Words && len(args) > 1) {
		option, values := args[0], make([]string, bubblewrapValues[args[0]])
		args = args[1:]
		for i := range values {
			values[i], args = shift(args)
		}
		switch {
		case option == "--clearenv":
			step = Step{Clear: true}
		case option == "--setenv":
			step.Set = append(step.Set, values[0]+"="+values[1])
		case option == "--unsetenv":
			step.Set = slices.DeleteFunc(step.Set, func(entry string) bool { return strings.HasPrefix(entry, values[0]+"=") })
			step.Unset, step.Unknown = append(step.Unset, values[0]), step.Unknown || !hole.Known(values[0])
		case option == "--args", !hole.Known(option):
			step.Unknown = true
		}
	}
	if step.Argv = args; len(args) > 0 && args[0] == "--" {
		step.Argv = args[1:]
	}
	return step
}
