package headstart

// The C library gives each thread a heap of its own, which costs several system
// calls to make and keeps what was freed in it. A reader runs SQLite on one thread
// at a time, though ever another, so one heap serves it with less time and memory.
// Go starts threads before any init runs, so only a constructor comes early enough.

/*
#include <malloc.h>
#include <string.h>

#ifdef __GLIBC__
__attribute__((constructor)) static void useOneArena(int argc, char **argv) {
	if (argc > 1 && (!strcmp(argv[1], "query") || !strcmp(argv[1], "serve"))) {
		mallopt(M_ARENA_MAX, 1);
	}
}
#endif
*/
import "C"
