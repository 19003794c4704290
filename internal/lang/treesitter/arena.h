#include <stddef.h>
#include <stdint.h>

enum { ARENA_CLASSES = 96 };

// An Arena gives tree-sitter its memory for one file. It measures what the parser takes, and frees a whole tree at once.
typedef struct {
  // requests counts the allocations, and size the bytes taken from the system.
  int64_t requests, size;
  char *next, *end;
  void *chunks, *unused[ARENA_CLASSES];
} Arena;

// envlint_use_arenas makes tree-sitter allocate from the thread's open arena or, without one, from the C library.
void envlint_use_arenas(void);

void envlint_open_arena(Arena *arena);

// envlint_close_arena frees all that was allocated from the thread's open arena.
void envlint_close_arena(void);
