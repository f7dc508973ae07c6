#include "check.h"
#include "compiler/variant.h"

static bool same_text(const char *template, struct db_variant one, struct db_variant other) {
    char *first = db_variant_expand(template, one), *second = db_variant_expand(template, other);
    CHECK(strlen(first) == strlen(second) && !strchr(first, '$'));
    bool same = strcmp(first, second) == 0;
    free(first);
    free(second);
    return same;
}

static void should_change_what_the_kind_says(enum db_case_kind kind, bool names_change, bool spaces_change) {
    struct db_case of = {.name = "a", .kind = kind}, other = {.name = "b", .kind = kind};
    struct db_variant first = db_variant_of(1, &of, 0);
    const char *identities[] = {"u_color${NAME}", "${NUMBER}"};
    for (size_t i = 0; i < DB_COUNT(identities); i++) {
        CHECK(same_text(identities[i], first, db_variant_of(1, &of, 1)) == !names_change);
        CHECK(!same_text(identities[i], first, db_variant_of(1, &other, 0)));
        CHECK(!same_text(identities[i], first, db_variant_of(2, &of, 0)));
    }
    CHECK(same_text("${SPACE}${SPACE}", first, db_variant_of(1, &of, 1)) == !spaces_change);
}

static void should_give_each_marker_its_own_constant(void) {
    char *text = db_variant_expand("${NUMBER} ${NUMBER} $ ${OTHER}", (struct db_variant){7, 7});
    double first, second;
    CHECK(sscanf(text, "%lf %lf", &first, &second) == 2);
    CHECK(first != second && first >= 0.5 && first < 1 && second >= 0.5 && second < 1);
    CHECK_CONTAINS(text, " $ ${OTHER}");
    free(text);
}

int main(void) {
    should_change_what_the_kind_says(DB_CASE_VALID, true, false);
    should_change_what_the_kind_says(DB_CASE_INVALID, true, false);
    should_change_what_the_kind_says(DB_CASE_CACHE, false, false);
    should_change_what_the_kind_says(DB_CASE_WHITESPACE, false, true);
    should_give_each_marker_its_own_constant();
    return 0;
}
