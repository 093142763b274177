/* The Skirmish engine, its agents and the champions, as a shared library.
 *
 * Requests and replies are those of docs/protocol.md, in JSON or msgpack, with no frame header.
 * docs/embedding.md shows a whole game.
 *
 * Any thread may call any function. Calls on one session take turns, and calls on different
 * sessions run side by side. The library holds the Go runtime, so it cannot be unloaded, and
 * cannot be used in the child of a fork. */
#ifndef SKIRMISH_H
#define SKIRMISH_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Names one set of batches and loaded policies. It is never 0, and never reused. */
typedef uint64_t skirmish_session;

/* Starts a session. Returns 0 if 256 are open already. */
skirmish_session skirmish_open(void);

/* Answers one request of request_size bytes, and returns when the work is done.
 *
 * The request stays yours, and is not used after the call. The reply is yours too, until you give
 * it to skirmish_free: later calls and skirmish_close leave it alone. It is in the encoding of the
 * request, and is followed by a zero byte, so a JSON reply is a UTF-8 C string. Its size without
 * that byte is stored in *reply_size, unless reply_size is NULL.
 *
 * A bad request, a NULL one, or a session that is not open gets the reply
 * {"error":{"code":...,"message":...}}, and changes nothing. The result is NULL only if there is
 * no memory for the reply. */
char *skirmish_call(skirmish_session session, const char *request, size_t request_size, size_t *reply_size);

/* Frees a reply, once. Use no other allocator's free. NULL is ignored. */
void skirmish_free(char *reply);

/* Frees a session's batches and policies. A call in progress on another thread is cancelled, and
 * waited for. A session that is not open is ignored. */
void skirmish_close(skirmish_session session);

#ifdef __cplusplus
}
#endif

#endif
