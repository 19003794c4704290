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

void ts_set_allocator(void *new_malloc, void *new_calloc, void *new_realloc, void *new_free);
void *ts_parser_new(void);
void ts_parser_delete(void *parser);
bool ts_parser_set_language(void *parser, const void *language);
void *ts_parser_parse_with_options(void *parser, const void *old_tree, TSInput input, TSParseOptions options);
void ts_tree_delete(void *tree);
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
void ts_tree_cursor_delete(TSTreeCursor *cursor);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *cursor);
uint16_t ts_tree_cursor_current_field_id(const TSTreeCursor *cursor);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *cursor);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *cursor);
bool ts_tree_cursor_goto_parent(TSTreeCursor *cursor);

// Record and its flags match record in tree.go.
typedef struct { int32_t start, end, size; uint16_t symbol; uint8_t field, flags; } Record;
enum { FLAG_NAMED = 1, FLAG_EXTRA = 2, FLAG_MISSING = 4, FLAG_ERROR = 8 };

// envlint_parse returns the text's tree, or NULL if that takes more than the given steps or bytes of lookahead.
void *envlint_parse(const void *language, const char *text, uint32_t length, int64_t steps, int64_t bytes);

// envlint_flatten fills one record per node. It returns -1, or the offset of a node that lies deeper than max_depth.
int32_t envlint_flatten(TSNode root, Record *records, int max_depth);
