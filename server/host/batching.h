// ENet makes a system call for each datagram. A program that has this file takes over ENet's two
// socket functions, and moves many in each call. Where the library binds those itself, they are
// never called and nothing else changes.
#ifndef RP_HOST_BATCHING_H
#define RP_HOST_BATCHING_H

// Sends what ENet has sent on this thread since the last time.
void rp_batching_flush(void);

// The same, for a thread that is done with its socket.
void rp_batching_finish(void);

#endif
