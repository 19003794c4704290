//go:build cgo

#include "flatten.h"

#include <stdlib.h>

#include "arena.h"

enum { CHUNK = 1024, STEPS_PER_CALLBACK = 100, ERROR_SYMBOL = 0xFFFF };

typedef struct {
  const char *text;
  uint32_t length;
  Budget left;
  Arena arena;
  Outcome outcome;
} Job;

// The text is handed over in chunks so that a scanner that reads it again and again uses up the budget.
static const char *read_chunk(void *payload, uint32_t offset, TSPoint position, uint32_t *length) {
  (void)position;
  Job *job = payload;
  if (offset >= job->length || job->left.lookahead < 0) {
    *length = 0;
    return "";
  }
  *length = job->length - offset < CHUNK ? job->length - offset : CHUNK;
  job->left.lookahead -= *length;
  return job->text + offset;
}

static bool should_stop(TSParseState *state) {
  Job *job = state->payload;
  Outcome *outcome = &job->outcome;
  if (!outcome->has_error) {
    outcome->has_error = state->has_error;
    outcome->offset = state->current_byte_offset;
  }
  job->left.steps -= STEPS_PER_CALLBACK;
  int64_t excess = job->arena.requests - state->current_byte_offset;
  if (outcome->has_error && excess > job->left.spare_after_error) {
    outcome->verdict = TOO_BROKEN;
  } else if (job->arena.size > job->left.memory) {
    outcome->verdict = TOO_LARGE;
  } else if (job->left.steps < 0 || excess > job->left.spare) {
    outcome->verdict = TOO_COMPLEX;
  }
  return outcome->verdict != PARSED;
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

static Outcome flatten(TSNode root, int max_depth) {
  Outcome outcome = {.count = ts_node_descendant_count(root), .has_error = ts_node_has_error(root)};
  if (!(outcome.records = malloc(outcome.count * sizeof(Record)))) return (Outcome){.verdict = TOO_LARGE};
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  int depth = 0;
  for (Record *record = outcome.records; record < outcome.records + outcome.count; record++) {
    *record = describe(&cursor);
    if (ts_tree_cursor_goto_first_child(&cursor)) {
      if (++depth > max_depth) {
        outcome.verdict = TOO_DEEP;
        outcome.offset = record->start;
        break;
      }
      continue;
    }
    while (!ts_tree_cursor_goto_next_sibling(&cursor) && ts_tree_cursor_goto_parent(&cursor)) depth--;
  }
  return outcome;
}

Outcome envlint_parse(const void *language, const char *text, uint32_t length, Budget budget) {
  Job job = {.text = text, .length = length, .left = budget};
  envlint_open_arena(&job.arena);
  void *parser = ts_parser_new();
  ts_parser_set_language(parser, language);
  void *tree = ts_parser_parse_with_options(parser, NULL, (TSInput){.payload = &job, .read = read_chunk},
                                            (TSParseOptions){&job, should_stop});
  // A grammar's scanner keeps its state outside the arena.
  ts_parser_delete(parser);
  if (job.left.lookahead < 0) {
    job.outcome.verdict = TOO_COMPLEX;
  } else if (tree) {
    job.outcome = flatten(ts_tree_root_node(tree), budget.depth);
  }
  envlint_close_arena();
  return job.outcome;
}
