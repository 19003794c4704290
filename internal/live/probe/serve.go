package probe

import (
	"context"
	"encoding/gob"
	"net"
	"path/filepath"

	"github.com/envlint/envlint/internal/live"
	"github.com/envlint/envlint/internal/live/process"
)

// request is a call with the connection for its answer.
type request struct {
	call
	connection net.Conn
}

// accept delivers the calls of the workspace's scripts, until the listener is closed.
func accept(listener net.Listener) <-chan request {
	requests := make(chan request)
	go func() {
		for {
			connection, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				r := request{connection: connection}
				if gob.NewDecoder(connection).Decode(&r.call) == nil {
					requests <- r
				}
			}()
		}
	}()
	return requests
}

// serve answers one call. The caller and its ancestors wait meanwhile, so none of them is missed.
func (s *supervisor) serve(ctx context.Context, r request) {
	s.scan()
	s.stir()
	var reply answer
	switch {
	case r.Script == s.paneScript():
		reply = s.servePane(ctx, r.call)
	case filepath.Base(r.Script) == "tmux":
		reply = s.serveTmux(ctx, r.call)
	default:
		reply = s.serveStub(r)
	}
	// A caller that has gone needs no answer.
	_ = gob.NewEncoder(r.connection).Encode(reply)
	if !reply.Stay {
		_ = r.connection.Close()
	}
}

// note records that a caller runs, or is about to run, a command line.
func (s *supervisor) note(c call, sighting live.Sighting, argv []string) {
	status, err := process.Stat(c.PID)
	if err != nil {
		status = process.Status{PID: c.PID}
	}
	status.Name = filepath.Base(argv[0])
	sighting.Process = process.Process{Status: status, Argv: argv, Env: process.Pick(c.Env, s.names), Terminal: c.Terminal}
	sighting.SharesOutput = c.Output == s.output.inode
	s.record(sighting)
}
