package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/envlint/envlint/internal/live"
)

// defaultServer is the value of a bare --tmux.
const defaultServer = "the default server"

func (a *app) psCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "ps (PID... | --tmux[=SOCKET])",
		Short: "Show which keys running workers really have, and which of them need a restart",
		Long: `ps reads the named processes, or the panes of a tmux server, with their descendants, and changes nothing.
It prints the values of identity keys and marks only.`,
		Example: "  envlint ps 4121\n  envlint ps --tmux\n  envlint ps --tmux=/run/pool/tmux.sock",
	}
	r := a.newLiveRun(command)
	var socket word
	command.Flags().Var(&socket, "tmux", "read the tmux server at a `SOCKET`, or with a name as for tmux -L")
	command.Flags().Lookup("tmux").NoOptDefVal = defaultServer
	command.RunE = func(command *cobra.Command, args []string) error { return r.ps(command.Context(), socket, args) }
	return command
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func (r *liveRun) ps(ctx context.Context, socket word, args []string) error {
	switch {
	case socket == "" && len(args) == 0:
		return errors.New("ps takes process ids, or --tmux; see `envlint ps --help`")
	case socket != "" && len(args) > 0:
		return errors.New("ps takes process ids or --tmux, not both; a socket is given as --tmux=SOCKET")
	}
	pids := make([]int, len(args))
	for i, arg := range args {
		pid, err := strconv.ParseInt(arg, 10, 32)
		if err != nil || pid <= 0 {
			return fmt.Errorf("%.60q is not a process id", arg)
		}
		pids[i] = int(pid)
	}
	err := r.learnKeys(ctx)
	if err != nil {
		return err
	}
	names := append(live.Watched(r.Table), live.Antidotes(r.Table)...)
	var snapshot *live.Snapshot
	if socket == "" {
		snapshot, err = live.ReadProcesses(ctx, pids, names)
	} else {
		snapshot, err = live.ReadServer(ctx, r.serverOptions(socket), names)
	}
	if err != nil {
		return err
	}
	return r.conclude(ctx, live.Judge(snapshot, r.Options))
}

// serverOptions returns the options with which tmux reaches the server that --tmux names.
func (r *liveRun) serverOptions(socket word) []string {
	if socket == defaultServer {
		return nil
	}
	info, err := os.Stat(r.path(socket))
	if isSocket := err == nil && info.Mode()&os.ModeSocket != 0; isSocket || strings.Contains(string(socket), "/") {
		return []string{"-S", r.path(socket)}
	}
	return []string{"-L", string(socket)}
}
