//go:build cgo

#include "flatten.h"

#include <stddef.h>

enum { CHUNK = 1024, STEPS_PER_CALLBACK = 100, ERROR_SYMBOL = 0xFFFF };

typedef struct {
  const char *text;
  uint32_t length;
  int64_t steps, bytes;
} Job;

static bool exhausted(const Job *job) { return job->steps < 0 || job->bytes < 0; }

// The text is handed over in chunks so that a scanner that reads it again and again uses up the budget.
static const char *read_chunk(void *payload, uint32_t offset, TSPoint position, uint32_t *length) {
  (void)position;
  Job *job = payload;
  if (offset >= job->length || exhausted(job)) {
    *length = 0;
    return "";
  }
  *length = job->length - offset < CHUNK ? job->length - offset : CHUNK;
  job->bytes -= *length;
  return job->text + offset;
}

static bool should_stop(TSParseState *state) {
  Job *job = state->payload;
  job->steps -= STEPS_PER_CALLBACK;
  return exhausted(job);
}

void *envlint_parse(const void *language, const char *text, uint32_t length, int64_t steps, int64_t bytes) {
  Job job = {text, length, steps, bytes};
  void *parser = ts_parser_new();
  ts_parser_set_language(parser, language);
  void *tree = ts_parser_parse_with_options(parser, NULL, (TSInput){.payload = &job, .read = read_chunk},
                                            (TSParseOptions){&job, should_stop});
  ts_parser_delete(parser);
  if (tree && exhausted(&job)) {
    ts_tree_delete(tree);
    return NULL;
  }
  return tree;
}

static Record describe(const TSTreeCursor *cursor) {
  TSNode node = ts_tree_cursor_current_node(cursor);
  uint16_t symbol = ts_node_symbol(node);
  return (Record){
      .start = ts_node_start_byte(node),
      .end = ts_node_end_byte(node),
      .size = ts_node_descendant_count(node),
      .symbol = symbol,
      .field = ts_tree_cursor_current_field_id(cursor),
      .flags = ts_node_is_named(node) * FLAG_NAMED | ts_node_is_extra(node) * FLAG_EXTRA |
               ts_node_is_missing(node) * FLAG_MISSING | (symbol == ERROR_SYMBOL) * FLAG_ERROR,
  };
}

int32_t envlint_flatten(TSNode root, Record *records, int max_depth) {
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  int32_t too_deep = -1;
  int depth = 0;
  for (Record *record = records, *end = records + ts_node_descendant_count(root); record < end; record++) {
    *record = describe(&cursor);
    if (ts_tree_cursor_goto_first_child(&cursor)) {
      if (++depth > max_depth) {
        too_deep = record->start;
        break;
      }
      continue;
    }
    while (!ts_tree_cursor_goto_next_sibling(&cursor) && ts_tree_cursor_goto_parent(&cursor)) depth--;
  }
  ts_tree_cursor_delete(&cursor);
  return too_deep;
}
