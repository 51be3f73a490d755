// A session sets aside far more memory than it uses, and relies on what it never touches not being
// resident. glibc would break that once it had freed a large block: from then on it serves such
// sizes from its heap, and has to clear them.
#ifndef RP_HOST_HEAP_H
#define RP_HOST_HEAP_H

// For the process: large blocks come straight from the kernel, and go straight back.
void rp_heap_stay_lazy(void);

// Returns free pages to the system. Any thread that allocates meanwhile may have to wait.
void rp_heap_give_back(void);

#endif
