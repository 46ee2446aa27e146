/* What these tests would otherwise have to earn by playing. */
#ifndef TESTS_BODY_MEANS_H
#define TESTS_BODY_MEANS_H

#include "play.h"

#include "loam/game/body.h"

void grant_gold(Seat *seat, int64_t amount);
void grant_experience(Seat *seat, int64_t amount);
void grant_fame(Seat *seat, int64_t amount);
void grant_affect(Seat *seat, const char *id);
/* By its id in the area "test". */
void grant_item(Seat *seat, const char *id, int64_t count);
void set_number(Seat *seat, FieldId field, int64_t number);
/* The lines, with ";" between. */
void type_each(Seat *seat, const char *lines);
/* Fails unless the ledger's gold is what the seats' characters have in their purses. */
void assert_ledger_balances(const Play *play);
/* Wherever it is, less what shops have paid, and with what they have taken. */
int64_t all_gold(const Play *play);

#define any_of(random, words) (words)[random_between(random, 0, COUNT_OF(words) - 1)]
#define has(seat, field, number) ck_assert_int_eq(object_int((seat)->character, field), number)

#endif
