// Command libskirmish is the engine as a C shared library, which `make lib` builds. skirmish.h is its contract.
package main

/*
#include <stdlib.h>

// Windows marks the definitions for export, and a compiler may refuse a declaration without that mark.
#ifdef _WIN32
#include <stdint.h>
typedef uint64_t skirmish_session;
#else
#include "skirmish.h" // so that the compiler holds the functions below to it
#endif

typedef const char const_char;
*/
import "C"

import (
	"math"
	"unsafe"

	"github.com/skirmish/skirmish/cmd/internal/host"
)

var sessions = host.NewSessions(host.Config())

//export skirmish_open
func skirmish_open() C.skirmish_session { return C.skirmish_session(sessions.Open()) }

//export skirmish_call
func skirmish_call(session C.skirmish_session, request *C.const_char, size C.size_t, replySize *C.size_t) *C.char {
	var message []byte
	if request != nil { // one that is over the limit is refused unread, so a wild size need only be kept from wrapping
		message = unsafe.Slice((*byte)(unsafe.Pointer(request)), min(size, math.MaxInt32))
	}
	reply := sessions.Call(uint64(session), message)
	out := C.calloc(C.size_t(len(reply)+1), 1) // C.malloc would end the process rather than fail
	if out == nil {
		reply = nil
	}
	copy(unsafe.Slice((*byte)(out), len(reply)), reply)
	if replySize != nil {
		*replySize = C.size_t(len(reply))
	}
	return (*C.char)(out)
}

//export skirmish_free
func skirmish_free(reply *C.char) { C.free(unsafe.Pointer(reply)) }

//export skirmish_close
func skirmish_close(session C.skirmish_session) { sessions.Close(uint64(session)) }

func main() {}
