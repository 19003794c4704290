package process

import (
	"errors"

	"golang.org/x/sys/unix"
)

// From the kernel's sys/proc.h.
const (
	stateZombie = 5
	flagExec    = 0x4000
	noDevice    = -1
)

func kernelInfo(pid int) (*unix.KinfoProc, Status, error) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	// For a process that does not exist the answer is empty, which the library calls EIO.
	if errors.Is(err, unix.EIO) || errors.Is(err, unix.ESRCH) || err == nil && info.Proc.P_stat == stateZombie {
		return nil, Status{}, ErrGone
	} else if err != nil {
		return nil, Status{}, err
	}
	return info, Status{
		PID: pid, Parent: int(info.Eproc.Ppid), Name: unix.ByteSliceToString(info.Proc.P_comm[:]),
		Started: uint64(info.Proc.P_starttime.Nano()), Forked: info.Proc.P_flag&flagExec == 0,
	}, nil
}

// Stat returns a process's status. It is never Busy: macOS calls a process runnable while it sleeps.
func Stat(pid int) (Status, error) {
	_, status, err := kernelInfo(pid)
	return status, err
}

// Read returns a process with the named variables of its environment.
func Read(pid int, names []string) (Process, error) {
	block, unreadable := unix.SysctlRaw("kern.procargs2", pid)
	info, status, err := kernelInfo(pid)
	if err != nil {
		return Process{}, err
	}
	p := Process{Status: status, Terminal: info.Eproc.Tdev != noDevice}
	if unreadable != nil {
		p.Unread = denied
		return p, nil
	}
	p.takeProcargs(block, names)
	return p, nil
}

// childLister returns a function that lists a process's children.
func childLister() func(pid int) []int {
	// Without the table no children are known, and what was named is still read.
	table, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	children := map[int][]int{}
	for i := range table {
		parent := int(table[i].Eproc.Ppid)
		children[parent] = append(children[parent], int(table[i].Proc.P_pid))
	}
	return func(pid int) []int { return children[pid] }
}

// AdoptOrphans does nothing, as macOS gives every orphan to launchd.
func AdoptOrphans() error { return nil }

// LostOrphans returns the members of a process group, some of which may have gone to launchd.
func LostOrphans(group int) (pids []int) {
	// A group that cannot be listed has no members left.
	members, _ := unix.SysctlKinfoProcSlice("kern.proc.pgrp", group)
	for i := range members {
		pids = append(pids, int(members[i].Proc.P_pid))
	}
	return pids
}
