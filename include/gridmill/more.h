#include "gridmill/gridmill.h"
/* Gives each puzzle GM_VALID or GM_INVALID. */
GM_API gm_error gm_validate_batch(const gm_options *options, size_t count, const uint8_t *puzzles,
                                  int32_t *statuses);

/* The same for many. Each gets GM_VALID; or GM_INVALID, and zeros for its form. */
GM_API gm_error gm_canonical_batch(const gm_options *options, size_t count, const uint8_t *puzzles,
                                   uint8_t *canonical, int32_t *statuses);

/* Writes `copies` random equivalent forms of each grid, one after the other. They depend on the seed
 * and the grid's id alone, so a puzzle and its solution with one id stay a pair. */
GM_API gm_error gm_augment(const gm_options *options, const uint64_t *ids, size_t count,
                           const uint8_t *grids, size_t copies, uint8_t *forms);

GM_API const char *gm_grade_name(uint32_t tenths);
