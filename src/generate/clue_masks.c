#include "generate/clue_masks.h"

#define SITE(r, c)                                                                                 \
    {                                                                                              \
        {r, c, (r) / 3 * 3 + (c) / 3}, (r) / 3 * 3, (c) / 3 * 3, {                                 \
            1 << (c), 1 << (r), 1 << ((r) % 3 * 3 + (c) % 3)                                       \
        }                                                                                          \
    }
#define THREE(r, c) SITE(r, c), SITE(r, (c) + 1), SITE(r, (c) + 2)
#define ROW(r) THREE(r, 0), THREE(r, 3), THREE(r, 6)

const gm_site gm_sites[81] = {ROW(0), ROW(1), ROW(2), ROW(3), ROW(4),
                              ROW(5), ROW(6), ROW(7), ROW(8)};
