#include <stdbool.h>
#include <stdint.h>

// The part of tree-sitter's api.h that is used here. cgo cannot include a header from another module, so it is
// declared again; the code itself is linked in from go-tree-sitter.
typedef struct { uint32_t row, column; } TSPoint;
typedef struct { uint32_t context[4]; const void *id, *tree; } TSNode;
typedef struct { const void *tree, *id; uint32_t context[3]; } TSTreeCursor;
typedef struct {
  void *payload;
  const char *(*read)(void *payload, uint32_t offset, TSPoint position, uint32_t *length);
  int encoding;
  void *decode;
} TSInput;
typedef struct { void *payload; uint32_t current_byte_offset; bool has_error; } TSParseState;
typedef struct { void *payload; bool (*progress_callback)(TSParseState *state); } TSParseOptions;

void *ts_parser_new(void);
void ts_parser_delete(void *parser);
bool ts_parser_set_language(void *parser, const void *language);
void *ts_parser_parse_with_options(void *parser, const void *old_tree, TSInput input, TSParseOptions options);
TSNode ts_tree_root_node(const void *tree);
uint32_t ts_node_descendant_count(TSNode node);
uint32_t ts_node_start_byte(TSNode node);
uint32_t ts_node_end_byte(TSNode node);
uint16_t ts_node_symbol(TSNode node);
bool ts_node_is_named(TSNode node);
bool ts_node_is_extra(TSNode node);
bool ts_node_is_missing(TSNode node);
bool ts_node_has_error(TSNode node);
TSTreeCursor ts_tree_cursor_new(TSNode node);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *cursor);
uint16_t ts_tree_cursor_current_field_id(const TSTreeCursor *cursor);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *cursor);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *cursor);
bool ts_tree_cursor_goto_parent(TSTreeCursor *cursor);

// Record and its flags match record in tree.go.
typedef struct { int32_t start, end, size; uint16_t symbol; uint8_t field, flags; } Record;
enum { FLAG_NAMED = 1, FLAG_EXTRA = 2, FLAG_MISSING = 4, FLAG_ERROR = 8 };

// Budget bounds a parse. The parser may make one allocation per byte that it has passed, and the spare ones.
typedef struct { int64_t steps, lookahead, memory, spare, spare_after_error; int32_t depth; } Budget;

typedef enum { PARSED, TOO_DEEP, TOO_LARGE, TOO_COMPLEX, TOO_BROKEN } Verdict;

typedef struct {
  Verdict verdict;
  // offset is where a text that is not PARSED went wrong.
  uint32_t offset;
  // records has one record for each node. The caller frees it.
  Record *records;
  uint32_t count;
  bool has_error;
} Outcome;

Outcome envlint_parse(const void *language, const char *text, uint32_t length, Budget budget);
