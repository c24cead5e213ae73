#include "lab/trace.h"

#include <string.h>

void gm_trace_from(gm_tracer *tracer, const gm_units *units, const uint8_t *digits) {
    memcpy(tracer->digits, digits, units->cells);
    tracer->is_at_dead_end = false;
}

static bool is_free_for(const gm_tracer *tracer, const gm_units *units,
                        const gm_lab_network *network, unsigned cell, uint8_t digit) {
    if (network)
        FOR_EACH_LISTED (peer, network->peers_of, cell)
            if (tracer->digits[*peer] == digit)
                return false;
    for (size_t kind = 0; !network && kind < 3; kind++)
        for (unsigned i = 0; i < units->side; i++)
            if (tracer->digits[units->cell[units->of[cell][kind]][i]] == digit)
                return false;
    return !tracer->digits[cell];
}

void gm_trace_event(gm_tracer *tracer, const gm_units *units, const gm_lab_network *network,
                    gm_event event) {
    if (event.kind == GM_PLACE || event.kind == GM_GUESS) {
        uint8_t digit = gm_lowest_digit(event.digits);
        if (tracer->digits[event.cell] == digit)
            return;
        tracer->is_at_dead_end |= !is_free_for(tracer, units, network, event.cell, digit);
        tracer->digits[event.cell] = digit;
    }
    if (!tracer->is_at_dead_end || event.kind == GM_DEAD_END)
        tracer->receive(tracer->context, &event);
}
