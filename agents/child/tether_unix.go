//go:build unix

package child

import (
	"fmt"
	"os/exec"
	"syscall"
)

// watch reads a process group's number, and kills the group when its input ends.
const watch = `read group || exit; read _; kill -s KILL -- "-$group"`

// startTethered starts a command, and returns what kills it and its descendants. They die with this program too, even
// if that is killed outright, since the killing is left to a watchdog whose input only we hold open.
//
// Each has a session of its own, so that Ctrl-C reaches us alone, and a run can still be saved.
func startTethered(cmd *exec.Cmd) (cut func(), err error) {
	watchdog := exec.Command("/bin/sh", "-c", watch)
	watchdog.SysProcAttr, cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}, &syscall.SysProcAttr{Setsid: true}
	leash, err := watchdog.StdinPipe()
	if err == nil {
		err = watchdog.Start()
	}
	if err != nil {
		return nil, err
	}
	cut = func() {
		_ = leash.Close()
		_ = watchdog.Wait() // it fails if nobody was left to kill
	}
	if err := cmd.Start(); err != nil {
		cut()
		return nil, err
	}
	fmt.Fprintln(leash, cmd.Process.Pid)
	return cut, nil
}
