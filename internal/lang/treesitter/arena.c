//go:build cgo

#include "arena.h"

#include <stdlib.h>
#include <string.h>

void ts_set_allocator(void *(*)(size_t), void *(*)(size_t, size_t), void *(*)(void *, size_t), void (*)(void *));

// Each block follows a header that holds its class. Small classes are STEP bytes apart, and the others double.
enum { HEADER = 8, STEP = 8, SMALL_CLASSES = 64, CHUNK = 64 << 10 };

static _Thread_local Arena *current;

static size_t class_size(uint64_t class) {
  return class < SMALL_CLASSES ? (class + 1) * STEP : (size_t)SMALL_CLASSES * STEP << (class - SMALL_CLASSES + 1);
}

static uint64_t class_for(size_t size) {
  if (size <= SMALL_CLASSES * STEP) return size ? (size - 1) / STEP : 0;
  uint64_t class = SMALL_CLASSES;
  while (class_size(class) < size) class++;
  return class;
}

static uint64_t *class_of(void *block) { return (uint64_t *)((char *)block - HEADER); }

static char *add_chunk(Arena *arena, size_t size) {
  char *chunk = malloc(HEADER + size);
  // Tree-sitter checks no allocation, and its own allocator does the same.
  if (!chunk) abort();
  *(void **)chunk = arena->chunks;
  arena->chunks = chunk;
  arena->size += size;
  return chunk + HEADER;
}

static char *carve(Arena *arena, size_t size) {
  if (size > CHUNK / 4) return add_chunk(arena, size);
  if (size > (size_t)(arena->end - arena->next)) {
    arena->next = add_chunk(arena, CHUNK);
    arena->end = arena->next + CHUNK;
  }
  arena->next += size;
  return arena->next - size;
}

static void *allocate(size_t size) {
  Arena *arena = current;
  if (!arena) return malloc(size);
  arena->requests++;
  uint64_t class = class_for(size);
  void *block = arena->unused[class];
  if (block) {
    arena->unused[class] = *(void **)block;
    return block;
  }
  block = carve(arena, HEADER + class_size(class)) + HEADER;
  *class_of(block) = class;
  return block;
}

static void *allocate_zeros(size_t count, size_t size) { return memset(allocate(count * size), 0, count * size); }

static void release(void *block) {
  Arena *arena = current;
  if (!arena) {
    free(block);
  } else if (block) {
    *(void **)block = arena->unused[*class_of(block)];
    arena->unused[*class_of(block)] = block;
  }
}

static void *resize(void *block, size_t size) {
  if (!current) return realloc(block, size);
  if (!block) return allocate(size);
  size_t held = class_size(*class_of(block));
  if (size <= held) return block;
  void *larger = memcpy(allocate(size), block, held);
  release(block);
  return larger;
}

void envlint_use_arenas(void) { ts_set_allocator(allocate, allocate_zeros, resize, release); }

void envlint_open_arena(Arena *arena) { current = arena; }

void envlint_close_arena(void) {
  for (void *chunk = current->chunks, *next; chunk; chunk = next) {
    next = *(void **)chunk;
    free(chunk);
  }
  current = NULL;
}
