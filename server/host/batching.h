// ENet makes a system call for each datagram. A program that has this file takes over ENet's two
// socket functions, and moves many in each call on the threads that ask for it. Other threads, such
// as a client's, get ENet's own. Where the library binds those itself, nothing changes.
#ifndef RP_HOST_BATCHING_H
#define RP_HOST_BATCHING_H

// For a thread that reads one socket. The other two are only for such a thread.
void rp_batching_begin(void);

// Sends what ENet has sent on this thread since the last time.
void rp_batching_flush(void);

// The same, for a thread that is done with its socket.
void rp_batching_finish(void);

#endif
