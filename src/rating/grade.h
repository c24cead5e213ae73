/* The grades: names for ranges of the scale, and for strengths of deduction. */
#pragma once

#include <stddef.h>

/* In rising order. strength/grader.h finds them. */
typedef enum gm_strength {
    GM_EASY_GRADE,
    GM_MEDIUM_GRADE,
    GM_HARD_GRADE,
    GM_DIABOLICAL_GRADE,
    GM_EXTREME_GRADE
} gm_strength;

typedef struct gm_grade {
    const char *name;
    unsigned least, most; /* in tenths */
    gm_strength strength;
} gm_grade;

enum { GM_GRADES = GM_EXTREME_GRADE + 1 };

static const gm_grade gm_grades[GM_GRADES] = {
    {"easy", 0, 14, GM_EASY_GRADE},         {"medium", 15, 24, GM_MEDIUM_GRADE},
    {"hard", 25, 49, GM_HARD_GRADE},        {"diabolical", 50, 94, GM_DIABOLICAL_GRADE},
    {"extreme", 95, 255, GM_EXTREME_GRADE},
};

/* NULL past the last. */
static inline const char *gm_grade_at(size_t index) {
    return index < GM_GRADES ? gm_grades[index].name : NULL;
}

static inline const gm_grade *gm_grade_of(unsigned tenths) {
    const gm_grade *grade = gm_grades;
    while (tenths > grade->most && grade < gm_grades + GM_GRADES - 1)
        grade++;
    return grade;
}
